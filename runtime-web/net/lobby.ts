// The invitation that a game places in its own picture, with `net.phones` or `net.invite`. It is laid over the canvas rather than drawn
// in it, so that it is sharp at any resolution, and so that one screen's code is no part of the game's state.
import type { Square } from "../../engine/devices/net/session.ts";
import type { Player } from "../player/player.ts";

export class Lobby {
  private place?: Square & { tick: number };
  private card?: HTMLElement;

  constructor(
    private readonly player: Player,
    private readonly makeCard: () => HTMLElement | undefined,
  ) {}

  /** Whether the game asked for it in its last picture. */
  get visible(): boolean {
    return this.place?.tick === this.player.console.ticks && !this.player.menu.open;
  }

  show(place: Square): void {
    this.place = { ...place, tick: this.player.console.ticks };
  }

  redraw(): void {
    this.card?.remove();
    this.card = undefined;
  }

  /** Call it once a frame. */
  update(): void {
    const { overlay, picture, console: game } = this.player;
    if (!this.place || !this.visible) {
      this.redraw();
      return;
    }
    this.card ??= this.makeCard();
    if (!this.card) return;
    if (!this.card.isConnected) overlay.append(this.card);
    const [area, { left, top, width }] = [overlay.getBoundingClientRect(), picture.getBoundingClientRect()];
    const scale = width / game.cartridge.manifest.resolution.width;
    const { x, y, size } = this.place;
    Object.assign(this.card.style, {
      left: `${left - area.left + x * scale}px`,
      top: `${top - area.top + y * scale}px`,
      width: `${size * scale}px`,
    });
  }
}
