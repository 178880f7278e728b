import {
  type Bank,
  type Effect,
  HARMONIC_COUNT,
  type Instrument,
  isEmptySlot,
  newInstrument,
  sweepOf,
  type Track,
  vibratoOf,
  WAVES,
} from "../../../engine/cartridge/sound/bank.ts";
import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { semitoneOf } from "../../../engine/devices/sound/notes.ts";
import { element } from "../../dom.ts";
import { type Binding, bind, button, type Choice, panel, type Range, row, SHARE } from "./controls.ts";
import { envelope, LONGEST_STAGE_SECONDS } from "./envelope.ts";
import { keyboard } from "./keyboard.ts";
import { slotActions } from "./slots.ts";
import { type Desk, oneNote, type View } from "./view.ts";
import { waveform } from "./waveform.ts";

type Current = () => Instrument | null;

const STAGE: Range = { min: 0, max: LONGEST_STAGE_SECONDS, step: 0.001 };
const RATE: Range = { min: 0, max: 30, step: 0.1 };
const SWEEP: Range = { min: 0, max: 4000, step: 10 };
const SAMPLE_NOTE = semitoneOf("C4");
const SAMPLE_SECONDS = 0.5;
/** Three cycles of the sample note. */
const CLOSE_UP_SAMPLES = 506;
/** A new instrument that can be heard at once, which one with the file's defaults cannot. */
const AUDIBLE = { attack: 0.01, decay: 0.1, sustain: 0.7, release: 0.1 };
const WAVE_CHOICES = WAVES.map((wave): Choice => [wave, wave.toLowerCase().replace("_", "")]);

function closeUp(instrument: Instrument): Piece {
  const steady = { ...instrument, attack: 0, decay: 0, sustain: 1 };
  return { ...oneNote(steady, SAMPLE_NOTE, SAMPLE_SECONDS), length: CLOSE_UP_SAMPLES };
}

function harmonics({ controls }: Desk, current: Current): HTMLElement {
  const bars = Array.from({ length: HARMONIC_COUNT }, (_, k) => {
    const weight: Binding<number> = {
      get: () => current()?.harmonics[k] ?? 0,
      set(value) {
        const weights = current()?.harmonics ?? [];
        while (weights.length < k) weights.push(0);
        weights[k] = value;
      },
    };
    return element(
      "label",
      { className: "muted" },
      controls.rangeInput(`Harmonic ${k + 1}`, SHARE, weight),
      `${k + 1}`,
    );
  });
  return panel("Harmonics", element("div", { className: "harmonics" }, ...bars));
}

function modulations({ controls }: Desk, current: Current): HTMLElement[] {
  const part =
    <T>(of: (instrument: Instrument) => T) =>
    (): T | null => {
      const instrument = current();
      return instrument && of(instrument);
    };
  const sweep = part(sweepOf);
  const vibrato = part(vibratoOf);
  const tremolo = part((instrument) => instrument.tremolo);
  return [
    panel(
      "Sweep",
      controls.toggle("On", bind(sweep, "active")),
      controls.slider("Speed", SWEEP, bind(sweep, "sweep")),
      controls.slider("Fall or rise", SHARE, bind(sweep, "acceleration")),
    ),
    panel(
      "Vibrato",
      controls.toggle("On", bind(vibrato, "active")),
      controls.slider("Rate", RATE, bind(vibrato, "vibratoFrequency")),
      controls.slider("Depth", RATE, bind(vibrato, "depth")),
    ),
    panel(
      "Tremolo",
      controls.toggle("On (not for held notes)", bind(tremolo, "active")),
      controls.slider("Rate", RATE, bind(tremolo, "frequency")),
      controls.slider("Depth", SHARE, bind(tremolo, "depth")),
    ),
  ];
}

/** Such as "effect 0, music 2": what a change to the instrument in `slot` changes too. */
function usersOf({ musicalBars, sequences }: Bank, slot: number): string {
  const plays = ({ instrumentIndex, beats }: Effect | Track): boolean =>
    instrumentIndex === slot && !beats.every(isEmptySlot);
  return [
    ...musicalBars.flatMap((effect, index) => (plays(effect) ? `effect ${index}` : [])),
    ...sequences.flatMap(({ tracks }, index) => (tracks.some(plays) ? `music ${index}` : [])),
  ].join(", ");
}

export function instrumentsView(desk: Desk): View {
  const { session, controls, transport } = desk;
  const current: Current = () => session.bank.instruments[session.selection.instrument];
  const pieceBy = (make: (instrument: Instrument) => Piece) => (): Piece | undefined => {
    const instrument = current();
    return instrument ? make(instrument) : undefined;
  };
  const piece = pieceBy((instrument) => oneNote(instrument, SAMPLE_NOTE, SAMPLE_SECONDS));
  const pulse: Current = () => (current()?.wave === "PULSE" ? current() : null);
  const stages = [
    controls.slider("Attack", STAGE, bind(current, "attack")),
    controls.slider("Decay", STAGE, bind(current, "decay")),
    controls.slider("Sustain", SHARE, bind(current, "sustain")),
    controls.slider("Release", STAGE, bind(current, "release")),
  ];
  const users = (): string => usersOf(session.bank, session.selection.instrument);
  const playedBy = element("span", { className: "muted played-by" });
  const settings = element(
    "div",
    { className: "column grow" },
    row(
      controls.text("Name", bind(current, "name")),
      controls.choice("Wave", () => WAVE_CHOICES, bind(current, "wave")),
      controls.slider("Pulse width", SHARE, bind(pulse, "dutyCycle")),
      playedBy,
    ),
    element(
      "div",
      { className: "instrument" },
      panel("Envelope", envelope(session, current), element("div", { className: "stages" }, ...stages)),
      harmonics(desk, current),
      ...modulations(desk, current),
      panel("A note", waveform(session, "A whole note", piece)),
      panel("Its wave", waveform(session, "Three cycles of the wave", pieceBy(closeUp), 1)),
    ),
    keyboard(desk),
  );
  const create = (): unknown =>
    session.edit(({ instruments }) => {
      const plain = newInstrument(session.selection.instrument);
      instruments[plain.index] = { ...plain, ...AUDIBLE, harmonics: plain.harmonics.with(0, 1) };
    });
  const empty = row("This slot is empty.", button("Make an instrument here", create));
  session.watch(() => {
    const instrument = current();
    settings.hidden = !instrument;
    empty.hidden = !!instrument;
    playedBy.textContent = users() && `Played by ${users()}`;
    if (instrument && session.selection.tab === "Instruments")
      transport.follow(session.selection.instrument, instrument);
  });
  return {
    ...slotActions<Instrument | null>(desk, {
      chooses: "instrument",
      list: (bank) => bank.instruments,
      isFree: (instrument) => !instrument,
      blank: () => null,
      grows: false,
      needed: () => (users() ? `This instrument is played by ${users()}, so it cannot be cleared.` : undefined),
    }),
    names: () => session.bank.instruments.map((instrument) => (instrument ? (instrument.name ?? "") : "·")),
    piece,
    loops: false,
    content: element("div", { className: "column grow" }, empty, settings),
  };
}
