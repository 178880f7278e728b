// The music generator. A sequence with a configuration stores no notes and is rebuilt at each load, so every draw of
// chance here, and its order, is part of the file format.

import {
  DEFAULT_TEMPO,
  type MusicConfiguration,
  newTrack,
  type Sequence,
  TRACK_COUNT,
} from "../../cartridge/sound/bank.ts";
import { Xorwow } from "../../math/xorwow.ts";
import { clearTrack } from "./editing.ts";
import { noteName, OCTAVE, SHARP_NAMES, semitoneOf } from "./notes.ts";

export const SCALES = new Map([
  ["Major", [0, 2, 4, 5, 7, 9, 11]],
  ["Minor", [0, 2, 3, 5, 7, 8, 10]],
  ["Penta Maj", [0, 2, 4, 7, 9]],
  ["Penta Min", [0, 3, 5, 7, 10]],
  ["Dorian", [0, 2, 3, 5, 7, 9, 10]],
  ["Mixolydian", [0, 2, 4, 5, 7, 9, 10]],
]);
/** The degree of the scale that each bar's chord stands on. */
export const PROGRESSIONS = new Map([
  ["Classic", [0, 4, 5, 3]],
  ["Melancholy", [5, 3, 0, 4]],
  ["Dreamy", [0, 3, 5, 4]],
  ["Tense", [0, 6, 5, 4]],
  ["Upbeat", [0, 3, 4, 3]],
  ["Cycle", [1, 4, 0, 3]],
]);
export const DRUM_PATTERNS = new Map([
  ["Rock", "KHSHKHSH"],
  ["Dance", "KHKHKHKH"],
  ["Halftime", "K.H.S.H."],
  ["Funky", "KHSKHSKH"],
  ["March", "KSKSKSKS"],
  ["Sparse", "K.H.S.H."],
]);
/** In Tiny, Sparse is the same as Halftime. */
const MOTE_DRUM_PATTERNS = new Map([...DRUM_PATTERNS, ["Sparse", "K...S..H"]]);
/** The steps along the scale that the lead picks from. Random has none: it leaps. */
export const LEAD_STYLES = new Map([
  ["Stepwise", [-1, 0, 1]],
  ["Arpeggiated", [1, 2]],
  ["Bouncy", [-2, -1, 1, 2, 3]],
  ["Sparse", [-1, 0, 1]],
  ["Random", []],
]);

export const DEFAULT_CONFIGURATION: Readonly<MusicConfiguration> = {
  root: "C",
  scaleName: "Major",
  progressionName: "Classic",
  leadStyle: "Stepwise",
  drumPattern: "Rock",
  chordInstrument: 0,
  bassInstrument: 1,
  leadInstrument: 2,
  drumInstrument: 3,
  chordVolume: 0.3,
  bassVolume: 0.4,
  leadVolume: 0.25,
  drumVolume: 0.35,
  bpm: DEFAULT_TEMPO,
  seed: 42,
};

/** What each track plays, which is also how the configuration's keys begin. */
export const ROLES = ["chord", "bass", "lead", "drum"] as const;

const BAR = 8;
const BEATS = 4 * BAR;
/** From this beat on, the lead walks back to the root. */
const HOMEWARD = BEATS - 4;
const LAST = BEATS - 1;
/** How often the lead rests where it could play, in the two styles that do. */
const RANDOM_RESTS = 0.25;
const SPARSE_RESTS = 0.3;
/** Degrees of the scale above a chord's root. */
const THIRD = 2;
const FIFTH = 4;
const NOTES_IN_CHORD = 3;

type Stroke = readonly [semitonesFromC0: number, volume: number];

interface DrumKit {
  patterns: Map<string, string>;
  strokes: Record<string, Stroke>;
}

/** All three are Cs, so a DRUM instrument plays a kick for each. Tiny's music sounds that way. */
const TINY_KIT: DrumKit = {
  patterns: DRUM_PATTERNS,
  strokes: { K: [2 * OCTAVE, 0.7], S: [4 * OCTAVE, 0.6], H: [6 * OCTAVE, 0.35] },
};
/** The letter chooses a DRUM instrument's drum. In one octave, all three are in sight on the piano roll. */
const MOTE_KIT: DrumKit = {
  patterns: MOTE_DRUM_PATTERNS,
  strokes: { K: [semitoneOf("C4"), 1], S: [semitoneOf("D4"), 1], H: [semitoneOf("E4"), 0.6] },
};

/** An unknown name means the default, which comes first. */
function chosen<T>(choices: Map<string, T>, name: string): T {
  return choices.get(name) ?? [...choices.values()][0];
}

/** Gives each track's stroke at a beat; its octaves and volumes are Tiny's. Ask for the beats in order. */
class Composer {
  private readonly root: number;
  private readonly scale: number[];
  private readonly random: Xorwow;
  private position: number;

  constructor(
    private readonly configuration: MusicConfiguration,
    private readonly kit: DrumKit,
  ) {
    this.root = Math.max((SHARP_NAMES as readonly string[]).indexOf(configuration.root), 0);
    this.scale = chosen(SCALES, configuration.scaleName);
    this.random = new Xorwow(BigInt(configuration.seed));
    this.position = this.random.below(this.scale.length);
  }

  chord(beat: number): Stroke {
    const step = (beat % BAR) % NOTES_IN_CHORD;
    const degree = this.chordDegree(beat);
    const tone = this.semitone(degree + THIRD * step);
    const raised = step !== 0 && tone <= this.semitone(degree);
    return [(raised ? 4 : 3) * OCTAVE + tone, Math.min(0.5, (BEATS - beat) / 6)];
  }

  bass(beat: number): Stroke | undefined {
    const degree = this.chordDegree(beat);
    if (beat % 4 === 0) return [2 * OCTAVE + this.semitone(degree), beat === HOMEWARD ? 0.49 : 0.7];
    if (beat % 4 === 2) return [2 * OCTAVE + this.semitone(degree + FIFTH), beat > HOMEWARD ? 0.2 : 0.5];
    return undefined;
  }

  lead(beat: number): Stroke | undefined {
    const position = this.nextPosition(beat);
    if (position === undefined) return undefined;
    this.position = (position + this.scale.length) % this.scale.length;
    const volume = 0.4 + 0.2 * this.random.unit();
    return [4 * OCTAVE + this.semitone(this.position), beat === LAST ? volume / 2 : volume];
  }

  drum(beat: number): Stroke | undefined {
    const { patterns, strokes } = this.kit;
    return strokes[chosen(patterns, this.configuration.drumPattern)[beat % BAR]];
  }

  /** Where on the scale the lead goes at this beat, if it plays. */
  private nextPosition(beat: number): number | undefined {
    const { random, position } = this;
    const style = this.configuration.leadStyle;
    const steps = LEAD_STYLES.get(style);
    const size = this.scale.length;
    if (!steps || (style === "Sparse" && beat % 2 === 1)) return undefined;
    if (beat >= HOMEWARD) return position === 0 ? 0 : position + (position <= size / 2 ? -1 : 1);
    if (style === "Random") return random.unit() > RANDOM_RESTS ? random.below(size) : undefined;
    if (style === "Sparse" && random.unit() <= SPARSE_RESTS) return undefined;
    return position + steps[random.below(steps.length)];
  }

  private chordDegree(beat: number): number {
    return chosen(PROGRESSIONS, this.configuration.progressionName)[Math.floor(beat / BAR)];
  }

  private semitone(degree: number): number {
    return this.root + this.scale[degree % this.scale.length];
  }
}

/** Replaces a sequence's tempo, notes, instruments and volumes, and stores the configuration in it. */
export function generateMusic(sequence: Sequence, configuration: MusicConfiguration): void {
  const { tracks } = sequence;
  const composer = new Composer(configuration, sequence.mote ? MOTE_KIT : TINY_KIT);
  while (tracks.length < TRACK_COUNT) tracks.push(newTrack(tracks.length));
  tracks.forEach(clearTrack);
  for (const [index, role] of ROLES.entries()) {
    const track = tracks[index];
    track.instrumentIndex = configuration[`${role}Instrument`];
    track.volume = configuration[`${role}Volume`];
    for (let beat = 0; beat < BEATS; beat++) {
      const stroke = composer[role](beat);
      if (stroke) track.beats[beat] = { note: noteName(stroke[0]), beat, duration: 1, volume: stroke[1] };
    }
  }
  sequence.tempo = configuration.bpm;
  sequence.configuration = configuration;
}
