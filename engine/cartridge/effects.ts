export const EFFECT_NAMES = ["crt", "bloom"] as const;
export type EffectName = (typeof EFFECT_NAMES)[number];
/** The strength of each screen effect, from 0 (off) to 1. */
export type Effects = Record<EffectName, number>;
