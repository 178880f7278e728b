import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import type { Message } from "../../engine/devices/page/messages.ts";
import { element, setStyle } from "../dom.ts";
import { Player } from "../player/player.ts";
import { cartridgeIn, type ExportedGame, fetchGame } from "./exported-game.ts";
import { GameHandle, messageEvent, queueMessage, runPageScript } from "./handle.ts";

const TAG = "mote-game";

/** Gives a game the size that it has until the page's own styles give it another. */
function styleOf({ manifest: { resolution, zoom } }: Cartridge): string {
  const { width, height } = resolution;
  return `
:host { display: block; position: relative; width: ${width * zoom}px; max-width: 100%; aspect-ratio: ${width} / ${height}; }
:host([hidden]) { display: none; }
div { position: absolute; inset: 0; }`;
}

/**
 * Makes `<mote-game src>` work on this page. Without `src`, the element plays the cartridge that it contains, and
 * `mounted` is given its player.
 */
export function defineElement(mounted?: (player: Player) => void): void {
  if (customElements.get(TAG)) return;

  class MoteGame extends HTMLElement {
    static readonly observedAttributes = ["src"];
    readonly #root = this.attachShadow({ mode: "open" });
    /** Ends the game that is loading or playing. */
    #playing?: AbortController;

    readonly #toGame: Message[] = [];

    /** For `page.receive()`. A message that is sent while the game loads waits for it. */
    send(name: string, value?: unknown): void {
      queueMessage(this.#toGame, name, value);
    }

    connectedCallback(): void {
      this.#playing = new AbortController();
      this.#play(this.#playing.signal);
    }

    disconnectedCallback(): void {
      this.#playing?.abort();
      this.#playing = undefined;
      this.#toGame.length = 0;
    }

    attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
      if (!this.#playing || before === after) return;
      this.disconnectedCallback();
      this.connectedCallback();
    }

    async #play(ended: AbortSignal): Promise<void> {
      const src = this.getAttribute("src");
      const stage = element("div");
      this.#root.replaceChildren(stage);
      try {
        if (src === null && !this.hasChildNodes()) return;
        const { cartridge, loadAttachment }: ExportedGame =
          src === null ? { cartridge: await cartridgeIn(this, "This page") } : await fetchGame(src);
        if (ended.aborted) return;
        setStyle(this.#root, styleOf(cartridge));
        const player = await Player.mount(stage, cartridge, {
          autofocus: this.hasAttribute("autofocus"),
          embedded: true,
          loadAttachment,
        });
        if (ended.aborted) return player.destroy();
        ended.addEventListener("abort", () => player.destroy());
        const game = new GameHandle(player, this.#toGame);
        player.addOns.push({
          message: (message) => queueMicrotask(() => this.dispatchEvent(messageEvent(message))),
        });
        if (src === null) {
          runPageScript(game).catch(reportError);
          mounted?.(player);
        }
        this.dispatchEvent(new Event("load"));
      } catch (error) {
        if (ended.aborted) return;
        const { message } = error as Error;
        stage.replaceChildren(element("p", { role: "alert" }, message));
        this.dispatchEvent(new ErrorEvent("error", { error, message }));
      }
    }
  }

  customElements.define(TAG, MoteGame);
}
