import type { Pairing } from "../../engine/net/link/link.ts";
import type { Socket } from "../../engine/net/link/platform.ts";
import { ServerPairing } from "../../engine/net/link/server-pairing.ts";
import type { Online } from "../../engine/net/online.ts";
import { pagePlatform } from "./platform.ts";
import { RelayPairing } from "./relay-pairing.ts";

/** What the running script's tag says. Call it at once, from a script's top level. */
export function readOnline(): Online {
  return JSON.parse(document.currentScript?.dataset.online ?? "{}");
}

export function pairingFor(online: Online): Pairing {
  const platform = pagePlatform(online);
  if (online.relays) return new RelayPairing(online, platform);
  const { href } = new URL(online.server ?? "./", location.href);
  return new ServerPairing(href, platform, (url) => new WebSocket(url) as Socket);
}
