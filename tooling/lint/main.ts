// Checks the source's imports. Tests may reach anywhere, and so are left out.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { parseSync } from "oxc-parser";
import { type Import, importProblems } from "./imports.ts";

function importsOf(from: string): Import[] {
  const source = readFileSync(from, "utf8");
  const { staticImports, staticExports, dynamicImports } = parseSync(from, source).module;
  const requests = [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.map(({ moduleRequest }) => moduleRequest?.value ?? "")),
    ...dynamicImports.map(({ moduleRequest }) => source.slice(moduleRequest.start + 1, moduleRequest.end - 1)),
  ];
  return requests
    .filter((request) => request.startsWith("."))
    .map((request) => ({ from, to: posix.join(posix.dirname(from), request.replace(/\?.*/, "")) }));
}

const files = ["engine", "runtime-web", "cli", "tooling"]
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: "utf8" }).map((file) => `${root}/${file}`))
  .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
  .map((file) => file.replaceAll(sep, "/"));
const problems = importProblems(files.flatMap(importsOf));
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
