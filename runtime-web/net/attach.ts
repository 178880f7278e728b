import { codeInLink } from "../../engine/net/codes.ts";
import type { Online } from "../../engine/net/online.ts";
import { addStyle } from "../dom.ts";
import type { Player } from "../player/player.ts";
import { gameAddress } from "./address.ts";
import { CARD_STYLE } from "./card.ts";
import { Match, type MatchTools } from "./match/match.ts";
import { MATCH_STYLE, MatchPages } from "./match/pages.ts";
import { pairingFor } from "./pairing.ts";
import { Phones } from "./phones/phones.ts";

/**
 * Gives the page's own game its phones and its online play, before its first tick. Nothing is contacted until a player,
 * the game or the page's link asks.
 */
export function attachOnline(player: Player, online: Online, tools?: MatchTools): Match {
  const [pairing, address] = [pairingFor(online), gameAddress(online)];
  const match = Object.assign(new Match(player, pairing), { tools });
  const pages = new MatchPages(player, match, address);
  const phones = new Phones(player, pairing, address);
  addStyle(player.overlay.getRootNode() as ShadowRoot, CARD_STYLE + MATCH_STYLE);
  player.addOns.push(match, pages, phones);
  // The first console was made before there was anything to adjust its host.
  if (!tools) player.restart();

  const room = codeInLink(location.hash, "room");
  if (room !== undefined) pages.join(room);
  addEventListener("pagehide", () => {
    match.suspend();
    phones.destroy();
  });
  // A page that comes back from the browser's cache has lost its connections.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Pasting a link into a tab that has the game open changes only the fragment.
  addEventListener("hashchange", () => /[#&](room|pad|screen)\b/.test(location.hash) && location.reload());
  return match;
}
