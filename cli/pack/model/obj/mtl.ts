import type { Omissions } from "../../omissions.ts";
import type { TrackedFiles } from "../../tracked-files.ts";
import { type Color, type Material, PLAIN, textureOf, toLinear } from "../material.ts";
import { findBeside, numberIn, type Statement, shown, statementsOf, warnMissing } from "./statements.ts";

/** OBJ does not say which side is the front, and many files mix the two. */
export const UNPAINTED: Material = { ...PLAIN, twoSided: true };

/** Blender writes its colours in linear light. Other programs write them as they look. */
const FROM_BLENDER = /^[^\n#]{0,3}#.*\bBlender/;
const HEADER_BYTES = 200;
/** Beside a texture, Maya, 3ds Max and Blender write these greys as `Kd`, and do not mean them. */
const PLACEHOLDER_GREYS = [0, 0.59, 0.64, 0.8];
/** From CIE XYZ to linear sRGB. */
const FROM_XYZ = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];
/** Options of a texture that take up to three numbers. The rest take one word. */
const NUMBER_OPTIONS = ["-o", "-s", "-t", "-mm"];
const CHANNELS: Record<string, number> = { r: 0, g: 1, b: 2, m: 3, l: 0 };
const UNDRAWN: [feature: string, keywords: RegExp][] = [
  ["bump and normal maps", /^(map_)?(bump|norm|disp)/],
  ["maps of shine", /^(map_(ks|ns|pr|pm|ps)|(map_)?refl)$/],
  ["decals", /^decal$/],
];

/** The materials of an MTL file, each read only if it is asked for. */
export class MaterialLibrary {
  private readonly entries = new Map<string, Map<string, Statement>>();
  private readonly fromBlender: boolean;

  constructor(
    private readonly files: TrackedFiles,
    private readonly path: string,
    model: string,
    private readonly omissions: Omissions,
  ) {
    const bytes = files.read(path, model);
    this.fromBlender = FROM_BLENDER.test(Buffer.from(bytes.subarray(0, HEADER_BYTES)).toString("latin1"));
    let entry = new Map<string, Statement>();
    for (const statement of statementsOf(bytes, path)) {
      if (statement.keyword === "newmtl") {
        entry = new Map();
        this.entries.set(statement.words.join(" "), entry);
      } else entry.set(statement.keyword, statement);
    }
    if (this.isEmpty) files.warn(`${path}, named by ${model}, holds no material, so its colours are missing.`);
  }

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  find(name: string): Material | undefined {
    const entry = this.entries.get(name);
    if (!entry) return undefined;
    for (const [feature, keywords] of UNDRAWN) {
      if ([...entry.keys()].some((keyword) => keywords.test(keyword))) this.omissions.add(feature);
    }
    const [texture, glowTexture, opacityTexture] = ["map_kd", "map_ke", "map_d"].map((key) => this.map(entry.get(key)));
    const [diffuse, glow] = [entry.get("kd"), this.color(entry.get("ke"))];
    const last = (key: string): number | undefined => entry.get(key)?.numbers(entry.get(key)?.words.slice(-1))[0];
    // Exporters disagree on which way round `Tr` is, so by itself it never hides a material.
    const opacity = last("d") ?? (1 - (last("tr") ?? 0) || 1);
    if (opacity === 0) this.files.warn(`${this.path}: the material ${shown(name)} has "d 0", so it is not drawn.`);
    return {
      ...UNPAINTED,
      color: (texture && this.isPlaceholder(diffuse) ? undefined : this.color(diffuse)) ?? PLAIN.color,
      texture,
      glow: glowTexture && !glow?.some((channel) => channel > 0) ? PLAIN.color : (glow ?? PLAIN.glow),
      glowTexture,
      opacity,
      // Where it is the colour's own image, that image's alpha is in use already.
      opacityTexture: opacityTexture?.name === texture?.name ? undefined : opacityTexture,
    };
  }

  private isPlaceholder(diffuse: Statement | undefined): boolean {
    const values = diffuse?.words.map((word) => Math.round(100 * numberIn(word)) / 100) ?? [];
    return this.fromBlender || PLACEHOLDER_GREYS.some((grey) => values.every((value) => value === grey));
  }

  private color(statement: Statement | undefined): Color | undefined {
    const [form, ...rest] = statement?.words ?? [];
    if (form === "spectral") this.omissions.add("spectral colours");
    if (!statement || !form || form === "spectral") return undefined;
    const [first, second = first, third = first] = statement.numbers(form === "xyz" ? rest : statement.words);
    if (form === "xyz") return FROM_XYZ.map(([x, y, z]) => x * first + y * second + z * third);
    return [first, second, third].map((channel) => (this.fromBlender ? channel : toLinear(channel)));
  }

  /** Options such as `-s 2 2` or `-clamp on` come before a texture's path. */
  private map(statement: Statement | undefined): Material["opacityTexture"] {
    const words = [...(statement?.words ?? [])];
    const options = new Map<string, string[]>();
    while (words.length > 1 && /^-[a-z]+$/i.test(words[0])) {
      const option = (words.shift() as string).toLowerCase();
      const numbers = words.slice(0, -1).findIndex((word) => Number.isNaN(numberIn(word)));
      const count = NUMBER_OPTIONS.includes(option) ? Math.min(numbers < 0 ? words.length - 1 : numbers, 3) : 1;
      options.set(option, words.splice(0, count));
    }
    const name = statement?.text(words);
    if (!name) return undefined;
    const file = findBeside(this.files, this.path, name);
    if (!file) {
      warnMissing(this.files, this.path, name);
      return undefined;
    }
    const values = (option: string): number[] => options.get(option)?.map(numberIn) ?? [];
    const [[across = 1, down = 1], [right = 0, up = 0], [base = 0, gain = 1]] = ["-s", "-o", "-mm"].map(values);
    if (base !== 0 || gain !== 1) this.omissions.add("the texture option -mm");
    if (values("-t").some((value) => value !== 0)) this.omissions.add("the texture option -t");
    const wrap = options.get("-clamp")?.[0] === "on" ? "clamp" : "repeat";
    // The options count v from the bottom.
    const mapping = { set: 0, transform: [across, 0, right, 0, down, 1 - down - up], wrap: [wrap, wrap] as const };
    const texture = textureOf(file, this.files.read(file, this.path), mapping, this.omissions);
    return texture && { ...texture, channel: CHANNELS[options.get("-imfchan")?.[0] ?? ""] };
  }
}
