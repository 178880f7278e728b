import { Recorder } from "../../engine/replay/recorder.ts";
import type { DevPage } from "./page.ts";

/** Records every run from its start, and adds the key that saves the run so far. */
export function addRecording(page: DevPage): void {
  let recorder: Recorder | undefined;
  page.beforeStart.push((host) => {
    recorder = new Recorder(host.storage);
    host.storage = recorder;
    host.recorder = recorder;
  });
  page.toolbar.add({
    label: "Recording",
    shortcut: "Ctrl+E",
    run: () =>
      recorder && page.player && page.save("recording", JSON.stringify(recorder.recording(page.player.console))),
  });
}
