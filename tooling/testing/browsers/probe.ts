// Follows a game in any browser. WebDriver can neither add a script to a page nor hear its console, so the probe is
// written into the page's HTML. It reports to the top page, which a driver can read even when the game is in a frame.
import type { Driver } from "./driver.ts";

export interface Probed {
  log: string[];
  /** Exceptions and rejections that the page did not catch. */
  errors: string[];
  /** The largest sample that has gone to the speakers. */
  loudest: number;
  /** The kinds of node that made the sound. */
  sources: string[];
}

const PROBE = `<script>{
  const probed = (window.probed = { log: [], errors: [], loudest: 0, sources: [] });
  addEventListener("message", ({ data }) => data.probed && (window.probed = data.probed));
  const report = () => window === top || top.postMessage({ probed }, "*");
  const note = (list, text) => report(list.push(String(text)));
  console.log = (line) => note(probed.log, line);
  addEventListener("error", (event) => note(probed.errors, event.message));
  addEventListener("unhandledrejection", (event) => note(probed.errors, event.reason));
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof GainNode) note(probed.sources, this.constructor.name);
    if (target instanceof AudioDestinationNode) {
      const analyser = connect.call(this, this.context.createAnalyser());
      const samples = new Float32Array(analyser.fftSize);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        report((probed.loudest = Math.max(probed.loudest, ...samples)));
      }, 30);
    }
    return connect.call(this, target);
  };
}</script>`;

export function withProbe(html: string): string {
  return html.replace(/^(<!doctype html>)?/i, (doctype) => doctype + PROBE);
}

/** What the page has done since it loaded. It throws the first error that the page did not catch. */
export async function probed(driver: Driver): Promise<Probed> {
  const state = await driver.run<Probed>("probed");
  if (state.errors.length > 0) throw new Error(`Uncaught in the page: ${state.errors[0]}`);
  return state;
}
