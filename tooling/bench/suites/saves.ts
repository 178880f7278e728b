// A value's trip out of Lua and back, as a save and as a message to the page, beside JavaScript's own JSON on the same data.
import { loadGame } from "../../testing/game.ts";
import { type Row, timeSteps } from "../measure.ts";

const RUNS = 200;
const DATA = `local data = { name = "Zoë", items = {} }
for i = 1, COUNT do data.items[i] = { id = i, kind = "potion " .. i % 7, weight = i / 8, used = i % 2 == 0 } end`;
const TRIPS = {
  save: 'floppy.put("slot", data) back = floppy.get("slot")',
  message: 'page.send("slot", data) _, back = page.receive()',
};

function row(kind: keyof typeof TRIPS, count: number): Row {
  // A message goes every fourth tick, which keeps the largest within the limit for a second.
  const source = `${DATA.replace("COUNT", String(count))} function _update() if tiny.frame % 4 == 1 then ${TRIPS[kind]} end end`;
  const game = loadGame(source, { message: (message) => game.console.send({ type: "message", ...message }) });
  const items = Array.from({ length: count }, (_, id) => ({
    id,
    kind: `potion ${id % 7}`,
    weight: id / 8,
    used: id % 2 === 0,
  }));
  const { median, p99 } = timeSteps(RUNS, () => game.play(4));
  const peer = timeSteps(RUNS, () => JSON.parse(JSON.stringify({ name: "Zoë", items }))).median;
  return {
    name: `A ${kind} of ${count} items, out and back`,
    unit: "ms",
    mote: median,
    p99,
    peer: { name: "V8's JSON", value: peer },
  };
}

export default async function saves(): Promise<Row[]> {
  return [row("save", 10), row("save", 10_000), row("message", 10), row("message", 900)];
}
