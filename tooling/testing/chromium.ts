import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type LaunchOptions, type Page } from "playwright-core";
import { collectPageErrors } from "./page-errors.ts";

export const CHROMIUM_NAMES = ["chromium", "chromium-browser"];

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** For a headless Chromium that has WebGL 2 without a GPU and keeps off the network. */
export function chromiumOptions(extraArguments: string[] = []): LaunchOptions {
  const executablePath = findOnPath(...CHROMIUM_NAMES);
  if (!executablePath) throw new Error("The browser tests need Chromium on PATH.");
  return {
    executablePath,
    args: [
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      ...extraArguments,
    ],
  };
}

export async function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  return collectPageErrors(await chromium.launch(chromiumOptions(extraArguments)));
}

/**
 * Waits until keys go to the page's frame, or to the page around it. Another site's frame is in another process, so
 * the focus crosses some time after it was taken, and a key that is sent meanwhile goes to the side that had it.
 */
export async function untilKeysGoTo(side: "frame" | "page", page: Page): Promise<void> {
  const inFrame = side === "frame";
  await page.waitForFunction((wanted) => document.activeElement instanceof HTMLIFrameElement === wanted, inFrame);
  await page.frames()[1].waitForFunction((wanted) => document.hasFocus() === wanted, inFrame, { polling: 10 });
}
