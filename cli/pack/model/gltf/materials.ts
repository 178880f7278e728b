import * as z from "zod/mini";
import { cos, sin } from "../../../../engine/math/deterministic.ts";
import { orElse } from "../../json.ts";
import type { Omissions } from "../../omissions.ts";
import { type Material, PLAIN, type Texture, textureOf, type Wrap } from "../material.ts";
import { type Asset, index, maybeIndex, vector } from "./asset.ts";

/** By OpenGL's number. Any other repeats. */
const WRAPS: Record<number, Wrap> = { 33071: "clamp", 33648: "mirror" };
const DEFAULT_CUTOFF = 0.5;

const transformSchema = z.object({
  offset: orElse(vector(2), [0, 0]),
  scale: orElse(vector(2), [1, 1]),
  rotation: orElse(z.number(), 0),
  texCoord: maybeIndex,
});
const textureInfo = z.nullish(
  z.object({
    index,
    texCoord: orElse(index, 0),
    extensions: z.nullish(z.object({ KHR_texture_transform: z.nullish(transformSchema) })),
  }),
);
const factor = z.nullish(vector(4));
const unread = z.optional(z.unknown());
const followedExtensions = {
  KHR_materials_pbrSpecularGlossiness: z.nullish(
    z.object({ diffuseFactor: factor, diffuseTexture: textureInfo, specularGlossinessTexture: unread }),
  ),
  KHR_materials_emissive_strength: z.nullish(z.object({ emissiveStrength: z.nullish(z.number()) })),
  KHR_materials_unlit: unread,
};
const materialSchema = z.object({
  pbrMetallicRoughness: z.nullish(
    z.object({ baseColorFactor: factor, baseColorTexture: textureInfo, metallicRoughnessTexture: unread }),
  ),
  emissiveFactor: orElse(vector(3), [0, 0, 0]),
  emissiveTexture: textureInfo,
  normalTexture: unread,
  occlusionTexture: unread,
  alphaMode: orElse(z.enum(["OPAQUE", "MASK", "BLEND"]), "OPAQUE"),
  alphaCutoff: orElse(z.number(), DEFAULT_CUTOFF),
  doubleSided: orElse(z.boolean(), false),
  extensions: z.nullish(z.looseObject(followedExtensions)),
});
const textureSchema = z.object({ source: maybeIndex, sampler: maybeIndex });
const samplerSchema = z.object({ wrapS: orElse(z.number(), 0), wrapT: orElse(z.number(), 0) });

export class Materials {
  private readonly known = new Map<number, Material>();
  /** By image, so that each is decoded once. */
  private readonly images = new Map<number, Texture | undefined>();

  constructor(
    private readonly asset: Asset,
    private readonly omissions: Omissions,
  ) {}

  at(number: number | undefined): Material {
    if (number === undefined) return { ...PLAIN, cutoff: 0 };
    const material = this.known.get(number) ?? this.read(this.asset.item("materials", number, materialSchema));
    this.known.set(number, material);
    return material;
  }

  private read(given: z.infer<typeof materialSchema>): Material {
    const { pbrMetallicRoughness: metallic, extensions, alphaMode } = given;
    const specular = extensions?.KHR_materials_pbrSpecularGlossiness;
    if (given.normalTexture) this.omissions.add("normal maps");
    if (given.occlusionTexture) this.omissions.add("occlusion maps");
    if (metallic?.metallicRoughnessTexture || specular?.specularGlossinessTexture) this.omissions.add("maps of shine");
    for (const name of Object.keys(extensions ?? {})) if (!(name in followedExtensions)) this.omissions.add(name);
    // The extension's own values win. The others are there for viewers that lack it.
    const [red, green, blue, opacity] = (specular ? specular.diffuseFactor : metallic?.baseColorFactor) ?? [1, 1, 1, 1];
    const unlit = extensions?.KHR_materials_unlit !== undefined;
    const strength = unlit ? 0 : (extensions?.KHR_materials_emissive_strength?.emissiveStrength ?? 1);
    const glow = given.emissiveFactor.map((channel) => channel * strength);
    const glowTexture = glow.some((channel) => channel > 0) ? this.texture(given.emissiveTexture) : undefined;
    return {
      color: [red, green, blue],
      texture: this.texture(specular ? specular.diffuseTexture : metallic?.baseColorTexture),
      glow: given.emissiveTexture && !glowTexture ? PLAIN.glow : glow,
      glowTexture,
      opacity,
      cutoff: { OPAQUE: 0, MASK: given.alphaCutoff, BLEND: undefined }[alphaMode],
      twoSided: given.doubleSided,
      unlit,
    };
  }

  private texture(info: z.infer<typeof textureInfo>): Texture | undefined {
    if (!info) return undefined;
    const { asset, images, omissions } = this;
    const { source, sampler } = asset.item("textures", info.index, textureSchema);
    if (source === undefined) {
      omissions.add("textures that are not PNG or JPEG");
      return undefined;
    }
    const { wrapS = 0, wrapT = 0 } = sampler === undefined ? {} : asset.item("samplers", sampler, samplerSchema);
    const { offset, scale, rotation, texCoord } = info.extensions?.KHR_texture_transform ?? transformSchema.parse({});
    const [sine, cosine] = [sin(rotation), cos(rotation)];
    const mapping = {
      set: texCoord ?? info.texCoord,
      transform: [cosine * scale[0], sine * scale[1], offset[0], -sine * scale[0], cosine * scale[1], offset[1]],
      wrap: [WRAPS[wrapS] ?? "repeat", WRAPS[wrapT] ?? "repeat"],
    };
    if (!images.has(source)) {
      images.set(source, textureOf(`Image ${source} of ${asset.path}`, asset.image(source), mapping, omissions));
    }
    const texture = images.get(source);
    return texture && { ...texture, mapping };
  }
}
