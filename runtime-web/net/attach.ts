import type { Online } from "../../engine/net/online.ts";
import { addStyle } from "../dom.ts";
import type { Player } from "../player/player.ts";
import { gameAddress } from "./address.ts";
import { CARD_STYLE } from "./card.ts";
import { pairingFor } from "./pairing.ts";
import { Phones } from "./phones/phones.ts";

/** Gives the page's own game its phones. Nothing is contacted until a player, the game or the page's link asks. */
export function attachOnline(player: Player, online: Online): void {
  addStyle(player.overlay.getRootNode() as ShadowRoot, CARD_STYLE);
  const phones = new Phones(player, pairingFor(online), gameAddress(online));
  player.addOns.push(phones);
  addEventListener("pagehide", () => phones.destroy());
  // A page that comes back from the browser's cache has lost its connections.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // Pasting a link into a tab that has the game open changes only the fragment.
  addEventListener("hashchange", () => location.reload());
}
