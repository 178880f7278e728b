import { ATTACHMENT_TYPE } from "../../engine/cartridge/exported-page.ts";
import { escapeHtml } from "../html.ts";
import type { ShippedGame } from "./game.ts";
import { iconPng } from "./icon.ts";
import { inlineScripts } from "./online.ts";
import { gameElement, gamePage } from "./page.ts";

const TAB_ICON_SIDE = 64;

/** One page that holds everything. */
export function singleFile({
  cartridge,
  icon,
  attachments,
  runtime,
  licenses,
  online,
  pageScript,
}: ShippedGame): string {
  const iconData = Buffer.from(iconPng(icon, TAB_ICON_SIDE)).toString("base64");
  return gamePage(
    cartridge.manifest.name,
    [`<link rel="icon" href="data:image/png;base64,${iconData}">`],
    [
      gameElement(cartridge),
      ...(pageScript === undefined ? [] : [`<script>${pageScript}</script>`]),
      ...(online ? inlineScripts(runtime, online) : [`<script data-start>${runtime}</script>`]),
      // The game starts while the browser is still reading these.
      ...[...attachments].map(
        ([name, base64]) => `<script type="${ATTACHMENT_TYPE}" data-name="${name}">${base64}</script>`,
      ),
      `<template id="licenses">\n${escapeHtml(licenses)}</template>`,
    ],
  );
}
