import { readFileSync } from "node:fs";
import { zipSync } from "fflate/browser";
import { attachmentPath, attachmentScript, attachmentUrl, PAGE_SCRIPT } from "../../engine/cartridge/exported-page.ts";
import { digest } from "../files/digest.ts";
import { webFilePath } from "../installation.ts";
import type { ShippedGame } from "./game.ts";
import { iconPng } from "./icon.ts";
import { controllerFiles, startTag } from "./online.ts";
import { gameElement, gamePage } from "./page.ts";

export type Site = Record<string, Uint8Array>;

export const FRONT_PAGE = "index.html";
const WORKER = "service-worker.js";
const APP_MANIFEST = "manifest.webmanifest";
/** What browsers ask of an installable app. */
const ICON_SIDES = [192, 512];
const VERSION_DIGITS = 16;
/** A zip's times are local ones, so a fixed local time gives the same bytes in every time zone. */
const ZIP_TIME = new Date(2000, 0, 1, 12);

function versionOf(...parts: (string | Uint8Array)[]): string {
  return digest(...parts).slice(0, VERSION_DIGITS);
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
  const runtimeUrl = `mote.js?${versionOf(game.runtime)}`;
  const smallIcon = iconName(ICON_SIDES[0]);
  const element = gameElement(game.cartridge);
  const { online, pageScript } = game;
  const scriptUrls = pageScript === undefined ? [] : [`${PAGE_SCRIPT}?${versionOf(pageScript)}`];
  const scriptData = scriptUrls.map((url) => ` data-page-script="${url}"`).join("");
  const scriptTags = online ? [] : scriptUrls.map((url) => `<script src="${url}"></script>`);
  const runtimeTag = (worker: string): string =>
    online
      ? startTag(runtimeUrl, online, worker + scriptData)
      : `<script defer src="${runtimeUrl}" ${worker}></script>`;
  const pageFor = (workerUrl: string): string =>
    gamePage(
      game.cartridge.manifest.name,
      [
        runtimeTag(`data-service-worker="${workerUrl}"`),
        `<link rel="manifest" href="${APP_MANIFEST}">`,
        `<link rel="icon" href="${smallIcon}">`,
        `<link rel="apple-touch-icon" href="${smallIcon}">`,
      ],
      [element, ...scriptTags],
    );
  const app: Site = {
    [APP_MANIFEST]: Buffer.from(appManifest(game)),
    ...Object.fromEntries(ICON_SIDES.map((side) => [iconName(side), iconPng(game.icon, side)])),
    ...(online && controllerFiles(online)),
  };
  const version = versionOf(pageFor(WORKER), ...Object.values(app));
  const attachments = [...game.attachments];
  const attachmentUrls = attachments.map(([name]) => attachmentUrl(name));
  const upload = {
    version,
    page: FRONT_PAGE,
    files: [FRONT_PAGE, ...Object.keys(app), runtimeUrl, ...scriptUrls, ...attachmentUrls],
  };
  const worker = `const UPLOAD = ${JSON.stringify(upload)};\n${readFileSync(webFilePath(WORKER))}`;
  return {
    // Chromium installs a worker from a new address at once. It checks a known one only when the page is idle, even if
    // asked to, and a demanding game never is.
    [FRONT_PAGE]: Buffer.from(pageFor(`${WORKER}?${version}`)),
    ...app,
    "mote.js": Buffer.from(game.runtime),
    ...(pageScript !== undefined && { [PAGE_SCRIPT]: Buffer.from(pageScript) }),
    ...Object.fromEntries(
      attachments.map(([name, base64]) => [attachmentPath(name), Buffer.from(attachmentScript(base64))]),
    ),
    [WORKER]: Buffer.from(worker),
    "licenses.txt": Buffer.from(game.licenses),
  };
}

export function zipOf(site: Site): Uint8Array {
  return zipSync(site, { mtime: ZIP_TIME });
}
