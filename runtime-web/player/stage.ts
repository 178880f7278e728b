// The player's part of the page. It is all in a shadow root, so that a host page's styles and the player's never meet.

import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import { element, setStyle } from "../dom.ts";
import { TEXT_FIELD_STYLE } from "../input/text-field.ts";
import { TOUCH_STYLE } from "../input/touch/style.ts";
import { SAVES_STYLE } from "../menu/saves.ts";
import { MENU_STYLE } from "../menu/style.ts";

const STYLE = `
:host { display: block; position: relative; width: 100%; height: 100%; }
[hidden] { display: none !important; }
.player {
  all: initial; --accent: #ffd166; position: absolute; inset: 0; overflow: hidden; background: #000; color: #eef1fa;
  font: 16px/1.35 system-ui, sans-serif; color-scheme: dark; touch-action: none; user-select: none;
  -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
}
.safe, .room, .overlay { position: absolute; inset: 0; }
.whole-window .safe, :host(:fullscreen) .safe {
  inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
}
.screen { position: absolute; }
.no-cursor .screen { cursor: none; }
.overlay { pointer-events: none; }
.overlay > * { pointer-events: auto; }
.focus-hint {
  display: none; position: absolute; left: 50%; bottom: 12px; translate: -50%; margin: 0; padding: 6px 14px;
  border-radius: 16px; background: #000c; white-space: nowrap; pointer-events: none;
}
@media not (pointer: coarse) { .framed:not(:focus-within) .focus-hint { display: block; } }
.error {
  position: absolute; inset: 0 0 auto; max-height: 50%; margin: 0; padding: 12px 16px; overflow: auto;
  background: #3a0d18ee; font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere;
  user-select: text; -webkit-user-select: text;
}
.error button { float: right; border: 0; background: none; color: inherit; font-size: 20px; cursor: pointer; }
.error button::before { content: "×"; }`;

export class Stage {
  /** What the host page sees. */
  readonly element = element("div", { className: "mote-player" });
  /** Takes the focus, and so the keyboard. */
  readonly surface = element("div", { className: "player", tabIndex: 0, role: "application" });
  /** For the developer tools. */
  readonly overlay = element("div", { className: "overlay" });
  private readonly error = element("pre", { className: "error", role: "alert", hidden: true });
  /** A frame loses the keyboard to any click beside it, and in WebKit another site's frame cannot take it unasked. */
  private readonly focusHint = element("p", { className: "focus-hint" });
  private manifest?: Manifest;

  /** In the `wholeWindow`, everything keeps clear of notches and rounded corners. */
  constructor(parent: Element | ShadowRoot, wholeWindow: boolean) {
    const root = this.element.attachShadow({ mode: "open" });
    setStyle(root, STYLE + TOUCH_STYLE + TEXT_FIELD_STYLE + MENU_STYLE + SAVES_STYLE);
    root.append(this.surface);
    this.surface.classList.toggle("whole-window", wholeWindow);
    this.surface.classList.toggle("framed", wholeWindow && window !== top);
    parent.append(this.element);
  }

  get canFillScreen(): boolean {
    return document.fullscreenEnabled === true;
  }

  get fillsScreen(): boolean {
    return this.canFillScreen && this.element.matches(":fullscreen");
  }

  /** `below` goes under the error text and `above` over it, each from the bottom up. */
  stack(below: HTMLElement[], above: HTMLElement[]): void {
    this.surface.append(
      element("div", { className: "safe" }, ...below, this.focusHint, this.error, this.overlay, ...above),
    );
  }

  /** Follows the manifest, which a reload may replace, and the game's language. */
  describe(manifest: Manifest, focusHint: string): void {
    if (this.focusHint.textContent !== focusHint) this.focusHint.textContent = focusHint;
    if (manifest === this.manifest) return;
    this.manifest = manifest;
    this.surface.ariaLabel = manifest.name;
    this.surface.classList.toggle("no-cursor", manifest.hideMouseCursor);
  }

  focus(): void {
    this.surface.focus({ preventScroll: true });
  }

  /** Browsers refuse without a gesture, and some do not count a gamepad's press as one. */
  toggleFullScreen(): void {
    (this.fillsScreen ? document.exitFullscreen() : this.element.requestFullscreen()).catch(() => {});
  }

  showError(report: ErrorReport | undefined): void {
    const text = report ? errorText(report) : "";
    if (report) console.error(text);
    // The game goes on after an error, and may well be playable.
    const close = element("button", { ariaLabel: "Hide", onclick: () => this.showError(undefined) });
    this.error.replaceChildren(close, text);
    this.error.hidden = !report;
  }
}
