// The runtime that players download.
import { defineElement } from "../embed/element.ts";

const worker = document.currentScript?.dataset.serviceWorker;

// The renderer needs the page's body, and an element's children.
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", defineElement);
else defineElement();

// Not in a frame: it cannot be installed there, and a portal's games would all leave copies in one shared store.
if (worker && window === top && location.protocol !== "file:") {
  // A refusal, as in private browsing, only means that the game needs the network.
  addEventListener("load", () => navigator.serviceWorker?.register(worker).catch(() => {}));
}
