// Runs in Chromium: one game in the real player, whose whole frames are timed in turns with its sound on and off.
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { Player } from "../../runtime-web/player/player.ts";

/** Short turns, so that a change in the machine's speed falls on both alike. */
const FRAMES_PER_TURN = 25;
/** Left out of each turn, while the audio thread starts or stops. */
const SETTLING_FRAMES = 5;

export interface FrameTimes {
  on: number[];
  off: number[];
  /** Handing a frame's commands to the audio thread, which happens between frames. */
  posting: number[];
}

/** Gives a way to wait for the page's next frame, and to learn how long its callback took. */
function watchFrames(): () => Promise<number> {
  const request = requestAnimationFrame;
  let report: ((milliseconds: number) => void) | undefined;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const before = performance.now();
      callback(time);
      report?.(performance.now() - before);
    });
  return () => new Promise((resolve) => (report = resolve));
}

function watchPosting(times: number[]): void {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message: unknown): void {
    const before = performance.now();
    postMessage.call(this, message);
    times.push(performance.now() - before);
  };
}

/** Starts the game, and gives a function that times it for so many turns. */
async function startGame(encoded: number[]): Promise<(turns: number) => Promise<FrameTimes>> {
  const posting: number[] = [];
  const nextFrame = watchFrames();
  watchPosting(posting);
  const cartridge = decodeCartridge(Uint8Array.from(encoded));
  const { width, height } = cartridge.manifest.resolution;
  document.body.style.cssText = `position: relative; width: ${width}px; height: ${height}px`;
  const { audio } = await Player.mount(document.body, cartridge, {
    hooks: { error: (report) => report && reportError(new Error(report.message)) },
  });
  let heard = true;
  const send = audio.send.bind(audio);
  audio.send = (command) => heard && send(command);
  return async (turns) => {
    const times: Omit<FrameTimes, "posting"> = { on: [], off: [] };
    for (let turn = 0; turn < turns; turn++) {
      for (const side of ["on", "off"] as const) {
        heard = side === "on";
        audio.setPaused(!heard);
        for (let frame = 0; frame < FRAMES_PER_TURN; frame++) {
          const milliseconds = await nextFrame();
          if (frame >= SETTLING_FRAMES) times[side].push(milliseconds);
        }
      }
    }
    return { ...times, posting: posting.splice(0) };
  };
}

Object.assign(window, { startGame });
