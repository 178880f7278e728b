// Which Lua files an export needs. It errs on the side of keeping: a name that is put together at run time keeps
// every file that it could come to mean.
import { posix } from "node:path";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";

const LOADERS = new Set(["require", "dofile", "loadfile"]);
const TOKEN_KINDS = {
  longComment: /--\[(?<commentLevel>=*)\[[\s\S]*?\]\k<commentLevel>\]/,
  lineComment: /--.*/,
  longString: /\[(?<stringLevel>=*)\[[\s\S]*?\]\k<stringLevel>\]/,
  doubleQuoted: /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/,
  singleQuoted: /'[^'\\]*(?:\\[\s\S][^'\\]*)*'/,
  word: /\w+/,
  concatenation: /\.\./,
  other: /\S/,
};
const TOKEN_SOURCES = Object.values(TOKEN_KINDS).map(({ source }) => source);
const TOKEN = new RegExp(TOKEN_SOURCES.join("|"), "g");
const PLAIN_STRING = /^["']([^\\]*)["']$/;

/** The paths that start with `path`, or only that one if it is `exact`. */
interface Reach {
  path: string;
  exact: boolean;
}

const EVERYTHING: Reach = { path: "", exact: false };

export function withoutUnreachableSources(cartridge: Cartridge): Cartridge {
  const { manifest, sources } = cartridge;
  const kept = new Set(manifest.bootScript ? [manifest.bootScript, ...manifest.scripts] : manifest.scripts);
  // A Set's iterator also visits what is added on the way.
  for (const path of kept) {
    for (const reach of reachesOf(sources.get(path) ?? "")) {
      const fits = (other: string): boolean => (reach.exact ? other === reach.path : other.startsWith(reach.path));
      for (const other of sources.keys()) if (fits(other)) kept.add(other);
    }
  }
  return { ...cartridge, sources: new Map([...sources].filter(([path]) => kept.has(path))) };
}

function reachesOf(source: string): Reach[] {
  const tokens = (fromLuaString(source).match(TOKEN) ?? []).filter((token) => !token.startsWith("--"));
  return tokens.flatMap((token, at) => {
    if (LOADERS.has(token)) return [reachOfCall(token, tokens, at + 1)];
    // A loader named in a string is looked up by name, or is part of code for `load`.
    const inString = /^["'[]/.test(token) && [...LOADERS].some((name) => new RegExp(`\\b${name}\\b`).test(token));
    return inString ? [EVERYTHING] : [];
  });
}

/** `start` is the token after the loader's name. */
function reachOfCall(loader: string, tokens: string[], start: number): Reach {
  const bracketed = tokens[start] === "(";
  const first = bracketed ? start + 1 : start;
  const name = PLAIN_STRING.exec(tokens[first] ?? "")?.[1]?.normalize("NFC");
  if (name === undefined) return EVERYTHING;
  const path = loader === "require" ? name.replaceAll(".", "/") : name && posix.normalize(name);
  if (!bracketed || [")", ","].includes(tokens[first + 1])) {
    return { path: loader === "require" ? `${path}.lua` : path, exact: true };
  }
  return tokens[first + 1] === ".." && !hasAlternative(tokens, first) ? { path, exact: false } : EVERYTHING;
}

/** Whether the argument that starts at `first` has an `and` or `or` of its own, and so may not start as it seems to. */
function hasAlternative(tokens: string[], first: number): boolean {
  for (let at = first, depth = 0; at < tokens.length && depth >= 0; at++) {
    if (tokens[at] === "(") depth++;
    else if (tokens[at] === ")") depth--;
    else if (depth === 0 && ["and", "or"].includes(tokens[at])) return true;
  }
  return false;
}
