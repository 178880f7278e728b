// Boat Battle as it ships, with a few lines added so that a test can follow it.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedPath } from "../../../cli/installation.ts";
import { writeFolder } from "../cli.ts";
import type { WatchedPage } from "../watched-page.ts";
import { eventually } from "../watched-page.ts";
import type { Phone } from "./devices.ts";

const COMMENTARY = `
local play, said = _update, {}
local function say(line)
  if not said[line] then console.log(line) end
  said[line] = true
end
function _update()
  play()
  say(stage .. " for " .. players)
  if #battle.boats > 4 then say(#battle.boats .. " boats") end
  for _, boat in ipairs(battle.boats) do
    if boat.human and boat.reload > 0 and boat.turn > 0.5 then say("boat " .. boat.number .. " turns and fires") end
  end
end
`;

export function commentedBoatBattle(online?: unknown): string {
  const folder = writeFolder({});
  const manifest = join(folder, "_tiny.json");
  cpSync(installedPath("carts/boat-battle"), folder, { recursive: true });
  appendFileSync(join(folder, "game.lua"), COMMENTARY);
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), online }));
  return folder;
}

/** From the title, with a phone in each of the first three seats: each steers and fires its own boat with two fingers. */
export async function playWithPhones(screen: WatchedPage, phones: Phone[]): Promise<void> {
  for (const players of [2, 3]) {
    await phones[0].tap("right");
    await screen.next(`title for ${players}`);
  }
  await phones[0].tap("south");
  await screen.next("countdown for 3");
  for (const phone of phones) await phone.touch("right", "south");
  for (const boat of [1, 2, 3]) await eventually(() => screen.log).toContain(`boat ${boat} turns and fires`);
  for (const phone of phones) await phone.touch();
}
