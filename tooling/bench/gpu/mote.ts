// Mote's whole frame: the tick, the drawing, and handing the picture to the GPU as the player does.
import { decodeCartridge } from "../../../engine/cartridge/decode.ts";
import { GlPresenter } from "../../../runtime-web/display/gl-presenter.ts";
import { NO_EFFECTS } from "../../../runtime-web/display/presenter.ts";
import { createRenderer } from "../../../runtime-web/display/renderer.ts";
import { benchConsole } from "../console.ts";
import type { Timing } from "../measure.ts";
import { SCREEN, timeFrames } from "./scenes.ts";

export async function time(cartridge: Uint8Array): Promise<Timing> {
  const renderer = await createRenderer(Object.assign(document.createElement("canvas"), SCREEN));
  if (!renderer) throw new Error("This browser has no WebGL 2.");
  const presenter = new GlPresenter(renderer, SCREEN);
  const game = benchConsole(decodeCartridge(cartridge));
  return timeFrames(renderer.gl, () => {
    game.tick();
    game.draw(1);
    const { shown, display } = game.graphics;
    presenter.present({ screen: shown, palette: display.colors, effects: NO_EFFECTS }, SCREEN);
  });
}
