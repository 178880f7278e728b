import { RoutedLink } from "../../../engine/net/link/routed.ts";
import type { FakePeers } from "./fake-peers.ts";
import type { VirtualClock } from "./virtual-clock.ts";

const NEGOTIATION_STEPS = 5;

export interface RoutedPair {
  owner: RoutedLink;
  guest: RoutedLink;
  /** Set its backlog to congest it. */
  relay: { backlog: number };
}

/** Both ends of a link whose relay takes `delay` milliseconds each way, with its direct route negotiated. */
export async function routedPair(clock: VirtualClock, peers: FakePeers, delay = 20): Promise<RoutedPair> {
  const platform = { clock, createPeer: peers.createPeer };
  const pair = { owner: new RoutedLink("owner", platform), guest: new RoutedLink("guest", platform) };
  const relay = { backlog: 0 };
  const connect = (from: RoutedLink, to: RoutedLink): void =>
    from.attach({
      get backlog() {
        return relay.backlog;
      },
      send: (frame) => clock.after(delay, () => to.receive(frame)),
      close: () => clock.after(delay, () => to.detach("left")),
    });
  connect(pair.owner, pair.guest);
  connect(pair.guest, pair.owner);
  for (let step = 0; step < NEGOTIATION_STEPS; step++) {
    await new Promise(setImmediate);
    clock.advance(delay);
  }
  return { ...pair, relay };
}
