import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { FOR_PAGES } from "../../build/targets.ts";
import { serveFiles } from "../static-host.ts";
import type { Driver } from "./driver.ts";

/** Without these, a page's clock moves in steps of up to a millisecond. */
const ISOLATION = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** A module as a page's script, which leaves its exports in a global. */
export async function bundleAs(globalName: string, module: URL): Promise<string> {
  const entryPoints = [fileURLToPath(module)];
  return (await build({ ...FOR_PAGES, entryPoints, globalName, write: false })).outputFiles[0].text;
}

/** Opens a new, empty page that has run these scripts, and has a precise clock. */
export async function openScripts(driver: Driver, scripts: readonly string[]): Promise<void> {
  const files = Object.fromEntries(scripts.map((script, index) => [`/${index}.js`, script]));
  const tags = Object.keys(files).map((path) => `<script src="${path}"></script>`);
  const page = `<!doctype html><meta charset="utf-8">${tags.join("")}`;
  const host = await serveFiles({ ...files, "/index.html": page }, { ...ISOLATION, "cache-control": "no-store" });
  await driver.goto(`${host.origin}/index.html`).finally(host.close);
}

/** JavaScript that makes these bytes. */
export function bytesLiteral(bytes: Uint8Array): string {
  return `Uint8Array.from(atob("${Buffer.from(bytes).toString("base64")}"), (byte) => byte.charCodeAt(0))`;
}
