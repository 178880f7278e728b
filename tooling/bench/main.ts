// npm run bench [-- SUITE [WORD...]]: runs every suite, or one, and prints a Markdown table for each.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { bundleSuite } from "./bundle-suite.ts";
import type { Row } from "./measure.ts";

const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".ts"));
const [chosen, ...words] = process.argv.slice(2);

function figure(value: number | undefined): string {
  return value === undefined ? "" : String(Number(value.toPrecision(3)));
}

function line({ name, unit, mote, p99, peer, target }: Row): string {
  const beside = peer ? [`${peer.name}: ${figure(peer.value)}`, `${figure(peer.value / mote)}x`] : ["", ""];
  return `| ${[name, `${figure(mote)} ${unit}`, figure(p99), ...beside, target ?? ""].join(" | ")} |`;
}

if (chosen === undefined) {
  // A process each, so that no suite inherits another's JIT state or heap.
  for (const suite of suites) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], suite], { stdio: "inherit" });
  }
} else if (suites.includes(chosen)) {
  const run = await bundleSuite(chosen);
  const rows = await run(words);
  console.log(`\n### ${chosen}\n\n| What | Mote | p99 | Beside | Peer / Mote | Target |\n|---|---|---|---|---|---|`);
  console.log(rows.map(line).join("\n"));
} else {
  console.error(`There is no suite "${chosen}". The suites are: ${suites.join(", ")}.`);
  process.exitCode = 1;
}
