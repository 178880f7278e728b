import { MAX_MESSAGE_NAME } from "../../../cartridge/limits.ts";
import { native } from "../../../lua/binding/declare.ts";
import { any, int, optional, param, string } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import { decodeJson, encodeJson } from "../../../lua/json.ts";
import type { Library } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { PLAYER_COUNT } from "../../input/events.ts";
import type { Mailbox } from "../mailbox.ts";
import { AS_MESSAGE, inKilobytes, MAX_SENT_PER_SECOND } from "../messages.ts";

/** From 1 in Lua, and from 0 here. */
const PLAYER = param("player", "integer", (value, lua) => {
  const number = int("player").read(value, lua);
  if (number < 1 || number > PLAYER_COUNT) throw new LuaFault(`1 to ${PLAYER_COUNT} expected`, "player");
  return number - 1;
});

export function pageLibrary(context: Context, mailbox: Mailbox): Library {
  const { lua } = context;

  /** False in a top level that runs again after a save. */
  function isTick(): boolean {
    if (context.phase === "frame")
      throw new LuaFault("call this from _update: _draw(alpha) runs at each display's own rate");
    return context.phase === "tick";
  }

  function send(name: string, value: LuaValue, player: number | undefined): void {
    if (name.length === 0 || name.length > MAX_MESSAGE_NAME)
      throw new LuaFault(`1 to ${MAX_MESSAGE_NAME} bytes expected`, "name");
    if (!isTick()) return;
    const { text: json, loss } = encodeJson(lua, value, AS_MESSAGE);
    if (loss) mailbox.warnOnce(`In the message "${fromLuaString(name)}", ${loss}.`);
    if (mailbox.send({ name: fromLuaString(name), json, player })) return;
    const { messages, bytes } = MAX_SENT_PER_SECOND;
    throw new LuaFault(`too much sent (the limit is ${messages} messages or ${inKilobytes(bytes)} a second)`);
  }

  function receive(): LuaValue {
    const message = isTick() ? mailbox.inbox.shift() : undefined;
    if (!message) return undefined;
    const results = [toLuaString(message.name), decodeJson(lua, message.json)?.value];
    return lua.results(message.player === undefined ? results : [...results, message.player + 1]);
  }

  return {
    name: "page",
    doc: "Messages to and from the web page around the game, for purchases, leaderboards and portals. They are all that Lua can reach of it.",
    members: [
      native({
        name: "send",
        doc: "Sends the page a name and anything that a save can hold, up to 60 kB. With nobody listening, nothing happens. Online it goes to every screen's page, or only to `player`'s.",
        params: [string("name"), optional(any("value")), optional(PLAYER)],
        example: 'page.send("score", { level = 3, points = 1200 })',
        run: send,
      }),
      native({
        name: "receive",
        doc: "The name and value of the oldest unread message from the page, or nil. Online, also the player whose page sent it.",
        params: [],
        returns: "string?, any, integer?",
        example:
          'function _update()\n  for name, value in page.receive do\n    if name == "owned" then has_gold_boat = value end\n  end\nend',
        run: receive,
      }),
      native({
        name: "seat",
        doc: "A new copy of the data that a player's page brought for their seat, such as a name, or nil. Under `mote rooms --admit`, it is as the server rewrote it.",
        params: [optional(PLAYER, 0)],
        returns: "any",
        example: 'local about = page.seat(2) or { name = "Guest" }',
        run(player) {
          const json = mailbox.seats.get(player);
          return json === undefined ? undefined : decodeJson(lua, json)?.value;
        },
      }),
    ],
  };
}
