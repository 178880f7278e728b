// A generated sequence is saved as its settings alone. So its tempo, instruments and volumes are changed through those
// settings, and the first note that is edited by hand turns it into an ordinary sequence.
import {
  DEFAULT_TEMPO,
  isEmptySequence,
  isSame,
  newSequence,
  newTrack,
  type Sequence,
  TRACK_SLOTS,
  type Track,
} from "../../../engine/cartridge/sound/bank.ts";
import { compileSequence } from "../../../engine/devices/sound/compile.ts";
import { ROLES } from "../../../engine/devices/sound/generator.ts";
import { element } from "../../dom.ts";
import { type Binding, bind, button, row, SHARE, TEMPO } from "./controls.ts";
import { generatorPanel, setting } from "./generator-panel.ts";
import { notesOfTrack, slotsOfNotes } from "./roll/notes.ts";
import { Roll } from "./roll/roll.ts";
import { slotActions } from "./slots.ts";
import type { Desk, View } from "./view.ts";

type Current = () => Sequence | undefined;

function either(generated: Binding<number>, written: Binding<number>): Binding<number> {
  return { get: written.get, set: (value) => (generated.get() === undefined ? written : generated).set(value) };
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
    controls.instrument("Instrument", either(setting(current, `${role}Instrument`), bind(track, "instrumentIndex"))),
    controls.slider("Volume", SHARE, either(setting(current, `${role}Volume`), bind(track, "volume"))),
  );
}

function trackRoll(desk: Desk, current: Current): Roll {
  const { session } = desk;
  const track = (): Track | undefined => current()?.tracks[session.selection.track];
  const notesOf = (each: Track | undefined): Track["beats"] => (each ? notesOfTrack(each) : []);
  const beats = (): number => track()?.beats.length ?? TRACK_SLOTS;
  return new Roll(desk, {
    kind: "track",
    notes: () => notesOf(track()),
    setNotes(notes) {
      if (isSame(notes, notesOf(track()))) return;
      bind(track, "beats").set(slotsOfNotes(notes, beats()));
      bind(current, "configuration").set(null);
    },
    others: () => current()?.tracks.flatMap((each) => (each === track() ? [] : notesOf(each))) ?? [],
    instrument: () => session.bank.instruments[track()?.instrumentIndex ?? -1],
    beats,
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
  const call = element("code", { className: "muted" });
  const content = element(
    "div",
    { className: "column grow" },
    row(
      controls.text("Name", bind(current, "name")),
      controls.number("Tempo", TEMPO, either(setting(current, "bpm"), bind(current, "tempo"))),
      element("span", { className: "grow" }),
      call,
    ),
    generatorPanel(desk, current),
    element("div", { className: "tracks" }, ...ROLES.map((_, index) => trackStrip(desk, current, index))),
    trackRoll(desk, current).view,
  );
  session.watch(() => {
    call.textContent = `sound.music(${session.selection.sequence}, true)`;
    content.hidden = !current();
  });
  return {
    ...slotActions(desk, {
      chooses: "sequence",
      list: (bank) => bank.sequences,
      isFree: isEmptySequence,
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
