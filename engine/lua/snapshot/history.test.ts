import { expect, test } from "vitest";
import { busyGame } from "../../../tooling/testing/busy-game.ts";
import { TestGame } from "../../../tooling/testing/game.ts";
import { States } from "../../console/states.ts";
import { MemoryStorage } from "../../devices/saves/storage.ts";
import { Xorwow } from "../../math/xorwow.ts";

const CARTRIDGE = busyGame();

test.each([1, 2, 3])("snapshots are saved, restored and released in any order (seed %i)", (seed) => {
  const storage = new MemoryStorage();
  const game = new TestGame(CARTRIDGE, { keepsStates: true, storage }).play();
  const states = new States(game.console, { storage });
  const random = new Xorwow(seed);
  let kept = [];
  let base: (typeof kept)[number];
  const arrive = (at) => {
    base = at;
    expect(states.differenceFrom(at.trace)).toBeUndefined();
  };
  const any = () => kept[random.below(kept.length)];
  const save = () => {
    const earlier = base;
    base = { snapshot: states.save(), trace: states.trace(), earlier };
    kept.push(base);
    if (earlier && !earlier.snapshot.released && random.below(4) === 0) states.compact(earlier.snapshot);
  };
  const steps = [
    save,
    save,
    () => game[random.below(2) ? "press" : "release"]("x").play(1 + random.below(9)),
    () => game.play(),
    () => {
      const hash = states.hash();
      states.drawAndUndo(0.5);
      expect(states.hash()).toBe(hash);
    },
    () => {
      const at = any();
      states.restore(at.snapshot);
      arrive(at);
    },
    () => {
      let at = base;
      while (at.earlier && random.below(3) > 0) at = at.earlier;
      if (at.snapshot.released) return;
      states.goBack(at.snapshot);
      arrive(at);
    },
    () => {
      const before = states.save();
      const play = () => game.play(3);
      play();
      save();
      expect(states.compareReplay(before, play, true).difference).toBeUndefined();
      arrive(base);
      states.release(before);
    },
    () => states.release(any().snapshot),
  ];
  for (let turn = 0; turn < 400; turn++) {
    kept = kept.filter(({ snapshot }) => !snapshot.released);
    if (kept.length === 0) save();
    steps[random.below(steps.length)]();
  }
  expect(game.log.length).toBeGreaterThan(100);
});
