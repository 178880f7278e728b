// System exclusive messages: General MIDI's own, and those of Roland's GS and Yamaha's XG that songs rely on.
import { OCTAVE } from "../../../../engine/devices/sound/notes.ts";
import { CENTRE, type Channel, MAX_VALUE, Master, WIDE_CENTRE, wideValue } from "./channel.ts";

const CENTS = 100;
/** GS numbers its parts from the drum channel. */
const GS_CHANNELS = [9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 15];
/** Where the values start in a universal message and in one of GS. */
const UNIVERSAL_DATA = 4;
const GS_DATA = 7;
const GS_PART = 5;
/** Tuning messages first say which channels they are for, in three bytes. */
const SCALE_DATA = 7;

/** Follows one message, given without its first byte. Says whether Mote knows it. */
export function hearExclusive(data: Buffer, master: Master, channels: readonly Channel[]): boolean {
  // The patterns are in hexadecimal. The second byte names a device, and is of no concern.
  const is = (pattern: RegExp): boolean => pattern.test(data.toString("hex", 0, GS_DATA));
  const wide = (at: number): number => wideValue(data[at + 1] ?? CENTRE, data[at] ?? 0);
  const scale = (semitones: (note: number) => number): number[] =>
    Array.from({ length: OCTAVE }, (_, note) => semitones(note) || 0);
  const gsPart = channels[GS_CHANNELS[data[GS_PART] % GS_CHANNELS.length]];
  const xgOn = is(/^43..4c00007e/);
  if (xgOn || is(/^7e..09|^41..421240007f/)) {
    Object.assign(master, new Master(), { xg: xgOn });
    for (const channel of channels) channel.reset();
  } else if (is(/^7f..0401/)) master.level = Math.min(wide(UNIVERSAL_DATA) / wideValue(MAX_VALUE, 0), 1);
  else if (is(/^7f..0403/)) master.fineTuning = wide(UNIVERSAL_DATA) / WIDE_CENTRE - 1;
  else if (is(/^7f..0404/)) master.coarseTuning = (data[UNIVERSAL_DATA + 1] ?? CENTRE) - CENTRE;
  else if (is(/^7[ef]..080[89]/)) {
    const chosen = wideValue(wideValue(data[UNIVERSAL_DATA], data[UNIVERSAL_DATA + 1]), data[UNIVERSAL_DATA + 2]);
    const tuned = is(/^......08/)
      ? scale((note) => (data[SCALE_DATA + note] - CENTRE) / CENTS)
      : scale((note) => wideValue(data[SCALE_DATA + 2 * note], data[SCALE_DATA + 2 * note + 1]) / WIDE_CENTRE - 1);
    for (const [number, channel] of channels.entries()) if (chosen & (1 << number)) channel.settings.scale = tuned;
  } else if (is(/^41..4212401.15/)) gsPart.settings.drums = data[GS_DATA] > 0;
  else if (is(/^41..4212401.4[0-9ab]/)) {
    // The address names the first note that is tuned, and a checksum and the end mark follow the values.
    const first = data[GS_DATA - 1] - CENTRE;
    const [values, old] = [data.subarray(GS_DATA, -2), gsPart.settings.scale];
    gsPart.settings.scale = scale((note) =>
      note - first in values ? (values[note - first] - CENTRE) / CENTS : old[note],
    );
  } else return is(/^7e..06/); // A request for the synth's name makes no sound.
  return true;
}
