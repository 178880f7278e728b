// Translating is most of the work of starting a console, and half of its memory. A server has hundreds of consoles of one
// game, and `mote test` one for each test, so they share their translations, which last as long as the game's sources.
import type { Translation } from "./translation.ts";

type Known = Map<string, { source: string; translation: Translation }>;

const byGame = new WeakMap<object, Known>();

/** `key` names the chunk and all else that its code depends on. */
export function sharedTranslation(game: object, key: string, source: string, make: () => Translation): Translation {
  const known: Known = byGame.get(game) ?? new Map();
  const found = known.get(key);
  if (found?.source === source) return found.translation;
  const translation = make();
  byGame.set(game, known.set(key, { source, translation }));
  return translation;
}
