// The table that `sound.play` takes.

import { WAVES, type Wave } from "../../../cartridge/sound/bank.ts";
import { SAMPLE_RATE } from "../../../cartridge/sound/piece.ts";
import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import { field, optional } from "../../../lua/binding/params.ts";
import type { Lua, Param } from "../../../lua/lua.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { Beep } from "../beep.ts";
import { pitchOf, semitoneOf } from "../notes.ts";
import { noteParam, seconds, within, word } from "./params.ts";

const HIGHEST_HZ = SAMPLE_RATE / 2;
/** Hz a second: the whole range of hearing within a tick. */
const FASTEST_SWEEP = TICKS_PER_SECOND * HIGHEST_HZ;

function waveNamed(text: string): Wave | undefined {
  const name = text.toUpperCase();
  return name === "SAW" || name === "SAWTOOTH" ? "SAW_TOOTH" : WAVES.find((wave) => wave === name);
}

const WAVE = optional(word("wave", "sine, square, triangle, saw, pulse, noise or drum", waveNamed), "SQUARE");
const NOTE = optional(noteParam("note"), "C5");
const FREQUENCY = within("frequency", 1, HIGHEST_HZ, 0);
const DURATION = seconds("duration", 0.1);
const ATTACK = seconds("attack", 0.003);
const DECAY = seconds("decay", 0.1);
const SUSTAIN = within("sustain", 0, 1, 1);
const RELEASE = seconds("release", 0.03);
const SWEEP = within("sweep", -FASTEST_SWEEP, FASTEST_SWEEP, 0);
const DUTY = within("duty", 0, 1, 0.25);

export const BEEP_KEYS = [WAVE, NOTE, FREQUENCY, DURATION, ATTACK, DECAY, SUSTAIN, RELEASE, SWEEP, DUTY].map(
  ({ name }) => name,
);

export function readBeep(lua: Lua, description: LuaTable): Beep {
  const read = <T>(wanted: Param<T>): T => field(lua, description, wanted);
  return {
    wave: read(WAVE),
    frequency: read(FREQUENCY) || pitchOf(semitoneOf(read(NOTE))),
    duration: read(DURATION),
    attack: read(ATTACK),
    decay: read(DECAY),
    sustain: read(SUSTAIN),
    release: read(RELEASE),
    sweep: read(SWEEP),
    dutyCycle: read(DUTY),
  };
}
