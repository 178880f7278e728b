// Browsers differ most in where the focus is and in what a key types, so this runs in all three.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { inEachBrowser } from "../../tooling/testing/browsers/each.ts";
import { probed, withProbe } from "../../tooling/testing/browsers/probe.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";

const GAME = `ctrl.menu({ "Rename" })
local name
function _update()
  if tiny.frame == 1 then console.log("started") end
  if ctrl.chosen() then name = "" ctrl.typing(true) end
  if ctrl.pressed("south") then console.log("jump") end
  if not name then return end
  local entered
  name, entered = ctrl.edit(name)
  if entered then console.log(name) name = nil ctrl.typing(false) end
end`;
const FOCUSED = `(() => {
  let focused = document.activeElement;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused.classList[0];
})()`;

let url: string;
beforeAll(async () => {
  const cwd = writeFolder({ "game.lua": GAME });
  await runMote(["export", "--html", "game.html"], { cwd });
  const folder = writeFolder({ "game.html": withProbe(readFileSync(join(cwd, "game.html"), "utf8")) });
  url = pathToFileURL(join(folder, "game.html")).href;
});

inEachBrowser((driver) => {
  const log = () => expect.poll(async () => (await probed(driver())).log);
  const focus = () => expect.poll(() => driver().run(FOCUSED));
  async function press(...keys: string[]) {
    for (const key of keys) for (const down of [true, false]) await driver().key(key, down);
  }

  test("an item of the pause menu starts text entry, in which Z types rather than jumps", async () => {
    await driver().goto(url);
    await log().toEqual(["started"]);
    await press("Escape", "ArrowDown", "Enter");
    await focus().toBe("typing");
    await press("z", "o", "x", "Backspace", "e", "Enter");
    await log().toEqual(["started", "zoe"]);
    await focus().toBe("player");
    await press("z");
    await log().toEqual(["started", "zoe", "jump"]);
  });
});
