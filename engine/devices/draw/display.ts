// How the screen's indexes are shown. Nothing here changes a pixel, so a fade costs the same at any resolution.
import { EFFECT_NAMES, type EffectName, type Effects } from "../../cartridge/effects.ts";
import { OPAQUE, type Palette } from "./palette.ts";

/** One for each value of a byte. */
export const DISPLAY_ENTRIES = 256;

export class Display {
  readonly effects: Effects = { crt: 0, bloom: 0 };
  /** Grows whenever `colors` or `effects` may have changed. */
  version = 0;
  /** 0xrrggbb for each index, before the fade. */
  private readonly shown = new Int32Array(DISPLAY_ENTRIES);
  private readonly rgba = new Uint8Array(DISPLAY_ENTRIES * 4).fill(OPAQUE);
  private rgbaVersion = -1;
  private fadeAmount = 0;
  private fadeColor = 0;

  constructor(
    private palette: Palette,
    private defaultEffects: Partial<Effects> = {},
  ) {
    this.reset();
  }

  /** Red, green, blue and alpha (always 255) for each of 256 indexes. The array is reused: copy it to keep it. */
  get colors(): Uint8Array {
    if (this.rgbaVersion !== this.version) this.mix();
    return this.rgba;
  }

  /** Takes a reloaded manifest's colours and effects. What the game has set stays unless they changed. */
  configure(palette: Palette, defaultEffects: Partial<Effects> = {}): void {
    const recolored = String(palette.rgb) !== String(this.palette.rgb);
    const otherEffects = EFFECT_NAMES.some((name) => defaultEffects[name] !== this.defaultEffects[name]);
    this.palette = palette;
    this.defaultEffects = defaultEffects;
    if (recolored) this.resetColors();
    if (otherEffects) this.resetEffects();
  }

  reset(): void {
    this.resetColors();
    this.resetEffects();
    this.fade(0, 0);
  }

  resetColors(): void {
    this.shown.set(this.palette.rgb);
    this.version++;
  }

  setColor(index: number, rgb: number): void {
    this.shown[index] = rgb;
    this.version++;
  }

  /** Shows the palette's colours from `first` to `last` moved up by `steps` places, wrapping round. */
  cycle(first: number, last: number, steps: number): void {
    const start = Math.min(first, last);
    const count = Math.abs(last - first) + 1;
    const shift = ((steps % count) + count) % count;
    for (let i = 0; i < count; i++) this.setColor(start + ((i + shift) % count), this.palette.rgb[start + i]);
  }

  /** Mixes every colour with `rgb`, by an amount from 0 to 1. */
  fade(amount: number, rgb: number): void {
    this.fadeAmount = amount;
    this.fadeColor = rgb;
    this.version++;
  }

  resetEffects(): void {
    for (const name of EFFECT_NAMES) this.setEffect(name, this.defaultEffects[name] ?? 0);
  }

  setEffect(name: EffectName, strength: number): void {
    this.effects[name] = strength;
    this.version++;
  }

  private mix(): void {
    for (let index = 0; index < DISPLAY_ENTRIES; index++) {
      for (let channel = 0; channel < 3; channel++) {
        const shift = 16 - 8 * channel;
        const from = (this.shown[index] >> shift) & 0xff;
        const to = (this.fadeColor >> shift) & 0xff;
        this.rgba[index * 4 + channel] = Math.round(from + (to - from) * this.fadeAmount);
      }
    }
    this.rgbaVersion = this.version;
  }
}
