// Runs the built `mote` as a user does. For end-to-end tests and benchmarks.
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

export const MOTE = fileURLToPath(new URL("../../dist/mote.js", import.meta.url));

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Launch {
  cwd?: string;
  /** Another copy of the command, such as an installed one. */
  bin?: string;
  /** A command that runs it, such as `nsenter` and its flags. */
  under?: string[];
}

export interface RunningServer {
  /** The first address that it printed, ending in a slash. */
  url: string;
  pid: number;
  /** All that it has printed so far, on either stream. */
  output(): string;
  stop(): Promise<void>;
  /** Ends it with no chance to say goodbye. */
  kill(): Promise<void>;
}

function spawnMote(
  words: string[],
  { cwd, bin = MOTE, under = [] }: Launch,
): ChildProcessByStdio<null, Readable, Readable> {
  const [program, ...rest] = [...under, process.execPath, bin, ...words];
  return spawn(program, rest, { cwd, stdio: ["ignore", "pipe", "pipe"] });
}

export async function runMote(words: string[], launch: Launch = {}): Promise<Finished> {
  const child = spawnMote(words, launch);
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }
  const [status] = await once(child, "close");
  return { status, ...printed };
}

/** Starts a command that serves, such as `["run", folder, "--no-open"]`, and waits for its address. */
export function startMote(words: string[], launch: Launch = {}): Promise<RunningServer> {
  const child = spawnMote(words, launch);
  const closed = once(child, "close");
  let printed = "";
  const end = async (signal: NodeJS.Signals): Promise<void> => {
    child.kill(signal);
    await closed;
  };
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        printed += text;
        const url = /https?:\/\/[\w.]+:\d+\//.exec(printed)?.[0];
        const pid = child.pid as number;
        if (url) resolve({ url, pid, output: () => printed, stop: () => end("SIGTERM"), kill: () => end("SIGKILL") });
      });
    }
    closed.then(() => reject(new Error(`mote ${words.join(" ")} ended without serving:\n${printed}`)));
  });
}

/** Writes files, by their relative paths, into `folder` or a new temporary one. */
export function writeFolder(
  files: Record<string, string | Uint8Array>,
  folder = mkdtempSync(join(tmpdir(), "mote-")),
): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
