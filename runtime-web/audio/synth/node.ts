// Puts the synth into an audio context.
import { PROCESSOR_NAME } from "../messages.ts";
import synthModule from "./module.ts";
import { SynthSender } from "./sender.ts";

const CHANNELS = 2;
/** 46 ms: enough to ride out a slow frame, since this synth shares the game's thread. */
const SCRIPT_BUFFER_SAMPLES = 2048;
/** For the same reason it prepares pieces more slowly. */
const SCRIPT_PREPARATION_PACE = 48;

export interface SynthNode {
  node: AudioNode;
  sender: SynthSender;
}

async function inWorklet(context: AudioContext, onReceipt: () => void): Promise<SynthNode> {
  // A data: address is the only kind that loads in a page opened from disk.
  const source = `(${synthModule})().registerSynth()`;
  await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(source)}`);
  const node = new AudioWorkletNode(context, PROCESSOR_NAME, { numberOfInputs: 0, outputChannelCount: [CHANNELS] });
  const sender = new SynthSender((message) => {
    const buffer = message.samples?.values?.buffer;
    node.port.postMessage(message, buffer ? [buffer] : []);
  });
  node.port.onmessage = () => {
    sender.confirm();
    onReceipt();
  };
  return { node, sender };
}

function inScript(context: AudioContext): SynthNode {
  const synth = new (synthModule().SynthReceiver)(SCRIPT_PREPARATION_PACE);
  const node = context.createScriptProcessor(SCRIPT_BUFFER_SAMPLES, 0, CHANNELS);
  node.onaudioprocess = ({ outputBuffer }) =>
    synth.render(outputBuffer.getChannelData(0), outputBuffer.getChannelData(1));
  const sender: SynthSender = new SynthSender((message) => {
    synth.receive(message, Date.now());
    if (message.receipt) sender.confirm();
  });
  return { node, sender };
}

/** A page on plain http has no AudioWorklet, and a content security policy may refuse to load one. */
export function createSynthNode(context: AudioContext, onReceipt: () => void): Promise<SynthNode> {
  return inWorklet(context, onReceipt).catch(() => inScript(context));
}
