// The keys that save what the game shows into its folder.
import { type Picture, takePicture } from "../../../engine/capture/picture.ts";
import { encodePng } from "../../../engine/capture/png.ts";
import { Film } from "./film.ts";
import gifWorker from "./gif-worker.ts?script";
import type { DevPage } from "./page.ts";

function encodeGif(pictures: Picture[]): Promise<Uint8Array> {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(gifWorker)}`);
  return new Promise<Uint8Array>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(`The GIF could not be made: ${message}`));
    worker.postMessage(pictures);
  }).finally(() => worker.terminate());
}

export function addCaptures(page: DevPage): void {
  const film = new Film();
  page.afterTick.push((game) => film.add(game.ticks, game.graphics));
  page.toolbar.add({
    label: "Screenshot",
    shortcut: "Ctrl+S",
    run: () => page.player && page.save("screenshot", encodePng(takePicture(page.player.console.graphics))),
  });
  page.toolbar.add({
    label: "GIF",
    shortcut: "Ctrl+R",
    run: () => {
      const pictures = film.upTo(page.player?.console.ticks ?? 0);
      if (pictures.length === 0) return page.toolbar.say("There is nothing to film yet: play on first.");
      page.toolbar.say("Making a GIF…");
      page.save("video", encodeGif(pictures));
    },
  });
}
