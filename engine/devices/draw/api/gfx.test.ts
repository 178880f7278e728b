import { describe, expect, test } from "vitest";
import { cartridgeOf, loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { drawn, pngOf, rowsOf, smallScreen } from "../../../../tooling/testing/pictures.ts";

const sheet = {
  manifest: { spritesheets: ["a.png"], sprites: { width: 2, height: 1 } },
  files: { "a.png": pngOf(["2233", "4455"]) },
};
const run = (source, options = {}) => runGame(source, smallScreen(8, 8, options));

describe("arguments", () => {
  test.each([
    ["gfx.cls(true)", "bad argument #1 to 'gfx.cls' (color: colour expected, got boolean)"],
    ['gfx.pset(0, 0, "red")', 'a number or "#rrggbb" expected, got "red"'],
    ['gfx.pset(0, 0, "#fff")', 'got "#fff"'],
    ["gfx.dither(nil)", "number expected, got nil"],
    ["gfx.draw_mode(nil)", "number expected, got nil"],
    ["gfx.clip(0, 0, {}, 1)", "#3 to 'gfx.clip' (width: number expected, got table)"],
    ["shape.rect(0, 0, 1, nil, 1)", "#4 to 'shape.rect' (height"],
    ["shape.rectf({x = 0, y = 0, width = 1, height = 1})", "colour expected, got nil"],
    ["shape.circle(0, 0, 1, nil)", "colour expected, got nil"],
    ["shape.circlef(0, 0, 1)", "colour expected, got nil"],
    ["spr.draw(nil)", "number expected, got nil"],
    ["spr.draw(0, 0, 0, 1)", "flip_x: boolean expected, got number"],
    ['print("a", nil, 0)', "x: number expected, got nil"],
    ["text.print({})", "string expected, got table"],
    ['gfx.effect("blur")', '"crt" or "bloom" expected, got "blur"'],
    ["gfx.with({camra = {1, 2}}, print)", "unknown key 'camra'; did you mean 'camera'?"],
    ["gfx.with({mode = 9}, print)", "mode: 0 to 4 expected"],
    ["gfx.queue(0, gfx.flush) gfx.flush()", "a queued function cannot use the queue"],
    ["while true do spr.queue(0, 0) end", "too many draws are queued"],
  ])("%s is an error", (source, message) => {
    expect(() => run(source)).toThrow(message);
  });

  test("forms that do nothing raise no error", () => {
    expect(
      drawn(2, 1, "spr.draw() spr.draw(1) shape.rect(nil) shape.rectf(0, 0, 2, 1) gfx.clip(nil) gfx.pal(nil)"),
    ).toEqual([".."]);
  });

  test("any size returns promptly", () => {
    const source = `local values = {0, 5, 1e9, -1e9, 1/0, -1/0, 0/0}
      for _, a in ipairs(values) do for _, b in ipairs(values) do for _, c in ipairs(values) do
        gfx.camera(c, a) shape.rect(a, b, c, c, 1) shape.circle(a, b, c, a) shape.line(a, b, c, a) spr.draw(a, b, c)
        shape.trianglef(a, b, b, c, c, a, 1) shape.gradient(a, b, c, c, 1, 2) spr.sdraw(a, b, c, a, b, c, true)
        spr.rdraw(0, a, b, c, a, b, c, a) spr.rdraw(0, 0, 0, 1, a, b) text.draw("a b", a, b, {scale = c, width = a, spacing = b})
      end end end console.log("done")`;
    expect(run(source, sheet).log).toEqual(["done"]);
  });

  test.each([
    "gfx.cls()",
    "shape.circlef(0, 0, 9999, 1)",
    "spr.sdraw(0, 0, 0, 0, 9999, 9999)",
    "spr.rdraw(0, 0, 0, 0, 999)",
  ])("the watchdog hears of the work in %s", (call) => {
    let time = 0;
    // Time passes only when the watchdog looks, which it does a few times at the start of any game.
    const options = smallScreen(1024, 1024, { ...sheet, now: () => (time += 50), timeoutSeconds: 1 });
    runGame("for i = 1, 200 do gfx.pset(0, 0, 1) end", options);
    expect(() => runGame(`for i = 1, 200 do ${call} end`, options)).toThrow("ran for more than 1 s");
  });

  test("taking a new sheet for ever is stopped", () => {
    expect(() => runGame("while true do gfx.to_sheet(-1) end", smallScreen(2048, 2048))).toThrow("too many sheets");
  });
});

describe("the displayed palette", () => {
  const shown = (source, options = {}) => {
    const { colors } = run(source, options).console.graphics.display;
    return Array.from({ length: 6 }, (_, i) => Buffer.from(colors.subarray(i * 4, i * 4 + 3)).toString("hex")).join(
      " ",
    );
  };

  test.each([
    ["", "000000 000000 ff0000 00ff00 0000ff ffffff"],
    ['gfx.palette(2, "#123456") gfx.palette(3, 2)', "000000 000000 123456 ff0000 0000ff ffffff"],
    ["gfx.palette(2, 5) gfx.palette(3, 5) gfx.palette(2)", "000000 000000 ff0000 ffffff 0000ff ffffff"],
    ["gfx.cycle(2, 4, 1) gfx.palette()", "000000 000000 ff0000 00ff00 0000ff ffffff"],
    ["gfx.cycle(2, 4, 2) gfx.cycle(2, 4, 4)", "000000 000000 0000ff ff0000 00ff00 ffffff"],
    ["gfx.cycle(4, 2, -1)", "000000 000000 00ff00 0000ff ff0000 ffffff"],
    ["gfx.fade(0.5)", "000000 000000 800000 008000 000080 808080"],
    ['gfx.fade(7, "#102030")', "102030 102030 102030 102030 102030 102030"],
    ["gfx.fade(1) gfx.fade()", "000000 000000 ff0000 00ff00 0000ff ffffff"],
  ])("%s", (source, colors) => {
    expect(shown(source)).toBe(colors);
  });

  test("does not change what gfx.rgb gives", () => {
    const source =
      'gfx.palette(1, 0) gfx.fade(1) for _, c in ipairs({ 0, 1, "#103050" }) do console.log(gfx.rgb(c)) end';
    const { log } = runGame(source, { manifest: { colors: ["#123456"] } });
    expect(log).toEqual(["0 0 0", "18 52 86", "18 52 86"]);
  });

  test("does not change what is drawn", () => {
    expect(drawn(1, 1, 'gfx.palette(2, "#00ff00") gfx.fade(1) gfx.pset(0, 0, "#ff0000")')).toEqual(["2"]);
  });

  test.each([
    ["", { crt: 0.25, bloom: 0 }],
    ['gfx.effect("crt", false) gfx.effect("bloom")', { crt: 0, bloom: 1 }],
    ['gfx.effect("bloom", 0.5) gfx.effect()', { crt: 0.25, bloom: 0 }],
  ])("effects after %s", (source, effects) => {
    expect(run(source, { manifest: { effects: { crt: 0.25 } } }).console.graphics.display.effects).toEqual(effects);
  });
});

describe.each(TIERS)("calling back into the game on the %s tier", (tier) => {
  const options = { ...sheet, tier };

  test("gfx.with changes the state for the call only, and passes values both ways", () => {
    const source = `gfx.camera(-1, 0)
      local x = gfx.with({camera = {x = 0, y = -1}, clip = {0, 0, 3, 2}, pal = {[2] = 5}}, function(size)
        shape.rectf(0, 0, size, 1, 2)
        gfx.with({camera = false, pal = false, dither = 1}, shape.rectf, 0, 0, size, 1, 2)
        gfx.dither(0)
        return 2
      end, 4)
      gfx.pset(x, 0, 2)`;
    expect(drawn(4, 2, source, options)).toEqual(["2..2", "555."]);
  });

  test("gfx.with puts the state back after an error, which keeps its line", () => {
    expect(drawn(1, 1, "pcall(gfx.with, {dither = 0}, error) gfx.pset(0, 0, 2)", options)).toEqual(["2"]);
    expect(() => run("gfx.with({}, function()\nlocal a = nil + 1\nend)", options)).toThrow("game.lua:2:");
  });

  test("the queue draws by depth, then by call order, each in its own state", () => {
    const source = `spr.queue(9, 0, 3) gfx.queue(5.5, shape.rectf, 0, 0, 4, 1, 1) spr.queue(5.5, 1, 1)
      gfx.camera(-4, 0) gfx.pal(4, 5) spr.queue(-1, 2) gfx.camera(-6, 0) gfx.pal()
      gfx.flush() gfx.pset(0, 0, 4) gfx.flush()`;
    expect(drawn(7, 1, source, options)).toEqual(["1332254"]);
  });

  test("the end of _draw flushes the queue", () => {
    const source = "function _draw() gfx.queue(2, gfx.pset, 0, 0, 4) spr.queue(1, 0) gfx.cls(1) end";
    expect(drawn(3, 1, source, options)).toEqual(["421"]);
  });

  test("the end of _draw goes on with a flush whose error was caught", () => {
    const source = "function _draw() gfx.cls(0) gfx.queue(0, error) spr.queue(1, 1) pcall(gfx.flush) end";
    expect(drawn(2, 1, source, options)).toEqual(["33"]);
  });

  test("an error in a queued function does not spoil the next tick", () => {
    const source = `function _draw() gfx.cls(0)
      if tiny.frame == 1 then gfx.with({dither = 0}, gfx.queue, 0, error) pcall(gfx.flush) else spr.queue(0, 1) end end`;
    expect(rowsOf(loadGame(source, smallScreen(2, 1, options)).play(2).console.graphics.screen)).toEqual(["33"]);
  });
});

describe("a reload", () => {
  const source = "function _init() spr.pset(0, 0, 5) end function _draw() gfx.cls(0) spr.draw(0) end";
  const reloadedWith = (options) => {
    const game = runGame(source, smallScreen(3, 1, sheet));
    game.console.reload(cartridgeOf(source, options));
    return rowsOf(game.play().console.graphics.screen);
  };

  test("keeps the game's edits to a sheet that has not changed", () => {
    expect(reloadedWith(smallScreen(3, 1, sheet))).toEqual(["52."]);
  });

  test("shows a sheet that has", () => {
    expect(reloadedWith(smallScreen(3, 1, { ...sheet, files: { "a.png": pngOf(["44"]) } }))).toEqual(["44."]);
  });

  test("takes a new resolution", () => {
    expect(reloadedWith(smallScreen(2, 2, sheet))).toEqual(["52", ".."]);
  });

  test("that restarts the game drops the old code's draw state and fade", () => {
    const game = runGame("gfx.clip(0, 0, 0, 0) gfx.fade(1)", smallScreen(1, 1));
    game.console.reload(cartridgeOf("gfx.pset(0, 0, 2)", smallScreen(1, 1)));
    expect([game.play().pixel(0, 0), game.console.graphics.display.colors[8]]).toEqual([2, 255]);
  });
});
