// The synth's end of the line, on the audio thread or, where there is no AudioWorklet, on the page's own.
import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { Synth } from "../../../engine/devices/sound/synth/synth.ts";
import { PROCESSOR_NAME, type SynthMessage } from "../messages.ts";

/** About a fifth of a laptop's audio thread goes to preparing a new piece: as much as this many notes. */
export const WORKLET_PREPARATION_PACE = 96;

declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

export class SynthReceiver extends Synth {
  private readonly pieces: Piece[] = [];

  receive({ deliveries, samples }: SynthMessage, now: number): void {
    if (samples?.values) this.samples.of(samples.file).put(samples.frame ?? 0, samples.values);
    else if (samples) this.samples.forget(samples.file);
    for (const { command, expires } of deliveries) {
      if (command.kind === "play" && command.piece) this.pieces[command.slot] = command.piece;
      if (now > expires) continue;
      this.apply(command.kind === "play" ? { ...command, piece: this.pieces[command.slot] } : command);
    }
  }
}

/** Call this inside the worklet. */
export function registerSynth(): void {
  class SynthProcessor extends AudioWorkletProcessor {
    private readonly synth = new SynthReceiver(WORKLET_PREPARATION_PACE);

    constructor() {
      super();
      this.port.onmessage = ({ data }: MessageEvent<SynthMessage>) => {
        this.synth.receive(data, Date.now());
        if (data.receipt) this.port.postMessage(0);
      };
    }

    process(_inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
      this.synth.render(outputs[0][0], outputs[0][1]);
      return true;
    }
  }
  registerProcessor(PROCESSOR_NAME, SynthProcessor);
}
