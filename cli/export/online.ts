// What a page carries in order to go online. An export without `online` has none of it.
import { readFileSync } from "node:fs";
import type { Online } from "../../engine/net/online.ts";
import { escapeHtml, htmlPage } from "../html.ts";
import { webFilePath } from "../installation.ts";

const CONTROLLER_PAGE = "pad.html";
const CONTROLLER_SCRIPT = "pad.js";
const START_SCRIPT = "start.js";

function webFile(name: string): string {
  return readFileSync(webFilePath(name), "utf8");
}

/** One of the entries that can pair, after Trystero if it is to pair through relays. */
export function onlineScript(entry: "online.js" | "pad.js", { relays }: Online): string {
  return (relays ? webFile("trystero.js") : "") + webFile(entry);
}

function onlineAttribute(online: Online): string {
  return `data-online="${escapeHtml(JSON.stringify(online))}"`;
}

/**
 * In place of the runtime's own tag. It sends a `#pad=` link to the controller's page before the runtime is fetched,
 * and otherwise loads the runtime, with the data attributes that are among `attributes`.
 */
export function startTag(runtimeUrl: string, online: Online, attributes = ""): string {
  const data = `data-runtime="${runtimeUrl}" ${onlineAttribute(online)} ${attributes}`.trim();
  return `<script async src="${START_SCRIPT}" ${data}></script>`;
}

/** The files that `startTag` needs beside the page, by name. */
export function controllerFiles(online: Online): Record<string, Uint8Array> {
  const files = {
    [START_SCRIPT]: webFile(START_SCRIPT),
    [CONTROLLER_SCRIPT]: onlineScript(CONTROLLER_SCRIPT, online),
    [CONTROLLER_PAGE]: htmlPage({
      title: "Controller",
      head: ['<link rel="icon" href="data:,">'],
      body: [`<script src="${CONTROLLER_SCRIPT}" ${onlineAttribute(online)}></script>`],
    }),
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]));
}

/** The scripts of an export of one file. The controller's comes first, and removes the game if the link is a pad's. */
export function inlineScripts(runtime: string, online: Online): string[] {
  const scripts = [onlineScript(CONTROLLER_SCRIPT, online), runtime];
  return scripts.map((script) => `<script data-start ${onlineAttribute(online)}>${script}</script>`);
}
