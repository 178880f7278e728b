import fc from "fast-check";
import { expect, test } from "vitest";
import { cartridgeOf, TestGame } from "../../tooling/testing/game.ts";
import { KEYS, keyEvent } from "../devices/input/keys.ts";
import { States } from "./states.ts";

const UPDATE = `ctrl.bind("jump", "south", { keys.space }, { keys.f }) ctrl.menu({ "Duel", "Name" }) name = ""
function _update()
  local item, chooser = ctrl.chosen()
  if item == "Duel" then ctrl.players(ctrl.players() % 3 + 1) ctrl.translate({ Space = "Espace" .. tiny.frame }) end
  if item == "Name" then ctrl.typing(tiny.frame % 2 == 0, chooser) ctrl.volume(0.5, chooser) end
  name = ctrl.edit(name, 5)
  console.log(name, ctrl.pressing(keys.left), ctrl.released(keys.space), ctrl.touch().x)
  for p = 1, math.min(tiny.frame // 8, 3) do
    console.log(ctrl.pressed("jump", p), ctrl.stick(p).x, ctrl.label("jump", p), ctrl.connected(p), ctrl.device(p),
      ctrl.typed(p), ctrl.volume(nil, p), ctrl.fullscreen(nil, p), (ctrl.touching(0, p) or {}).x)
  end
end`;
const [quiet, asking] = ["", 'ctrl.stick(8) ctrl.pressed("start", 2) ctrl.pressed(keys.p) ctrl.typed()'].map((asks) =>
  cartridgeOf(`${UPDATE}\nfunction _draw(alpha) ${asks} end`),
);

const of = fc.constantFrom;
const [player, down, source, x] = [of(0, 0, 1, 2), fc.boolean(), of("gamepad", "touch", "phone"), of(-1, 0, 0.5, 9)];
const event = (type, fields) => fc.record({ type: of(type), player, ...fields });
const EVENT = fc.oneof(
  fc
    .tuple(of("left", "a", "space", "f", "r"), down, player)
    .map(([key, isDown, who]) => ({ ...keyEvent(KEYS[key], isDown), player: who })),
  event("pad", { source, down, button: of("south", "left") }),
  event("stick", { source, x, y: x }),
  event("seat", { source, connected: down, labels: of({ south: "Cross" }, undefined) }),
  event("button", { button: of(0), down, x, y: of(1) }),
  event("keyboard", { attached: down }),
  event("labels", { labels: of({ KeyF: "É" }) }),
  event("mapping", {
    mapping: of(
      { keyboard: [{ left: "KeyR" }], actions: {} },
      { keyboard: [], actions: { jump: { code: "KeyA", button: "l" } } },
    ),
  }),
  event("text", { text: of("ë", "\b") }),
  event("menu", { item: of("Duel", "Name") }),
  event("settings", { volume: of(0, 1), fullScreen: down }),
  event("release", {}),
);
const TICKS = fc.array(fc.array(EVENT, { maxLength: 3 }), { minLength: 30, maxLength: 30 });

function start(cartridge) {
  const game = new TestGame(cartridge, { keepsStates: true }).play();
  const play = (ticks) => {
    game.log.length = 0;
    for (const events of ticks) {
      for (const each of events) game.console.send(each);
      game.play();
    }
    return [...game.log];
  };
  return { play, states: new States(game.console) };
}

test("whatever players do, input is restored in place and from bytes, and the view changes none of it", () => {
  const property = fc.property(TICKS, TICKS, TICKS, (before, discarded, after) => {
    const [straight, rewound, loaded, viewed] = [quiet, quiet, quiet, asking].map(start);
    for (const game of [straight, rewound, viewed]) game.play(before);
    const kept = rewound.states.save();
    loaded.states.load(rewound.states.toBytes());
    rewound.play(discarded);
    rewound.states.restore(kept);
    const expected = straight.play(after);
    for (const game of [rewound, loaded, viewed]) expect(game.play(after)).toEqual(expected);
    for (const game of [rewound, loaded]) expect(game.states.hash()).toBe(straight.states.hash());
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
