// What links take from Node.
import { WebSocket } from "ws";
import type { Pairing } from "../../engine/net/link/link.ts";
import type { Clock, Platform, Socket } from "../../engine/net/link/platform.ts";
import { ServerPairing } from "../../engine/net/link/server-pairing.ts";
import { ENVELOPE_BYTES, MAX_FRAME_BYTES } from "../../engine/net/protocol.ts";

export const NODE_CLOCK: Clock = {
  now: () => performance.now(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

/** `address` is a room server's, ending in a slash. */
export function pairingWith(address: string, platform: Platform = { clock: NODE_CLOCK }): Pairing {
  const options = { maxPayload: ENVELOPE_BYTES + MAX_FRAME_BYTES, perMessageDeflate: false };
  return new ServerPairing(address, platform, (url) => new WebSocket(url, options) as Socket);
}
