// Encodes off the game's thread: eight seconds of pictures would stall it for about one.
import { GifWriter } from "../../../engine/capture/gif.ts";
import type { Picture } from "../../../engine/capture/picture.ts";

self.onmessage = ({ data: pictures }: MessageEvent<Picture[]>): void => {
  const writer = new GifWriter();
  for (const picture of pictures) writer.add(picture);
  postMessage(writer.finish());
};
