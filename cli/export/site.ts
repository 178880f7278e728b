// The files of a zip export: a page, the runtime, and what makes the two an app that installs and plays offline.
// Every path is relative, so that they work under any folder.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { zipSync } from "fflate/browser";
import { installedPath } from "../installation.ts";
import type { ShippedGame } from "./game.ts";
import { iconPng } from "./icon.ts";
import { gamePage } from "./page.ts";

export type Site = Record<string, Uint8Array>;

export const FRONT_PAGE = "index.html";
const WORKER = "service-worker.js";
const APP_MANIFEST = "manifest.webmanifest";
/** What browsers ask of an installable app. */
const ICON_SIDES = [192, 512];
const DIGEST_LENGTH = 16;
/** A zip's times are local ones, so a fixed local time gives the same bytes in every time zone. */
const ZIP_TIME = new Date(2000, 0, 1, 12);

function digest(parts: (string | Uint8Array)[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, DIGEST_LENGTH);
}

function iconName(side: number): string {
  return `icon-${side}.png`;
}

function appManifest({ cartridge: { manifest } }: ShippedGame): string {
  const { name, id } = manifest;
  const icons = ICON_SIDES.map((side) => ({ src: iconName(side), sizes: `${side}x${side}`, type: "image/png" }));
  const look = { display: "fullscreen", background_color: "#000000", theme_color: "#000000" };
  return JSON.stringify({ id: `mote-${encodeURIComponent(id)}`, name, start_url: FRONT_PAGE, ...look, icons }, null, 2);
}

export function siteOf(game: ShippedGame): Site {
  // The query keeps a new page from meeting an old runtime in a cache.
  const runtimeUrl = `mote.js?${digest([game.runtime])}`;
  const smallIcon = iconName(ICON_SIDES[0]);
  const page = gamePage(
    game.cartridge,
    [
      `<script defer src="${runtimeUrl}" data-service-worker="${WORKER}"></script>`,
      `<link rel="manifest" href="${APP_MANIFEST}">`,
      `<link rel="icon" href="${smallIcon}">`,
      `<link rel="apple-touch-icon" href="${smallIcon}">`,
    ],
    [],
  );
  const app: Site = {
    [FRONT_PAGE]: Buffer.from(page),
    [APP_MANIFEST]: Buffer.from(appManifest(game)),
    ...Object.fromEntries(ICON_SIDES.map((side) => [iconName(side), iconPng(game.icon, side)])),
  };
  const upload = { version: digest(Object.values(app)), page: FRONT_PAGE, files: [...Object.keys(app), runtimeUrl] };
  const worker = `const UPLOAD = ${JSON.stringify(upload)};\n${readFileSync(installedPath(`dist/web/${WORKER}`))}`;
  return {
    ...app,
    "mote.js": Buffer.from(game.runtime),
    [WORKER]: Buffer.from(worker),
    "licenses.txt": Buffer.from(game.licenses),
  };
}

export function zipOf(site: Site): Uint8Array {
  return zipSync(site, { mtime: ZIP_TIME });
}
