import { describe, expect, it } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { codeSwapper } from "../../../lua/reload/swapper.ts";
import { editLine } from "../typing.ts";

const text = (typed, player) => ({ type: "text", text: typed, player });

function send(game, ...events) {
  for (const event of events) game.console.send(event);
  return game.play().log.at(-1);
}

describe.each(TIERS)("on the %s tier", (tier) => {
  it("gives a tick's text once, in UTF-8, for anybody or for one player", () => {
    const game = runGame('function _update() console.log(ctrl.typed() .. "|" .. ctrl.typed(2), #ctrl.typed(1)) end', {
      tier,
    });
    expect(send(game, text("Zo"), text("ë"))).toBe("Zoë|Zoë 4");
    expect(send(game)).toBe("| 0");
    expect(send(game, text("a"), text("に", 1))).toBe("aに|に 1");
  });

  it("edits a line", () => {
    const game = runGame(
      'name = "" function _update() local done name, done = ctrl.edit(name, 3) console.log(name, done) end',
      { tier },
    );
    expect([send(game, text("Zoëy")), send(game, text("\b")), send(game), send(game, text("e\nx"))]).toEqual([
      "Zoë false",
      "Zo false",
      "Zo false",
      "Zoe true",
    ]);
  });

  it("tells of a chosen item for one tick, and ignores one that is not in the menu", () => {
    const game = runGame('ctrl.menu({ "Zurück" }) function _update() console.log("chose", ctrl.chosen()) end', {
      tier,
    });
    const chosen = (item, player) => send(game, { type: "menu", item, player });
    expect([chosen("Zurück", 2), send(game), chosen("Cheat")]).toEqual(["chose Zurück 3", "chose nil", "chose nil"]);
  });

  it.each([
    ["ctrl.typed(9)", /player.*1 to 8 expected/],
    ["ctrl.edit(nil)", /line.*string expected, got nil/],
    ['ctrl.edit("", -1)', /limit.*0 or more/],
    ['ctrl.typing("yes")', /boolean expected, got string/],
    ['ctrl.menu("Restart")', /table expected, got string/],
    ['ctrl.menu({ restart = "Restart" })', /a list of texts expected/],
    ["ctrl.menu({ {} })", /string expected, got table/],
    ['local list = {} for i = 1, 17 do list[i] = "x" end ctrl.menu(list)', /at most 16 items/],
    ['ctrl.translate({ "Reprendre" })', /English texts and their translations expected/],
    ['ctrl.translate({ ["Gamepad %s"] = "Manette" })', /"Manette" needs the %s of "Gamepad %s"/],
    ["ctrl.volume(0/0)", /from 0 to 1 expected, got nan/],
    ["ctrl.fullscreen(1)", /boolean expected/],
    ["function _draw(alpha) ctrl.volume(0) end", /not _draw\(alpha\)/],
    ["function _draw(alpha) ctrl.typing(true) end", /not _draw\(alpha\)/],
    ["function _draw(alpha) ctrl.menu({}) end", /not _draw\(alpha\)/],
  ])("refuses %s", (call, message) => {
    expect(loadGame(call, { tier }).tick().error).toMatch(message);
  });
});

it.each([
  ["a letter with its accent apart", "Zoe\u0308", "Zo"],
  ["a letter beyond 16 bits", "a𠮷", "a"],
  ["an emoji with a skin tone", "a👍🏽", "a"],
  ["a family", "a👨‍👩‍👧", "a"],
  ["a flag", "🇫🇷🇯🇵", "🇫🇷"],
  ["nothing from an empty line", "", ""],
])("Backspace takes %s", (_name, before, line) => {
  expect(editLine(before, "\b", 80)).toEqual({ line, entered: false });
});

it("drops control characters, and what is past the limit of a tick", () => {
  const game = runGame('function _update() console.log(#ctrl.typed(), ctrl.typed() == "a\\nb") end');
  expect([send(game, text("a\r\n\u0000\tb")), send(game, text("x".repeat(900)), text("x".repeat(900)))]).toEqual([
    "3 true",
    "1000 false",
  ]);
});

it("keeps letters from pressing anything during text entry, which ends with the script", () => {
  const source = `function _update()
    console.log(ctrl.pressed("south"), ctrl.pressed(keys.z), ctrl.pressed("left"))
    if ctrl.pressed(keys.enter) then tiny.exit(0) end
    if tiny.frame == 1 then ctrl.typing(true) end
  end`;
  const game = runGame(source);
  expect(game.console.controls.textWish(0)).toBe("keyboard");
  expect(game.press("z").press("left").play().log.at(-1)).toBe("false false true");
  game.release("z").press("enter").play(2);
  expect([game.press("z").play().log.at(-1), game.console.controls.textWish(0)]).toEqual(["true true false", "none"]);
});

it("wants text only while the game reads it", () => {
  const game = runGame("function _update() if tiny.frame == 1 then ctrl.typed() end end");
  expect([game.console.controls.textWish(0), game.play(30).console.controls.textWish(0)]).toEqual(["text", "none"]);
});

it("reads each screen's settings, and asks the host to change them", () => {
  const requests = [];
  const game = runGame(
    `function _update()
      if ctrl.pressed(keys.v) then ctrl.volume(7) ctrl.volume(1) ctrl.fullscreen(true, 2) end
      console.log(ctrl.volume(), ctrl.fullscreen(), ctrl.volume(nil, 2))
    end`,
    { adjust: (request) => requests.push(request) },
  );
  const settings = (volume, fullScreen, player) => ({ type: "settings", volume, fullScreen, player });
  expect([send(game), send(game, settings(0.5, true), settings(0.25, false, 1))]).toEqual([
    "1 false 1",
    "0.5 true 0.25",
  ]);
  expect(game.press("v").play().log.at(-1)).toBe("1 true 0.25");
  expect(requests).toEqual([
    { player: 0, volume: 1 },
    { player: 1, fullScreen: true },
  ]);
});

it("takes edited items and translations at a save, and leaves the volume as the player has set it", () => {
  const source = (word) => `ctrl.menu({ "${word}" }) ctrl.translate({ Space = "${word}" }) ctrl.volume(0.5)
    ctrl.bind("jump", keys.space) function _update() console.log(ctrl.label("jump"), ctrl.volume(), tiny.frame) end`;
  const game = runGame(source("Espace"), { codeSwapper });
  send(game, { type: "settings", volume: 0.25, fullScreen: false });
  game.console.reload(cartridgeOf(source("Leertaste")));
  expect([send(game), game.console.controls.menu.items]).toEqual(["Leertaste 0.25 3", ["Leertaste"]]);
});
