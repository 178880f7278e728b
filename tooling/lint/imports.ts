// The rules that imports keep to. They are about folders, which Biome's rules cannot see.
import { posix } from "node:path";

/** Paths are from the project's root, with forward slashes. */
export interface Import {
  from: string;
  to: string;
}

/** Each list runs from top to bottom: a folder may import those after it, and none before it. */
const LAYERS = [
  ["tooling", "cli", "engine"],
  ["tooling", "runtime-web", "engine"],
  ["net", "timeline", "capture", "console", "devices", "lua", "cartridge", "math"].map((name) => `engine/${name}`),
];
/** These two run on different hosts, and share only the engine. */
const HOSTS = ["cli", "runtime-web"];
const DEVICE_API = /^(engine\/devices\/[^/]+)\/api\//;
/** A device's files, but for those that face Lua: api/, device.ts, and params.ts with the arguments that others share. */
const DEVICE_LOGIC = /^engine\/devices\/[^/]+\/(?!api\/|device\.ts$|params\.ts$)/;

function indexIn(folders: readonly string[], path: string): number {
  return folders.findIndex((folder) => path.startsWith(`${folder}/`));
}

function objection({ from, to }: Import): string | undefined {
  for (const layers of LAYERS) {
    const [upper, lower] = [indexIn(layers, from), indexIn(layers, to)];
    if (lower >= 0 && lower < upper) return `${layers[upper]}/ lies below ${layers[lower]}/`;
  }
  if (indexIn(HOSTS, from) >= 0 && indexIn(HOSTS, to) === 1 - indexIn(HOSTS, from)) return "hosts share only engine/";
  const device = DEVICE_API.exec(to)?.[1];
  if (device && from !== `${device}/device.ts` && !from.startsWith(`${device}/api/`)) {
    return `only ${device}/device.ts imports that api/`;
  }
  if (DEVICE_LOGIC.test(from) && to.startsWith("engine/lua/binding/")) return "a device's bindings belong in its api/";
  return undefined;
}

/** The import as the nearest folder that holds both files sees it: between two of its own entries. */
function betweenSiblings({ from, to }: Import): Import {
  const [source, target] = [from.split("/"), to.split("/")];
  const depth = source.findIndex((name, index) => name !== target[index]) + 1;
  return { from: posix.join(...source.slice(0, depth)), to: posix.join(...target.slice(0, depth)) };
}

function cycles(imports: readonly Import[]): string[] {
  const edges = new Map<string, Map<string, Import>>();
  for (const one of imports) {
    const { from, to } = betweenSiblings(one);
    edges.set(from, (edges.get(from) ?? new Map<string, Import>()).set(to, one));
  }
  const found: string[] = [];
  const done = new Set<string>();
  const visit = (node: string, trail: readonly string[]): void => {
    if (trail.includes(node)) {
      const ring = [...trail.slice(trail.indexOf(node)), node];
      const steps = ring.slice(1).map((next, index) => edges.get(ring[index])?.get(next));
      found.push(
        `A cycle: ${ring.join(" > ")}${steps.map((step) => `\n  ${step?.from} imports ${step?.to}`).join("")}`,
      );
    } else if (!done.has(node)) {
      for (const next of edges.get(node)?.keys() ?? []) visit(next, [...trail, node]);
      done.add(node);
    }
  };
  for (const node of edges.keys()) visit(node, []);
  return found;
}

/** A sentence for each import that runs the wrong way, and for each cycle of files or folders. Types count too. */
export function importProblems(imports: readonly Import[]): string[] {
  const wrongWay = imports.flatMap((one) => {
    const reason = objection(one);
    return reason ? [`${one.from} imports ${one.to}, but ${reason}.`] : [];
  });
  return [...wrongWay, ...cycles(imports)];
}
