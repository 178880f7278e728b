import type { Console } from "../../engine/console/console.ts";
import { isPadButton } from "../../engine/devices/input/actions.ts";
import { type InputEvent, PAD_BUTTONS, PLAYER_COUNT, POINTER_BUTTON_COUNT } from "../../engine/devices/input/events.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { AS_MESSAGE, type Message } from "../../engine/devices/page/messages.ts";
import { readArguments } from "../../engine/lua/binding/arguments.ts";
import { callable } from "../../engine/lua/binding/declare.ts";
import { options } from "../../engine/lua/binding/options.ts";
import { any, flag, int, number, optional, param, rest, string } from "../../engine/lua/binding/params.ts";
import { LuaError, LuaFault } from "../../engine/lua/errors.ts";
import { decodeJson, encodeJson } from "../../engine/lua/json.ts";
import type { Callable, Lua, Param } from "../../engine/lua/lua.ts";
import { fromLuaString, toLuaString } from "../../engine/lua/strings.ts";
import type { LuaTable, LuaValue } from "../../engine/lua/values.ts";

/** What a test reaches outside the console. */
export interface Surroundings {
  log: readonly string[];
  /** What the game has sent to its page. */
  messages: readonly Message[];
  /** Gives what is wrong, if the screen is not the stored picture. */
  checkScreen(name: string): string | undefined;
}

function within(name: string, least: number, most: number): Param<number> {
  return param(name, "integer", (value, lua) => {
    const whole = int(name).read(value, lua);
    if (whole < least || whole > most) throw new LuaFault(`${least} to ${most} expected`, name);
    return whole;
  });
}

const player = within("player", 1, PLAYER_COUNT);

/** With a player, a name is a pad button. Without, it is a key if there is such a key. */
function controlEvent(control: LuaValue, down: boolean, who: number | undefined): InputEvent {
  if (who === undefined && typeof control === "number") return keyEvent(control, down);
  const name = typeof control === "string" ? control : "";
  if (who === undefined && Object.hasOwn(KEYS, name)) return keyEvent(KEYS[name], down);
  if (isPadButton(name)) return { type: "pad", player: (who ?? 1) - 1, source: "gamepad", button: name, down };
  const keys = who === undefined ? 'a name in `keys`, such as "space", or ' : "";
  throw new LuaFault(`${keys}one of ${PAD_BUTTONS.join(", ")} expected`, "control");
}

/** Raises faults as `error` does, so that they take the test's line rather than the harness's. */
function unplaced({ params, run }: Callable, lua: Lua): Callable {
  return callable([rest()], (values) => {
    try {
      return run(...readArguments(params, values, lua));
    } catch (thrown) {
      if (!(thrown instanceof LuaFault)) throw thrown;
      throw new LuaError(thrown.argument === undefined ? thrown.reason : `${thrown.argument}: ${thrown.reason}`);
    }
  });
}

/** The harness's `host` table. */
export function testNatives(game: Console, { log, messages, checkScreen }: Surroundings): LuaTable {
  const { lua } = game;
  const pointer = [
    number("x"),
    number("y"),
    optional(flag("down")),
    optional(within("button", 0, POINTER_BUTTON_COUNT - 1), 0),
  ] as const;
  const natives: Record<string, Callable> = {
    globals: callable([], () => lua.globals),
    check_options: callable([options("options", ["seed", "saves"])], () => {}),
    booting: callable([], () => game.booting),
    logs: callable([], () => lua.from(log.map(toLuaString))),
    set: callable([any("control"), flag("down"), optional(player)], (control, down, who) =>
      game.send(controlEvent(control, down, who)),
    ),
    // As touch, which has no dead zone: the game reads the very numbers that the test gave.
    stick: callable([number("x"), number("y"), optional(player, 1)], (x, y, who) =>
      game.send({ type: "stick", player: who - 1, source: "touch", x, y }),
    ),
    point: callable(pointer, (x, y, down, button) =>
      game.send(down === undefined ? { type: "pointer", x, y } : { type: "button", button, down, x, y }),
    ),
    text: callable([string("text"), optional(player, 1)], (text, who) =>
      game.send({ type: "text", player: game.controls.seats.screenOf(who - 1).player, text: fromLuaString(text) }),
    ),
    send: callable([string("name"), optional(any("value")), optional(player)], (name, value, who) => {
      const json = encodeJson(lua, value, AS_MESSAGE).text;
      game.send({ type: "message", name: fromLuaString(name), json, player: who && who - 1 });
    }),
    seat: callable([any("data"), optional(player, 1)], (data, who) =>
      game.send({ type: "seatData", player: who - 1, json: encodeJson(lua, data, AS_MESSAGE).text }),
    ),
    messages: callable([], () => {
      const list = lua.newTable();
      for (const [index, { name, json, player: seat }] of messages.entries()) {
        const entry = lua.from({ name: toLuaString(name), ...(seat !== undefined && { player: seat + 1 }) });
        lua.set(entry, "value", decodeJson(lua, json)?.value);
        lua.set(list, index + 1, entry);
      }
      return list;
    }),
    choose: callable([string("item")], (given) => {
      const [item, { items }] = [fromLuaString(given), game.controls.menu];
      const offered =
        items.length > 0 ? `it has ${items.map((each) => `"${each}"`).join(", ")}` : "the game has given it none";
      if (!items.includes(item)) throw new LuaFault(toLuaString(`the pause menu has no item "${item}"; ${offered}`));
      game.send({ type: "menu", item });
    }),
    screen: callable([string("name")], (name) => {
      const problem = checkScreen(fromLuaString(name));
      if (problem !== undefined) throw new LuaFault(toLuaString(problem));
    }),
  };
  return lua.from(
    Object.fromEntries(Object.entries(natives).map(([name, native]) => [name, lua.bind(name, unplaced(native, lua))])),
  );
}
