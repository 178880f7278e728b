// WebRTC in Node, through node-datachannel. That is native code, and optional: without it all goes over the WebSocket.
import type { Description, PeerConnection, Platform } from "../../engine/net/link/platform.ts";
import type { Online } from "../../engine/net/online.ts";
import { NODE_CLOCK } from "./platform.ts";

type PeerClass = new (configuration: object) => PeerConnection;

/** Not written in the `import()`, so that the bundler leaves it for Node to find. */
const PACKAGE = "node-datachannel/polyfill";

/**
 * A server is found by its callers, and learns their addresses from their own packets. Using the addresses that they
 * name would let any caller point it at another machine.
 */
function deafToCandidates(Peer: PeerClass): PeerClass {
  return class extends Peer {
    override async addIceCandidate(): Promise<void> {}

    override setRemoteDescription({ type, sdp }: Description): Promise<void> {
      return super.setRemoteDescription({ type, sdp: sdp?.replace(/^\s*a=candidate:.*(\r?\n|$)/gim, "") });
    }
  };
}

async function loadPeerClass({ direct }: Online): Promise<PeerClass | undefined> {
  return direct === false ? undefined : (await import(PACKAGE).catch(() => undefined))?.RTCPeerConnection;
}

export async function clientPlatform(online: Online = {}): Promise<Platform> {
  const Peer = await loadPeerClass(online);
  return { clock: NODE_CLOCK, createPeer: Peer && (() => new Peer({ iceServers: online.ice ?? [] })) };
}

/** Every caller uses the one UDP port that `port` gives, so that a firewall needs only that open. */
export async function serverPlatform(port: () => number, online: Online = {}): Promise<Platform> {
  const loaded = await loadPeerClass(online);
  const Peer = loaded && deafToCandidates(loaded);
  const configuration = (): object => ({
    iceServers: online.ice ?? [],
    enableIceUdpMux: true,
    portRangeBegin: port(),
    portRangeEnd: port(),
  });
  return { clock: NODE_CLOCK, createPeer: Peer && (() => new Peer(configuration())) };
}
