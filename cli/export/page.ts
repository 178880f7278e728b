// The page of an export.
import { zlibSync } from "fflate/browser";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { CARTRIDGE_TYPE, VERSION } from "../../engine/cartridge/exported-page.ts";
import { htmlPage } from "../html.ts";
import { encodeCartridge } from "../pack/encode.ts";

const STYLE = `<style>
html, body { height: 100%; margin: 0; overflow: hidden; background: #000; color: #aaa; font: 16px system-ui, sans-serif; }
mote-game { position: fixed; inset: 0; width: 100%; height: 100%; }
mote-game:not(:defined) { display: grid; place-items: center; }
</style>`;

/**
 * It comes first in the page, so that it is there when the rest is not. Once all that is coming has come, a runtime that
 * has not defined the element never will.
 */
const CUT_SHORT_CHECK = `<script>
document.addEventListener("readystatechange", () => {
  if (document.readyState !== "complete" || customElements.get("mote-game")) return;
  const message = document.createElement("mote-game");
  message.role = "alert";
  message.textContent = "This game did not arrive whole. Reload the page, or download it again.";
  document.body.replaceChildren(message);
});
</script>`;

/** The markup of the element that holds a game. */
export function gameElement(cartridge: Cartridge): string {
  // fflate, since Node's zlib gives different bytes on different processors.
  const data = Buffer.from(zlibSync(encodeCartridge(cartridge))).toString("base64");
  return [
    "<mote-game autofocus>Loading…<noscript>This game needs JavaScript.</noscript>",
    `<script type="${CARTRIDGE_TYPE}" data-version="${VERSION}">${data}</script>`,
    "</mote-game>",
  ].join("\n");
}

/** `head` and `body` are markup. Between them they must hold the runtime and the game's element. */
export function gamePage(title: string, head: string[], body: string[]): string {
  return htmlPage({ title, head: [STYLE, CUT_SHORT_CHECK, ...head], body });
}
