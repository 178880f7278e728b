import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;
const LICENSE_FILE = /^(licen[cs]e|notice|copying)/i;
const RULE = "-".repeat(80);

/** Package folders by name, for every package that has code in the bundle. */
function bundledPackages({ outputs }: Metafile): Map<string, string> {
  const packages = new Map<string, string>();
  for (const output of Object.values(outputs)) {
    for (const [path, { bytesInOutput }] of Object.entries(output.inputs)) {
      const found = PACKAGE_FOLDER.exec(path);
      if (found && bytesInOutput > 0) packages.set(found[2], found[1]);
    }
  }
  return packages;
}

function licenseTexts(folder: string): string[] {
  const files = readdirSync(folder).filter((file) => LICENSE_FILE.test(file));
  if (files.length > 0) return files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  const description = join(folder, "package.json");
  const license = existsSync(description) ? JSON.parse(readFileSync(description, "utf8")).license : undefined;
  return [`License: ${license ?? "none is stated"}`];
}

/** A text that several packages share is given once. */
function listed(packages: [name: string, folder: string][]): string {
  const namesByText = new Map<string, string[]>();
  for (const [name, folder] of packages) {
    for (const text of licenseTexts(folder)) namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  return [...namesByText].map(([text, names]) => `${RULE}\n${names.join("\n")}\n${RULE}\n\n${text}\n`).join("\n");
}

/** The licences of the libraries in a bundle, and of `others` by their names. */
export function packageLicenses(metafile: Metafile, others: string[] = []): string {
  const more = others.map((name): [string, string] => [name, join("node_modules", name)]);
  return listed([...bundledPackages(metafile), ...more]);
}

/** For a bundle whose paths are relative to `directory`. */
export function licensesIn(metafile: Metafile, directory: string): string {
  return listed([...bundledPackages(metafile)].map(([name, folder]) => [name, join(directory, folder)]));
}

/** Mote's licence and those of the libraries in a bundle. */
export function licensesOf(metafile: Metafile): string {
  return listed([["Mote", "."], ...[...bundledPackages(metafile)].sort(([a], [b]) => (a < b ? -1 : 1))]);
}
