import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { onTestFinished } from "vitest";
import { type RunningServer, startMote, writeFolder } from "./cli.ts";
import { type WatchedPage, watchPage } from "./watched-page.ts";

export interface DevSession extends WatchedPage {
  folder: string;
  server: RunningServer;
  /** Saves files. */
  save(files: Record<string, string | Uint8Array>): void;
  /** Saves a file with one piece of its text replaced. */
  edit(path: string, from: string, to: string): void;
}

/** `mote run` on these files, with its page open, until the test ends. */
export async function startDevSession(
  browser: Browser,
  files: Record<string, string | Uint8Array>,
  flags: string[] = [],
): Promise<DevSession> {
  const folder = writeFolder(files);
  const server = await startMote(["run", folder, "--no-open", "--port", "0", ...flags]);
  const context = await browser.newContext({ viewport: { width: 720, height: 400 } });
  // WebRTC would look beyond loopback. Tests of it run in a network of their own.
  await context.addInitScript("delete window.RTCPeerConnection");
  onTestFinished(async () => {
    await context.close();
    await server.stop();
  });
  const edit = (path: string, from: string, to: string): void => {
    const text = readFileSync(join(folder, path), "utf8");
    if (!text.includes(from)) throw new Error(`${path} does not hold "${from}".`);
    writeFileSync(join(folder, path), text.replace(from, to));
  };
  return {
    ...(await watchPage(context, server.url)),
    folder,
    server,
    edit,
    save: (saved) => writeFolder(saved, folder),
  };
}
