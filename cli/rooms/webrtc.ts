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

export async function webRtcPlatform(role: "server" | "client", { ice = [], direct }: Online = {}): Promise<Platform> {
  const loaded = direct === false ? undefined : await import(PACKAGE).catch(() => undefined);
  if (!loaded) return { clock: NODE_CLOCK };
  const Peer: PeerClass = role === "server" ? deafToCandidates(loaded.RTCPeerConnection) : loaded.RTCPeerConnection;
  return { clock: NODE_CLOCK, createPeer: () => new Peer({ iceServers: ice }) };
}
