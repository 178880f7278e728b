// A display and a silent sound card. WebKitGTK has no headless mode, and neither it nor Firefox runs an AudioWorklet
// without somewhere to play.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { encode } from "fast-png";
import { retry } from "./retry.ts";

export const DESKTOP_PROGRAMS = ["Xvfb", "pulseaudio"];

const SCREEN = { width: 1024, height: 768 };
const BYTES_A_PIXEL = 4;

export interface Desktop {
  /** For the programs that are to use it. */
  env: NodeJS.ProcessEnv;
  /** A PNG of the whole display. */
  screenshot(): Uint8Array;
  close(): Promise<void>;
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}

/** Xvfb keeps its screen in a file that ends in the pixels: blue, green, red and an unused byte each. */
function readScreen(path: string): Uint8Array {
  const data = readFileSync(path).subarray(-SCREEN.width * SCREEN.height * BYTES_A_PIXEL);
  for (let at = 0; at < data.length; at += BYTES_A_PIXEL) data.set([data[at + 2], data[at + 1], data[at], 255], at);
  return encode({ ...SCREEN, data });
}

export async function startDesktop(): Promise<Desktop> {
  const home = mkdtempSync(join(tmpdir(), "desktop-"));
  const socket = join(home, "sound");
  const env = { PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${socket}` };
  const modules = ["-L", "module-null-sink", "-L", `module-native-protocol-unix socket=${socket} auth-anonymous=1`];
  const sound = spawn("pulseaudio", ["-n", "--exit-idle-time=-1", ...modules], { env, stdio: "ignore" });
  const screen = ["-screen", "0", `${SCREEN.width}x${SCREEN.height}x24`, "-fbdir", home];
  // It finds a free display, and prints its number.
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", ...screen], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [number] = await once(display.stdout as Readable, "data");
  await retry("PulseAudio to start", () => existsSync(socket));
  return {
    env: { ...env, DISPLAY: `:${String(number).trim()}` },
    screenshot: () => readScreen(join(home, "Xvfb_screen0")),
    async close(): Promise<void> {
      await Promise.all([stop(sound), stop(display)]);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
