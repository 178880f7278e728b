// Listens to whatever a page sends to its speakers.
import type { Page } from "playwright-core";

/** Runs in the page. It makes the device a 48 kHz one, and keeps the context and what it has played in `window.tap`. */
const TAP = `
  const RECORDER = 'registerProcessor("tap", class extends AudioWorkletProcessor {' +
    'process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true } })';
  const workletOf = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "audioWorklet").get;
  const { connect } = AudioNode.prototype;
  const tap = (window.tap = { samples: [], sources: [] });
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super({ sampleRate: 48000, ...options });
      tap.context = this;
    }
  };
  AudioNode.prototype.connect = function (target) {
    if (target instanceof GainNode) tap.sources.push(this.constructor.name);
    if (target instanceof AudioDestinationNode) {
      workletOf.call(this.context).addModule("data:text/javascript," + RECORDER).then(() => {
        const recorder = new AudioWorkletNode(this.context, "tap", { numberOfOutputs: 0 });
        recorder.port.onmessage = ({ data }) => tap.samples.push(...data);
        connect.call(this, recorder);
      });
    }
    return connect.call(this, target);
  };`;

const QUIET = 1e-4;

/** Call it before the page loads. */
export async function tapAudio(page: Page): Promise<void> {
  await page.addInitScript(TAP);
}

/** The next `count` samples of the left channel. */
export async function listen(page: Page, count: number): Promise<number[]> {
  await page.evaluate("tap.samples.length = 0");
  await page.waitForFunction(`tap.samples.length >= ${count}`);
  return page.evaluate(`tap.samples.slice(0, ${count})`);
}

/** Does `action`, and gives `count` samples from the first that can be heard. */
export async function hear(page: Page, count: number, action: () => Promise<unknown>): Promise<number[]> {
  const onset = `tap.samples.findIndex((sample) => Math.abs(sample) > ${QUIET})`;
  await page.evaluate("tap.samples.length = 0");
  await action();
  await page.waitForFunction(`${onset} >= 0 && tap.samples.length >= ${onset} + ${count}`);
  return page.evaluate(`tap.samples.slice(${onset}, ${onset} + ${count})`);
}

/** `samples` from the first that can be heard, to set beside what `hear` gives. */
export function fromOnset(samples: Float32Array): Float32Array {
  return samples.subarray(samples.findIndex((sample) => Math.abs(sample) > QUIET));
}
