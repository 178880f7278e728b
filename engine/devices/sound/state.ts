// The sound device's part of a saved state. Nothing of the synth is in it, since the game never hears back from that.
import { INSTRUMENT_SLOTS } from "../../cartridge/sound/bank.ts";
import * as saved from "../../lua/schema.ts";
import type { Context } from "../device.ts";
import { isTooLong } from "./compile.ts";
import { type Jukebox, MAX_PITCH, MAX_SOUNDS, MAX_VOLUME, PLAIN, type Playback, type Voices } from "./jukebox.ts";
import { SEMITONES } from "./notes.ts";
import { isBank, isSource } from "./shapes.ts";
import { pieceOf, type Source } from "./source.ts";
import type { Studio } from "./studio.ts";

/** A value that is replaced but never changed. */
export function asJson<T>(fits: (value: unknown) => value is T): saved.Schema {
  return saved.converted<T, string>(saved.text, JSON.stringify, (json) => {
    const value: unknown = JSON.parse(json);
    if (!fits(value)) throw new TypeError("The JSON is not of the right shape.");
    return value;
  });
}

export const SOURCE = saved.optional(asJson(isSource));
export const SLOT = saved.integer(0, INSTRUMENT_SLOTS - 1);
export const NOTE_NAME = saved.choice([...SEMITONES.keys()]);

function isPlayable({ piece, volume, askedVolume, pitch, pan, askedPan, fade, position }: Playback): boolean {
  const ranges = [
    [volume, askedVolume].every((each) => each >= 0 && each <= MAX_VOLUME),
    [pan, askedPan].every((each) => Math.abs(each) <= 1),
    pitch >= 1 / MAX_PITCH && pitch <= MAX_PITCH,
  ];
  return (
    ranges.every(Boolean) && fade >= 0 && position >= 0 && Number.isFinite(position) && !(piece && isTooLong(piece))
  );
}

/** Make it once for a console: a sound is reached both from the jukebox and from its handle. */
export function playbackSchema(context: Context): saved.Schema {
  const perhaps = saved.optional(saved.number);
  const make = ({ source }: { source: Source | undefined }): Playback => {
    const piece = pieceOf(source, context.cartridge.sound);
    return { ...PLAIN, id: 0, source, piece, askedVolume: 1, askedPan: 0, position: 0, stopsIn: undefined };
  };
  return saved.fields<Playback>(
    {
      id: saved.integer(),
      source: SOURCE,
      piece: saved.fixed,
      loop: saved.flag,
      loopStart: perhaps,
      loopEnd: perhaps,
      music: saved.flag,
      askedVolume: saved.number,
      askedPan: saved.number,
      volume: saved.view(saved.number),
      pitch: saved.number,
      pan: saved.view(saved.number),
      fade: saved.number,
      position: saved.number,
      stopsIn: perhaps,
    },
    { needs: ["source"], make, check: isPlayable },
  );
}

export function jukeboxSchema(playback: saved.Schema): saved.Schema {
  const voices = saved.fields<Voices>(
    { active: saved.set(playback), started: saved.integer(0) },
    { check: ({ active }) => active.size <= MAX_SOUNDS },
  );
  return saved.fields<Jukebox>({
    ofTicks: voices,
    ofFrames: saved.view(voices),
    held: saved.view(saved.map(NOTE_NAME, SLOT)),
    heldSlots: saved.cache,
    begunEarly: saved.flag,
    live: saved.cache,
    context: saved.fixed,
    output: saved.fixed,
    tickets: saved.fixed,
  });
}

export const STUDIO = saved.fields<Studio>({
  edited: saved.optional(asJson(isBank)),
  stock: saved.cache,
  bank: saved.cache,
  files: saved.cache,
  jukebox: saved.fixed,
  context: saved.fixed,
  output: saved.fixed,
});
