// What reading input costs a tick: buttons, typing and the pause menu, from Lua and with events arriving at every tick.
import type { InputEvent } from "../../../engine/devices/input/events.ts";
import { KEYS, keyEvent } from "../../../engine/devices/input/keys.ts";
import { runGame } from "../../testing/game.ts";
import { type Row, timeSteps } from "../measure.ts";

const TICKS_PER_SAMPLE = 200;
const SAMPLES = 60;

interface Case {
  name: string;
  setup?: string;
  update: string;
  event(tick: number): InputEvent;
}

const mashing = (tick: number): InputEvent => keyEvent(tick % 4 < 2 ? KEYS.left : KEYS.space, tick % 2 === 0);
const CASES: Case[] = [
  {
    name: "1,000 key reads",
    update: "for _ = 1, 500 do a, b = ctrl.pressing(keys.left), ctrl.pressed(keys.space) end",
    event: mashing,
  },
  {
    name: "A stick, a button and an action for each of 8 players",
    setup: 'ctrl.bind("jump", keys.space, "south")',
    update: 'for p = 1, 8 do a, b, c = ctrl.stick(p), ctrl.pressing("east", p), ctrl.pressed("jump", p) end',
    event: mashing,
  },
  {
    name: "Editing a line of 40 characters",
    setup: 'line = ("é"):rep(40)',
    update: "line = ctrl.edit(line)",
    event: (tick) => ({ type: "text", text: tick % 2 === 0 ? "ë" : "\b" }),
  },
  {
    name: "Setting the menu's items, and reading a choice, the volume and a translated label",
    setup: 'ctrl.translate({ Z = "W", Restart = "Recommencer" })',
    update: 'ctrl.menu({ "Restart", "Quit" }) a, b, c = ctrl.chosen(), ctrl.volume(), ctrl.label("south")',
    event: () => ({ type: "menu", item: "Restart" }),
  },
];

function microsecondsATick({ setup = "", update, event }: Case): number {
  const game = runGame(`${setup} function _update() ${update} end`);
  const { median } = timeSteps(SAMPLES, () => {
    for (let tick = 0; tick < TICKS_PER_SAMPLE; tick++) {
      game.console.send(event(tick));
      game.play();
    }
  });
  return (median * 1000) / TICKS_PER_SAMPLE;
}

export default async function input(): Promise<Row[]> {
  return CASES.map((each) => ({
    name: each.name,
    unit: "µs",
    mote: microsecondsATick(each),
    target: "under 167 µs, 1% of a tick",
  }));
}
