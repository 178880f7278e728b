import { describe, expect, test } from "vitest";
import { runGame, TIERS } from "../../../../tooling/testing/game.ts";

const START = `local function box(x, y, width, height) return { x = x, y = y, width = width or 8, height = height or 8 } end
  local lift, hero = box(0, 100, 32, 4), box(4, 92)`;

describe.each(TIERS)("%s", (tier) => {
  const logOf = (source) => runGame(`${START} ${source}`, { tier }).log.join("|");

  test.each([
    [0, -0.5],
    [0, 7.3],
    [1.7, 0],
    [-0.3, -11.1],
  ])("a hero under gravity rides a lift that goes (%d, %d), and always stands", (dx, dy) => {
    const source = `lift.one_way = true
      for _ = 1, 200 do
        map.carry(lift, ${dx}, ${dy}, { hero })
        assert(map.move(hero, 0, 0.25, { boxes = { lift } }).bottom == lift)
      end
      console.log(("%.3f %.3f"):format(hero.x - lift.x, lift.y - hero.y))`;
    expect(logOf(source)).toBe("4.000 8.000");
  });

  test("a stack rides together, though its boxes stop one another", () => {
    const source = `local cat = box(6, 88, 4, 4) local all = { cat, lift, hero }
      map.carry(lift, 3, -20, all, { boxes = all }) console.log(hero.x, hero.y, cat.x, cat.y)`;
    expect(logOf(source)).toBe("7 72 9 68");
  });

  test("a wall scrapes a rider off, and a ceiling squeezes it", () => {
    const walls = "{ boxes = { box(14, 0, 8, 99), box(0, 80, 14, 8) } }";
    expect(logOf(`console.log(#map.carry(lift, 5, 0, { hero }, ${walls}), hero.x)`)).toBe("0 6");
    expect(logOf(`console.log(map.carry(lift, 0, -5, { hero }, ${walls})[1] == hero, hero.y)`)).toBe("true 88");
  });

  test("a solid lift pushes what is in its way, and a one-way lift only picks it up", () => {
    const source = `local beside, below, above = box(34, 98), box(20, 105), box(20, 90)
      map.carry(lift, 5, 0, { beside }) map.carry(lift, 0, 3, { below }) map.carry(lift, 0, -9, { above })
      console.log(beside.x, below.y, above.y)`;
    expect(logOf(source)).toBe("37 107 86");
    expect(logOf(`lift.one_way = true ${source}`)).toBe("34 105 86");
  });

  test("the level's own cells stop a rider that goes down", () => {
    const source =
      "map.new(4, 20, { tile_size = 8 }) map.set(0, 13, nil, 1) map.carry(lift, 0, 30, { hero }) console.log(hero.y, lift.y)";
    expect(logOf(source)).toBe("96 130");
  });

  test("one box in place of a list is an error", () => {
    expect(() => logOf("map.carry(lift, 1, 1, hero)")).toThrow("a list of boxes expected, such as { hero }");
  });
});
