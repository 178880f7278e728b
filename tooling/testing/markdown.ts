// Reads the manual's pages, for the tests that keep them true.
import { readFileSync } from "node:fs";
import { installedPath } from "../../cli/installation.ts";

const FENCE = /^```(\w*)\n(.*?)^```$/gms;

export interface CodeBlock {
  language: string;
  code: string;
}

/** `path` is from the project's root. */
export function readPage(path: string): string {
  return readFileSync(installedPath(path), "utf8").replaceAll("\r\n", "\n");
}

export function codeBlocks(page: string): CodeBlock[] {
  return [...page.matchAll(FENCE)].map(([, language, code]) => ({ language, code }));
}

export function prose(page: string): string {
  return page.replace(FENCE, "");
}

/** The commands of a shell block, each as its words. */
export function commandLines(code: string): string[][] {
  const words = (line: string): string[] => line.replace(/(^|\s)#.*/, "").match(/"[^"]*"|\S+/g) ?? [];
  const lines = code.split("\n").map((line) => words(line).map((word) => word.replaceAll('"', "")));
  return lines.filter((line) => line.length > 0);
}
