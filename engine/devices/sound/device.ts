import type { Context, Device } from "../device.ts";
import { playbackHandles } from "./api/handle.ts";
import { notesLibrary } from "./api/notes.ts";
import { sfxLibrary } from "./api/sfx/sfx.ts";
import { soundLibrary } from "./api/sound.ts";
import { Jukebox } from "./jukebox.ts";
import type { SoundOutput } from "./output.ts";
import { Studio } from "./studio.ts";

/** Without an output the game runs the same, unheard. */
export function soundDevice(context: Context, output?: SoundOutput): Device {
  const jukebox = new Jukebox(context, output);
  const studio = new Studio(context, jukebox, output);
  const playbacks = playbackHandles(context.lua, jukebox);
  return {
    libraries: [soundLibrary(context, studio, playbacks), sfxLibrary(context.lua, studio, playbacks), notesLibrary()],
    beginTick: () => jukebox.beginTick(),
    startScript(cause) {
      jukebox.beginTickEarly();
      if (cause === "reload") jukebox.silence();
    },
    reload(previous) {
      if (previous.sound === context.cartridge.sound) return;
      studio.reload(previous.sound.bank);
      jukebox.followCartridge();
    },
  };
}
