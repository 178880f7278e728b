import type { Player } from "../player/player.ts";
import { defineElement } from "./element.ts";

/** The browser compiles all that a worker stores, which would compete with the game's own start. */
const INSTALL_DELAY_MS = 1000;

/** All that an export's runtime does as it loads. `mounted` is given the page's own game, before its first tick. */
export function startPage(mounted?: (player: Player) => void): void {
  const { serviceWorker: worker, start } = document.currentScript?.dataset ?? {};
  const define = (): void => defineElement(mounted);

  // The renderer needs the page's body, and an element's children. `data-start` says that both have been read.
  if (document.readyState === "loading" && start === undefined) document.addEventListener("DOMContentLoaded", define);
  else define();

  // Not in a frame: it cannot be installed there, and a portal's games would all leave copies in one shared store.
  if (worker && window === top && location.protocol !== "file:") {
    // A refusal, as in private browsing, only means that the game needs the network.
    const register = (): unknown => navigator.serviceWorker?.register(worker).catch(() => {});
    addEventListener("load", () => setTimeout(register, INSTALL_DELAY_MS));
  }
}
