import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser"];

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Starts a headless Chromium that has WebGL 2 without a GPU and keeps off the network. */
export function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  const executablePath = findOnPath(...NAMES);
  if (!executablePath) throw new Error("The browser tests need Chromium on PATH.");
  return chromium.launch({
    executablePath,
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      ...extraArguments,
    ],
  });
}
