// The pause menu's page for choosing keys.
import { type KeyChoices, Keymap } from "../../../engine/devices/input/keymap.ts";
import { isReserved } from "../../input/keyboard.ts";
import type { Page } from "../menu.ts";
import { backRow } from "../rows.ts";
import { bindingRow, type ControlsContext } from "./context.ts";
import { chooseKey, type KeyJob, listJobs } from "./key-jobs.ts";
import { usedControls } from "./used.ts";

/** The console hears of a change only at its next tick, so the menu works the keys out for itself. */
export function keyboardJobs({ console: { controls, cartridge }, settings, devices }: ControlsContext): {
  keymap: Keymap;
  jobs: KeyJob[];
} {
  const keymap = new Keymap(controls.actions);
  keymap.remap(settings.current);
  keymap.learnLabels(devices.keyboard.labels);
  const typists = controls.seats.typistsWith(devices.seat);
  return { keymap, jobs: listJobs(keymap, controls.actions, usedControls(controls, cartridge), typists) };
}

export function keyboardPage(context: ControlsContext, title: string, typist: number): Page {
  const { menu, settings } = context;
  const { keymap, jobs } = keyboardJobs(context);
  // The keymap's choices include the keys that were stored beside the actions' buttons.
  const store = (keyboard: KeyChoices[]): void => {
    const actions = Object.fromEntries([...keymap.buttons].map(([name, button]) => [name, { button }]));
    settings.change({ keyboard: keyboard as Record<string, string>[], actions });
  };
  const choose = (target: KeyJob, code: string): string | undefined => {
    if (isReserved(code)) return "The browser keeps that key. Press another.";
    const result = chooseKey(jobs, keymap.choices, target, code);
    if ("needed" in result) return menu.say("%s needs that key. Press another.", result.needed.caption);
    store(result.choices);
    return undefined;
  };
  const rows = jobs
    .filter((job) => job.typist === typist)
    .map((job) => {
      const [label] = job.codes.map((code) => keymap.label(code));
      return bindingRow(menu, job.caption, label, { onKey: (code) => choose(job, code) });
    });
  // Players may have swapped keys, so one cannot go back to the defaults without the others.
  const reset = { label: "Reset", press: () => store(keymap.choices.map(() => ({}))) };
  return { title, rows: [...rows, reset, backRow(menu)] };
}
