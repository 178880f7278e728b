import { DEFAULT_TEMPO, type Effect, newEffect } from "../../../engine/cartridge/sound/bank.ts";
import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { compileEffect } from "../../../engine/devices/sound/compile.ts";
import { applyStarter, STARTERS, type Starter, slotForStarter } from "../../../engine/devices/sound/starters.ts";
import { element } from "../../dom.ts";
import { bind, button, type Choice, row, SHARE, TEMPO } from "./controls.ts";
import { Roll } from "./roll/roll.ts";
import { slotActions } from "./slots.ts";
import type { Desk, View } from "./view.ts";
import { waveform } from "./waveform.ts";

/** The roll grows by this many beats, always keeping some free. */
const PAGE_BEATS = 16;
const STEPS: Choice[] = [
  ["1", "1 beat"],
  ["0.5", "1/2"],
  ["0.25", "1/4"],
  ["0.125", "1/8"],
];

/** Whether the author has named it. An effect starts out with a name such as "SFX 3". */
function isNamed({ name }: Effect): boolean {
  return name !== null && !/^SFX \d+$/.test(name);
}

/** A name alone reserves a slot, since the game may already play it by its number. */
function isFree(effect: Effect): boolean {
  return effect.beats.length === 0 && !isNamed(effect);
}

/** Goes into the chosen effect if that has no notes, and else into a free one. It never replaces notes or a name. */
function start({ session, notice, transport }: Desk, starter: Starter): void {
  const { bank, selection } = session;
  const effects = bank.musicalBars;
  const slot = slotForStarter(bank, starter);
  if (slot < 0) {
    notice.warn("A starting point brings its own instrument, and every instrument slot is taken. Clear one first.");
    return;
  }
  const free = effects[selection.effect]?.beats.length === 0 ? selection.effect : effects.findIndex(isFree);
  const effect = free < 0 ? effects.length : free;
  session.edit(() => {
    effects[effect] ??= newEffect(effect);
    const kept = isNamed(effects[effect]) && { name: effects[effect].name };
    applyStarter(bank, effects[effect], slot, starter);
    Object.assign(effects[effect], kept);
  });
  session.select({ effect });
  transport.play(compileEffect(bank, effects[effect]), false);
}

export function effectsView(desk: Desk): View {
  const { session, controls } = desk;
  const current = (): Effect | undefined => session.bank.musicalBars[session.selection.effect];
  const piece = (): Piece | undefined => {
    const effect = current();
    return effect && compileEffect(session.bank, effect);
  };
  const end = (): number => current()?.beats.reduce((most, note) => Math.max(most, note.beat + note.duration), 0) ?? 0;
  const grid = { step: "0.5" };
  const roll = new Roll(desk, {
    kind: "effect",
    notes: () => current()?.beats ?? [],
    setNotes: bind(current, "beats").set,
    others: () => [],
    instrument: () => session.bank.instruments[current()?.instrumentIndex ?? -1],
    beats: () => (Math.ceil(end() / PAGE_BEATS) + 1) * PAGE_BEATS,
    step: () => Number(grid.step),
    tempo: () => current()?.tempo ?? DEFAULT_TEMPO,
  });
  const starters = STARTERS.map((starter) => button(starter.recipe[0], () => start(desk, starter)));
  const openInstrument = (): void =>
    session.select({ tab: "Instruments", instrument: Math.max(current()?.instrumentIndex ?? 0, 0) });
  const call = element("code", { className: "muted" });
  session.watch(() => {
    call.textContent = `sound.sfx(${session.selection.effect})`;
    roll.view.hidden = !current();
  });
  const content = element(
    "div",
    { className: "column grow" },
    row(
      element("span", { className: "muted" }, "Start from"),
      ...starters,
      element("span", { className: "grow" }),
      call,
    ),
    row(
      controls.text("Name", bind(current, "name")),
      controls.instrument("Instrument", bind(current, "instrumentIndex")),
      button("Edit", openInstrument, "Edit this instrument"),
      controls.number("Tempo", TEMPO, bind(current, "tempo")),
      controls.slider("Volume", SHARE, bind(current, "volume")),
      controls.choice(
        "Grid",
        () => STEPS,
        bind(() => grid, "step"),
      ),
    ),
    roll.view,
    waveform(session, "The effect's waveform", piece),
  );
  return {
    ...slotActions(desk, {
      chooses: "effect",
      list: (bank) => bank.musicalBars,
      isFree,
      blank: newEffect,
      grows: true,
    }),
    names: () => session.bank.musicalBars.map((effect) => (isFree(effect) ? "·" : (effect.name ?? ""))),
    piece,
    loops: false,
    content,
  };
}
