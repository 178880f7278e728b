import { newInstrument } from "../../../../cartridge/sound/bank.ts";
import { native } from "../../../../lua/binding/declare.ts";
import type { HandleType } from "../../../../lua/binding/handles.ts";
import { readIndexOrName } from "../../../../lua/binding/index-or-name.ts";
import { flag, int, param } from "../../../../lua/binding/params.ts";
import type { Library } from "../../../../lua/lua.ts";
import { fromLuaString } from "../../../../lua/strings.ts";
import type { LuaTable } from "../../../../lua/values.ts";
import type { Context } from "../../../device.ts";
import type { Playback } from "../../jukebox.ts";
import type { Studio } from "../../studio.ts";
import { noValue } from "../params.ts";
import { effectHandles } from "./effect.ts";
import { instrumentHandles } from "./instrument.ts";
import { sequenceHandles } from "./sequence.ts";
import { trackHandles } from "./track.ts";

/** `wrapped` holds the handle of each slot's instrument, since Tiny gives the same one each time. */
export function sfxLibrary(
  context: Context,
  studio: Studio,
  playbacks: HandleType<Playback>,
  wrapped: Map<number, LuaTable>,
): Library {
  const { lua } = context;
  const [instruments, ...modulations] = instrumentHandles(lua, studio);
  const effects = effectHandles(lua, studio, playbacks);
  const tracks = trackHandles(lua, studio);
  const sequences = sequenceHandles(context, studio, playbacks, tracks);
  const slotParam = param("instrument", "integer|string", (value) => {
    const which = readIndexOrName("instrument", value, lua);
    if (typeof which === "number") return which;
    const name = fromLuaString(which);
    return studio.bank.instruments.findIndex((each) => each?.name === name);
  });
  return {
    name: "sfx",
    doc: "Edits the sound file from Lua. `sound.sfx` and `sound.music` go on playing the file as it was loaded.",
    handles: [instruments, ...modulations, effects, sequences, tracks],
    members: [
      native({
        name: "instrument",
        doc: "An instrument, by its index from 0 to 15 or by its name. With `create`, an empty slot is filled first.",
        params: [slotParam, flag("create")],
        returns: "Instrument?",
        example: "sfx.instrument('lead').release = 0.5",
        run(slot, create) {
          if (create && studio.bank.instruments[slot] === null) studio.put("instruments", slot, newInstrument(slot));
          if (!studio.bank.instruments[slot]) return undefined;
          const handle = wrapped.get(slot) ?? instruments.wrap(slot);
          // What one screen's frames have asked for is no part of the run.
          if (context.phase !== "frame") wrapped.set(slot, handle);
          return handle;
        },
      }),
      native({
        name: "sfx",
        doc: "An effect, from 0.",
        params: [int("index")],
        returns: "Effect?",
        example: "console.log(#sfx.sfx(0).notes)",
        run: (index) => studio.bank.musicalBars[index] && effects.wrap(index),
      }),
      native({
        name: "sequence",
        doc: "A sequence, from 0.",
        params: [int("index")],
        returns: "Sequence?",
        example: "sfx.sequence(0).tempo = 140",
        run: (index) => studio.bank.sequences[index] && sequences.wrap({ index, played: undefined }),
      }),
      native({
        name: "save",
        doc: "Under `mote run`, writes the edits to the game's sound file. Elsewhere it does nothing.",
        params: [],
        example: "sfx.save()",
        run() {
          studio.files?.saveBank(studio.bank);
          return noValue(lua);
        },
      }),
    ],
  };
}
