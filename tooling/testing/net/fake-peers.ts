// Stands in for WebRTC, on a virtual clock, so that a test can break the direct route at a chosen moment.
import type { Clock, DataChannel, Description, PeerConnection } from "../../../engine/net/link/platform.ts";

class FakeChannel extends EventTarget {
  binaryType = "blob";
  readyState = "connecting";
  readonly bufferedAmount = 0;
  other?: FakeChannel;

  constructor(private readonly network: FakePeers) {
    super();
  }

  send(bytes: Uint8Array): void {
    if (this.network.blackHole) return;
    const data = bytes.slice().buffer;
    this.network.clock.after(1, () => this.other?.dispatchEvent(new MessageEvent("message", { data })));
  }

  close(): void {
    if (this.readyState === "closed") return;
    this.readyState = "closed";
    this.network.clock.after(1, () => {
      this.dispatchEvent(new Event("close"));
      this.other?.close();
    });
  }
}

export class FakePeers {
  /** While set, all that is sent directly vanishes, and nothing says so. */
  blackHole = false;
  /** Each peer's channels. A description is the number of the peer that made it. */
  private readonly channels: FakeChannel[][] = [];

  constructor(readonly clock: Clock) {}

  readonly createPeer = (): PeerConnection => {
    const own: FakeChannel[] = [];
    const sdp = String(this.channels.push(own) - 1);
    return {
      connectionState: "new",
      addEventListener: () => {},
      createDataChannel: () => own[own.push(new FakeChannel(this)) - 1] as unknown as DataChannel,
      createOffer: async () => ({ type: "offer", sdp }),
      createAnswer: async () => ({ type: "answer", sdp }),
      setLocalDescription: async () => {},
      setRemoteDescription: async (remote: Description) => {
        for (const [id, channel] of own.entries()) {
          Object.assign(channel, { other: this.channels[Number(remote.sdp)][id], readyState: "open" });
        }
      },
      addIceCandidate: async () => {},
      close: () => {
        for (const channel of own) channel.close();
      },
    };
  };

  /** Closes every channel, as a browser does when it gives a connection up. */
  closeAll(): void {
    for (const channel of this.channels.flat()) channel.close();
  }
}
