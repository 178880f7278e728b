// The names of properties that something outside a bundle may know: the browser, a cartridge, a page script or storage.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type PropertyKey, parseSync, Visitor } from "oxc-parser";

/** The browser calls these, and TypeScript's libraries do not declare them. */
const CALLBACKS = [
  "connectedCallback",
  "disconnectedCallback",
  "attributeChangedCallback",
  "observedAttributes",
  "process",
];
const DECLARED_MEMBER = /^\s+(?:readonly |get |set )?(\w+)\??[(:<]/gm;
/** The rest of the engine meets the outside only through these. */
const SOURCES = ["engine/cartridge", "runtime-web"];

function platformNames(): string[] {
  const compiler = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
  const folder = join(dirname(createRequire(import.meta.resolve("typescript/package.json")).resolve(compiler)), "lib");
  return readdirSync(folder)
    .filter((file) => file.endsWith(".d.ts"))
    .flatMap((file) =>
      Array.from(readFileSync(join(folder, file), "utf8").matchAll(DECLARED_MEMBER), ([, name]) => name),
    );
}

/** Whatever comes from outside or goes there is typed by an interface or a type literal. */
function declaredNames(): string[] {
  const names: string[] = [];
  const note = ({ key }: { key: PropertyKey }): void => void (key.type === "Identifier" && names.push(key.name));
  const visitor = new Visitor({ TSPropertySignature: note, TSMethodSignature: note });
  for (const folder of SOURCES.map((name) => join(import.meta.dirname, "../../..", name))) {
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      if (/(?<!\.test)\.ts$/.test(file))
        visitor.visit(parseSync(file, readFileSync(join(folder, file), "utf8")).program);
    }
  }
  return names;
}

export function outsideNames(): Set<string> {
  return new Set([...CALLBACKS, ...platformNames(), ...declaredNames()]);
}
