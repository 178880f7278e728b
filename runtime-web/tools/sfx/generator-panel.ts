import {
  isEmptySlot,
  LOOP_BEATS,
  type MusicConfiguration,
  newTrack,
  type Sequence,
} from "../../../engine/cartridge/sound/bank.ts";
import {
  DEFAULT_CONFIGURATION,
  DRUM_PATTERNS,
  generateMusic,
  LEAD_STYLES,
  PROGRESSIONS,
  ROLES,
  SCALES,
} from "../../../engine/devices/sound/generator.ts";
import { SHARP_NAMES } from "../../../engine/devices/sound/notes.ts";
import { type Binding, button, type Choice, panel, row } from "./controls.ts";
import type { Desk } from "./view.ts";

const SEEDS = 100_000;

/** What Generate would compose from: the settings last chosen, with the tempo, instruments and volumes on show. */
function nextConfiguration(sequence: Sequence): MusicConfiguration {
  if (sequence.configuration) return sequence.configuration;
  const next = { ...DEFAULT_CONFIGURATION, ...sequence.nextConfiguration, bpm: sequence.tempo };
  for (const [index, role] of ROLES.entries()) {
    const blank = newTrack(index);
    const { instrumentIndex, volume, beats } = sequence.tracks[index] ?? blank;
    // A track that nobody has touched gets what suits its role, such as the drum kit.
    const hasNotes = !beats.every(isEmptySlot);
    if (hasNotes || instrumentIndex !== blank.instrumentIndex) next[`${role}Instrument`] = instrumentIndex;
    if (hasNotes || volume !== blank.volume) next[`${role}Volume`] = volume;
  }
  return next;
}

/** A setting of the generator. Changing it composes a generated sequence again, and is kept for any other. */
export function setting<K extends keyof MusicConfiguration>(
  current: () => Sequence | undefined,
  key: K,
): Binding<MusicConfiguration[K]> {
  return {
    get() {
      const sequence = current();
      return sequence && nextConfiguration(sequence)[key];
    },
    set(value) {
      const sequence = current();
      if (!sequence) return;
      const changed = { ...nextConfiguration(sequence), [key]: value };
      if (sequence.configuration) generateMusic(sequence, changed);
      else sequence.nextConfiguration = changed;
    },
  };
}

export function generatorPanel(
  { session, controls }: Desk,
  current: () => Sequence | undefined,
  composed: () => void,
): HTMLElement {
  type Named = "root" | "scaleName" | "progressionName" | "leadStyle" | "drumPattern";
  const choice = (label: string, key: Named, names: Iterable<string>): HTMLElement => {
    const choices = [...names].map((name): Choice => [name, name]);
    return controls.choice(label, () => choices, setting(current, key));
  };
  const seed = setting(current, "seed");
  const settings = row(
    choice("Root", "root", SHARP_NAMES),
    choice("Scale", "scaleName", SCALES.keys()),
    choice("Chords", "progressionName", PROGRESSIONS.keys()),
    choice("Lead", "leadStyle", LEAD_STYLES.keys()),
    choice("Drums", "drumPattern", DRUM_PATTERNS.keys()),
  );
  const seedField = controls.number(
    "Seed",
    { min: 0, max: Number.MAX_SAFE_INTEGER, step: 1 },
    { get: () => Number(seed.get()), set: seed.set },
  );
  settings.append(seedField);
  const compose = button(
    "",
    () => {
      const sequence = current();
      if (!sequence) return;
      session.edit(() => {
        const configuration = { ...nextConfiguration(sequence), seed: Math.floor(Math.random() * SEEDS) };
        if (!sequence.configuration) sequence.mote ??= { beats: LOOP_BEATS };
        delete sequence.nextConfiguration;
        generateMusic(sequence, configuration);
      });
      composed();
    },
    "Composes all four tracks, in place of their notes",
  );
  session.watch(() => {
    const generated = !!current()?.configuration;
    compose.textContent = generated ? "Another melody" : "Generate";
    seedField.hidden = !generated;
  });
  return panel("Generator", row(compose, settings));
}
