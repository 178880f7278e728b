import type { MusicConfiguration, Sequence } from "../../../engine/cartridge/sound/bank.ts";
import {
  DEFAULT_CONFIGURATION,
  DRUM_PATTERNS,
  generateMusic,
  LEAD_STYLES,
  PROGRESSIONS,
  SCALES,
} from "../../../engine/devices/sound/generator.ts";
import { SHARP_NAMES } from "../../../engine/devices/sound/notes.ts";
import { element } from "../../dom.ts";
import { type Binding, button, type Choice, panel, row } from "./controls.ts";
import type { Desk } from "./view.ts";

const SEEDS = 100_000;

/** A setting of the generator. Changing it composes the sequence again. */
export function setting<K extends keyof MusicConfiguration>(
  current: () => Sequence | undefined,
  key: K,
): Binding<MusicConfiguration[K]> {
  return {
    get: () => current()?.configuration?.[key],
    set(value) {
      const sequence = current();
      if (sequence?.configuration) generateMusic(sequence, { ...sequence.configuration, [key]: value });
    },
  };
}

export function generatorPanel({ session, controls }: Desk, current: () => Sequence | undefined): HTMLElement {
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
    controls.number(
      "Seed",
      { min: 0, max: Number.MAX_SAFE_INTEGER, step: 1 },
      { get: () => Number(seed.get()), set: seed.set },
    ),
  );
  const compose = button("", () => {
    const sequence = current();
    if (!sequence) return;
    const fresh = { ...DEFAULT_CONFIGURATION, bpm: sequence.tempo };
    const configuration = { ...(sequence.configuration ?? fresh), seed: Math.floor(Math.random() * SEEDS) };
    session.edit(() => generateMusic(sequence, configuration));
    // Brings the new notes into view.
    session.select({});
  });
  const hint = element("span", { className: "muted" }, "Composes all four tracks, in place of their notes.");
  session.watch(() => {
    const generated = !!current()?.configuration;
    compose.textContent = generated ? "Another melody" : "Generate";
    settings.hidden = !generated;
    hint.hidden = generated;
  });
  return panel("Generator", row(compose, hint, settings));
}
