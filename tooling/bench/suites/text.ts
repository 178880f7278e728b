// Text in the font "mote", from Lua, beside Canvas 2D's `fillText` and `measureText`. Words: the browsers to time.
import { cartridgeOf } from "../../testing/game.ts";
import { COLORS } from "../../testing/pictures.ts";
import { chosenBrowsers, compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import { CLAUSES, ROWS, SIDE, SPEECH_WIDTH } from "../canvas/text-scenes.ts";
import type { Row } from "../measure.ts";

/** Each has the tick's number in it, so that nothing laid out in one tick serves the next. */
const DRAWS: Record<string, string> = {
  "a page of text": `for row = 0, ${ROWS - 1} do
    text.draw(clauses[1] .. clauses[2] .. clauses[3] .. tiny.frame + row, 0, row * 11, plain) end`,
  "a page of text in three colours": `for row = 0, ${ROWS - 1} do
    text.draw(clauses[1] .. "[a]" .. clauses[2] .. "[/][b]" .. clauses[3] .. tiny.frame + row .. "[/]", 0, row * 11, tagged) end`,
  "wrapping 100 words": "text.lines(tiny.frame .. speech, wrapped)",
};

export default async function text(words: string[]): Promise<Row[]> {
  const cartridges = Object.entries(DRAWS).map(([name, draw]) => {
    const source = `text.font("mote")
      local clauses = { ${CLAUSES.map((clause) => JSON.stringify(clause))} }
      local speech = table.concat(clauses):rep(10)
      local plain, tagged, wrapped = { color = 2 }, { color = 2, colors = { a = 3, b = 4 } }, { width = ${SPEECH_WIDTH} }
      function _draw() gfx.cls(1) ${draw} end`;
    const manifest = { colors: COLORS, resolution: { width: SIDE, height: SIDE } };
    return [name, cartridgeOf(source, { manifest })] as const;
  });
  const scenes = new URL("../canvas/text-scenes.ts", import.meta.url);
  const results = await compareWithCanvas(new Map(cartridges), scenes, chosenBrowsers(words));
  return results.flatMap((result) => rowsOf(result, "2x"));
}
