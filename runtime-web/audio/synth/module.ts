import * as receiver from "./receiver.ts";

/**
 * The build moves the whole synth inside this function (see tooling/build/self-contained.ts). Its text is then a worklet's
 * source, and calling it gives the same synth to a page that has no worklet, so the synth is shipped once.
 */
export default function synthModule(): typeof receiver {
  return receiver;
}
