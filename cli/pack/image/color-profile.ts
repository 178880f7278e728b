// A game's colours are sRGB, and a picture's numbers are taken as they are. These tell when a viewer would not.

const SRGB_GAMMA = 2.2;
const GAMMA_TOLERANCE = 0.05;

export function isSrgbGamma(gamma: number): boolean {
  return Math.abs(gamma - SRGB_GAMMA) < GAMMA_TOLERANCE;
}

/** Goes by the description in an ICC profile, which is in ASCII or UTF-16. */
export function isSrgbProfile(profile: Buffer): boolean {
  return /s\0?R\0?G\0?B/i.test(profile.toString("latin1"));
}
