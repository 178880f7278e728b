import * as saved from "../../lua/schema.ts";
import type { LuaTable } from "../../lua/values.ts";
import type { Tickets } from "../camera/tickets.ts";
import type { Context, Device } from "../device.ts";
import { playbackHandles } from "./api/handle.ts";
import { notesLibrary } from "./api/notes.ts";
import { sfxLibrary } from "./api/sfx/sfx.ts";
import { soundLibrary } from "./api/sound.ts";
import { Jukebox } from "./jukebox.ts";
import type { SoundOutput } from "./output.ts";
import { jukeboxSchema, playbackSchema, SLOT, STUDIO } from "./state.ts";
import { Studio } from "./studio.ts";

/** Without an output the game runs the same, unheard. */
export function soundDevice(context: Context, output?: SoundOutput, tickets?: Tickets): Device {
  const jukebox = new Jukebox(context, output, tickets);
  const studio = new Studio(context, jukebox, output);
  const playback = playbackSchema(context);
  const playbacks = playbackHandles(context.lua, jukebox, playback);
  const instrumentHandles = new Map<number, LuaTable>();
  return {
    libraries: [
      soundLibrary(context, studio, playbacks),
      sfxLibrary(context, studio, playbacks, instrumentHandles),
      notesLibrary,
    ],
    state: {
      jukebox: [jukebox, jukeboxSchema(playback)],
      studio: [studio, STUDIO],
      instruments: [instrumentHandles, saved.map(SLOT, saved.lua("table"))],
    },
    resumeOutput: () => jukebox.resume(studio.bank.instruments),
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
