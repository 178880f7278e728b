// The jobs that keys do in a game, and how one is given another key without two jobs ending up on it.
import { type Actions, captionOf } from "../../../engine/devices/input/actions.ts";
import { PAD_BUTTONS } from "../../../engine/devices/input/events.ts";
import type { Job, KeyChoices, Keymap } from "../../../engine/devices/input/keymap.ts";
import { ANY_KEY, codeOfKey, namedKey } from "../../../engine/devices/input/keys.ts";
import { TYPED_KEYS } from "../../../engine/devices/input/pad.ts";
import type { Usage } from "../../../engine/devices/input/usage.ts";
import { isReserved } from "../../input/keyboard.ts";
import { buttonCaption } from "./context.ts";

export interface KeyJob {
  job: Job;
  typist: number;
  caption: string;
  /** The keys that do it. The first is the one that the player is told of. */
  codes: readonly string[];
}

function keyCaption(key: number): string {
  return captionOf(namedKey(key)?.name ?? String(key));
}

/** Keys that the game reads by number. One that a pad button types goes by that button's job. */
function numberedJobs(keymap: Keymap, used: Usage, typists: number): KeyJob[] {
  const typedBy = new Map(PAD_BUTTONS.filter((button) => !used.buttons.has(button)).map((b) => [TYPED_KEYS[b], b]));
  const order = (key: number): number =>
    typedBy.has(key) ? [...typedBy.keys()].indexOf(key) - PAD_BUTTONS.length : key;
  return [...used.keys]
    .filter(
      (key) => key !== ANY_KEY && namedKey(key) && (!isReserved(codeOfKey(key)) || namedKey(key)?.name === "ctrl"),
    )
    .sort((a, b) => order(a) - order(b))
    .map((key) => {
      const job: Job = typedBy.get(key) ?? `key ${key}`;
      return { job, typist: 0, caption: keyCaption(key), codes: keymap.keyCodes(job, key, typists) };
    });
}

/** Every player's jobs: the game's actions, the pad buttons that it reads, and the keys that it reads. */
export function listJobs(keymap: Keymap, actions: Actions, used: Usage, typists: number): KeyJob[] {
  const buttons = PAD_BUTTONS.filter((button) => used.named.has(button) && !actions.has(button));
  const jobsOf = (typist: number): KeyJob[] => [
    ...[...actions.keys()].map((name): KeyJob => {
      return {
        job: `action ${name}`,
        typist,
        caption: captionOf(name),
        codes: keymap.actionCodes(name, typist, typists),
      };
    }),
    ...buttons.map((job) => ({
      job,
      typist,
      caption: buttonCaption(job),
      codes: keymap.buttonCodes(job, typist, typists),
    })),
  ];
  return [
    ...Array.from({ length: typists }, (_, typist) => jobsOf(typist)).flat(),
    ...numberedJobs(keymap, used, typists),
  ];
}

/**
 * The choices after `target` is given a key. Whatever had that as its first key gets one of the target's in exchange.
 * If there is none to give, and the other job would be left without a key, that job is the answer.
 */
export function chooseKey(
  jobs: readonly KeyJob[],
  before: readonly KeyChoices[],
  target: KeyJob,
  code: string,
): { choices: KeyChoices[] } | { needed: KeyJob } {
  if (target.codes[0] === code) return { choices: [...before] };
  const others = jobs.filter((job) => job !== target);
  const losers = others.filter(({ codes }) => codes[0] === code);
  const spare = target.codes.find((old) => old !== code && !others.some(({ codes }) => codes[0] === old));
  const needed = losers.find(({ codes }) => spare === undefined && codes.length === 1);
  if (needed) return { needed };
  const choices: KeyChoices[] = before.map((chosen) =>
    Object.fromEntries(Object.entries(chosen).filter(([, key]) => key !== code)),
  );
  choices[target.typist][target.job] = code;
  if (spare !== undefined) for (const { typist, job } of losers) choices[typist][job] = spare;
  return { choices };
}
