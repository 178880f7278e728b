// Runs in Chromium: one game, timed in turns with its sound on, off, and off while the browser's audio runs on.
import { decodeCartridge } from "../engine/cartridge-encoding.ts";
import { Console } from "../engine/console.ts";
import { PAGE_TIMEOUT_SECONDS } from "../engine/limits.ts";
import { MemoryStorage } from "../engine/saves/storage.ts";
import type { SoundCommand, SoundOutput } from "../engine/sound/output.ts";
import { PageAudio } from "../runtime-web/audio/page-audio.ts";

/** Short turns, so that a change in the machine's speed falls on both alike. */
const FRAMES_PER_TURN = 25;
/** Left out of each turn, while the audio thread starts or stops. */
const SETTLING_FRAMES = 5;

export interface FrameTimes {
  on: number[];
  off: number[];
  /** What the browser's own audio threads cost the game, where they have to share its core. */
  silent: number[];
  /** Handing a frame's commands to the audio thread, which happens between frames. */
  posting: number[];
}

async function timeFrames(encoded: number[], turns: number): Promise<FrameTimes> {
  const audio = new PageAudio();
  const times: FrameTimes = { on: [], off: [], silent: [], posting: [] };
  /** Started again after each silence. */
  const loops: SoundCommand[] = [];
  let heard = true;
  const sound: SoundOutput = {
    beginTick: () => heard && audio.beginTick(),
    send(command) {
      if (command.kind === "play" && command.loop) loops.push(command);
      if (heard) audio.send(command);
    },
  };
  const game = new Console(decodeCartridge(Uint8Array.from(encoded)), {
    tier: "compiled",
    seed: 0,
    storage: new MemoryStorage(),
    now: () => performance.now(),
    timeoutSeconds: PAGE_TIMEOUT_SECONDS,
    log: console.log,
    warn: console.warn,
    error: ({ message }) => reportError(new Error(message)),
    sound,
  });
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message: unknown): void {
    const before = performance.now();
    postMessage.call(this, message);
    times.posting.push(performance.now() - before);
  };
  // Turn 0 warms up.
  for (let turn = 0; turn <= turns; turn++) {
    for (const side of ["on", "off", "silent"] as const) {
      heard = side === "on";
      audio.setPaused(side === "off");
      if (side === "silent") audio.send({ kind: "silence" });
      if (side === "on") for (const loop of loops) audio.send(loop);
      for (let frame = 0; frame < FRAMES_PER_TURN; frame++) {
        await new Promise(requestAnimationFrame);
        const before = performance.now();
        game.tick();
        game.draw(1);
        if (turn > 0 && frame >= SETTLING_FRAMES) times[side].push(performance.now() - before);
      }
    }
  }
  return times;
}

Object.assign(window, { timeFrames });
