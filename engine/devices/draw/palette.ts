// A game's colours. Index 0 is "transparent"; the manifest's colours are 1 to N.

export const OPAQUE = 255;
const HEX_COLOR = /^#?([\da-f]{6})/i;

/** `#rrggbb` as the number 0xrrggbb. The `#` is optional and whatever follows the six digits is ignored. */
export function parseHexColor(text: string): number | undefined {
  const digits = HEX_COLOR.exec(text)?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 16);
}

/** The brightness of 0xrrggbb, from 0 to 255, by the weights of Rec. 601. */
export function lumaOf(rgb: number): number {
  return 0.299 * (rgb >> 16) + 0.587 * ((rgb >> 8) & 0xff) + 0.114 * (rgb & 0xff);
}

export class Palette {
  /** 0xrrggbb for each index. Index 0 shows as black. */
  readonly rgb: readonly number[];
  /** How many indexes there are, 0 included. */
  readonly size: number;
  readonly black: number;
  readonly white: number;

  constructor(colors: readonly string[]) {
    this.rgb = [0, ...colors.map((color) => parseHexColor(color) ?? 0)];
    this.size = this.rgb.length;
    this.black = this.nearestTo(0x000000);
    this.white = this.nearestTo(0xffffff);
  }

  /** The index closest to a straight (not premultiplied) colour. Index 0 competes as (0, 0, 0, 0). */
  nearest(red: number, green: number, blue: number, alpha: number): number {
    if (alpha === 0) return 0;
    let best = 0;
    let least = red * red + green * green + blue * blue + alpha * alpha;
    const alphaDistance = (OPAQUE - alpha) * (OPAQUE - alpha);
    for (let index = 1; index < this.size; index++) {
      const color = this.rgb[index];
      const dr = red - (color >> 16);
      const dg = green - ((color >> 8) & 0xff);
      const db = blue - (color & 0xff);
      const distance = dr * dr + dg * dg + db * db + alphaDistance;
      if (distance < least) {
        least = distance;
        best = index;
      }
    }
    return best;
  }

  /** The index closest to an opaque 0xrrggbb. */
  nearestTo(rgb: number): number {
    return this.nearest(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff, OPAQUE);
  }
}
