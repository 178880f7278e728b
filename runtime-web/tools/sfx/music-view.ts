// A generated sequence is saved as its settings alone. So its tempo, instruments and volumes are changed through those
// settings, and the first note that is edited by hand turns it into an ordinary sequence.
import {
  DEFAULT_TEMPO,
  isEmptySequence,
  isSame,
  LOOP_BEATS,
  newSequence,
  newTrack,
  type Sequence,
  TRACK_SLOTS,
  type Track,
} from "../../../engine/cartridge/sound/bank.ts";
import { compileSequence } from "../../../engine/devices/sound/compile.ts";
import { generateMusic, ROLES } from "../../../engine/devices/sound/generator.ts";
import { element } from "../../dom.ts";
import { type Binding, bind, button, row, SHARE, TEMPO } from "./controls.ts";
import { generatorPanel, setting } from "./generator-panel.ts";
import { notesOfTrack, slotsOfNotes } from "./roll/notes.ts";
import { Roll } from "./roll/roll.ts";
import { slotActions } from "./slots.ts";
import type { Desk, View } from "./view.ts";

type Current = () => Sequence | undefined;
type NumberSetting = "bpm" | `${(typeof ROLES)[number]}${"Instrument" | "Volume"}`;

/** A value that a generated sequence keeps among its settings, under `key`, and any other in `written`. */
function either(current: Current, key: NumberSetting, written: Binding<number>): Binding<number> {
  return { get: written.get, set: (value) => (current()?.configuration ? setting(current, key) : written).set(value) };
}

/** Music is Mote's own from its first note. Only what a file already holds sounds as in Tiny. */
function moteOf(sequence: Sequence): Sequence["mote"] {
  return sequence.mote ?? (isEmptySequence(sequence) ? { beats: LOOP_BEATS } : undefined);
}

function loopControls({ controls }: Desk, current: Current): HTMLElement[] {
  const get = (): number | undefined => {
    const sequence = current();
    return sequence && moteOf(sequence)?.beats;
  };
  const set = (beats: number | undefined): void => {
    const sequence = current();
    if (!sequence) return;
    sequence.mote = beats === undefined ? undefined : { beats };
    if (sequence.configuration) generateMusic(sequence, sequence.configuration);
  };
  const asInTiny = controls.toggle("Sound as in Tiny", {
    get: () => (isEmptySequence(current() ?? newSequence(0)) ? undefined : get() === undefined),
    set: (checked) => set(checked ? undefined : LOOP_BEATS),
  });
  asInTiny.title =
    "Tiny makes all tracks equally loud, loops once the last note has died away, and generates only kicks";
  return [controls.number("Beats", { min: 1, max: TRACK_SLOTS, step: 1 }, { get, set }), asInTiny];
}

function trackStrip({ session, controls }: Desk, current: Current, index: number): HTMLElement {
  const role = ROLES[index];
  const track = (): Track | undefined => current()?.tracks[index];
  const choose = button(`${index} ${role}`, () => {
    const tracks = current()?.tracks;
    session.edit(() => {
      while (tracks && tracks.length <= index) tracks.push(newTrack(tracks.length));
    });
    session.select({ track: index });
  });
  session.watch(() => {
    choose.ariaPressed = `${session.selection.track === index}`;
  });
  return element(
    "section",
    { className: "panel column", ariaLabel: `Track ${index}` },
    row(choose, element("span", { className: "grow" }), controls.toggle("Mute", bind(track, "mute"))),
    controls.instrument("Instrument", either(current, `${role}Instrument`, bind(track, "instrumentIndex"))),
    controls.slider("Volume", SHARE, either(current, `${role}Volume`, bind(track, "volume"))),
  );
}

function trackRoll(desk: Desk, current: Current): Roll {
  const { session } = desk;
  const track = (): Track | undefined => current()?.tracks[session.selection.track];
  const notesOf = (each: Track | undefined): Track["beats"] => (each ? notesOfTrack(each) : []);
  const slots = (): number => track()?.beats.length ?? TRACK_SLOTS;
  return new Roll(desk, {
    kind: "track",
    notes: () => notesOf(track()),
    setNotes(notes) {
      const sequence = current();
      if (!sequence || isSame(notes, notesOf(track()))) return;
      sequence.mote = moteOf(sequence);
      sequence.nextConfiguration = sequence.configuration ?? sequence.nextConfiguration;
      sequence.configuration = null;
      bind(track, "beats").set(slotsOfNotes(notes, slots()));
    },
    others: () => current()?.tracks.flatMap((each) => (each === track() ? [] : notesOf(each))) ?? [],
    instrument: () => session.bank.instruments[track()?.instrumentIndex ?? -1],
    beats: () => moteOf(current() ?? newSequence(0))?.beats ?? slots(),
    step: () => 1,
    tempo: () => current()?.tempo ?? DEFAULT_TEMPO,
  });
}

function nameOf(sequence: Sequence): string {
  return sequence.name ?? (isEmptySequence(sequence) ? "·" : "untitled");
}

export function musicView(desk: Desk): View {
  const { session, controls } = desk;
  const current: Current = () => session.bank.sequences[session.selection.sequence];
  const roll = trackRoll(desk, current);
  const call = element("code", { className: "muted" });
  const content = element(
    "div",
    { className: "column grow" },
    row(
      controls.text("Name", bind(current, "name")),
      controls.number("Tempo", TEMPO, either(current, "bpm", bind(current, "tempo"))),
      ...loopControls(desk, current),
      element("span", { className: "grow" }),
      call,
    ),
    generatorPanel(desk, current, () => roll.showAfresh()),
    element("div", { className: "tracks" }, ...ROLES.map((_, index) => trackStrip(desk, current, index))),
    roll.view,
  );
  session.watch(() => {
    call.textContent = `sound.music(${session.selection.sequence}, true)`;
    content.hidden = !current();
  });
  return {
    ...slotActions(desk, {
      chooses: "sequence",
      list: (bank) => bank.sequences,
      isFree: (sequence) => sequence.name === null && isEmptySequence(sequence),
      blank: newSequence,
      grows: true,
    }),
    names: () => session.bank.sequences.map(nameOf),
    piece() {
      const sequence = current();
      return sequence && compileSequence(session.bank, sequence);
    },
    loops: true,
    content,
  };
}
