// The direct route of a link: a WebRTC connection, negotiated over the relay. The guest offers and the owner answers.
import * as z from "zod/mini";
import { decodeMessage, encodeMessage } from "../messages.ts";
import type { DataChannel, Description, PeerConnection } from "./platform.ts";

/** A machine with many interfaces has a dozen or two. Past this, the peer is only making us send probes. */
const MAX_SIGNALS = 64;

const signalSchema = z.union([
  z.object({ type: z.enum(["offer", "answer"]), sdp: z.string() }),
  z.object({ candidate: z.string(), sdpMid: z.nullish(z.string()) }),
]);

export interface DirectListener {
  /** To be carried to the other side's `hear`. */
  signal(bytes: Uint8Array): void;
  frame(frame: Uint8Array): void;
  closed(): void;
}

export class DirectRoute {
  /** Unordered, and never sent again. */
  readonly packets: DataChannel;
  /** Reliable. It is used only once the relay is lost. */
  readonly messages: DataChannel;
  private negotiation = Promise.resolve();
  private signals = 0;

  constructor(
    private readonly peer: PeerConnection,
    private readonly listener: DirectListener,
  ) {
    this.packets = peer.createDataChannel("packets", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
    this.messages = peer.createDataChannel("messages", { negotiated: true, id: 1 });
    for (const channel of [this.packets, this.messages]) {
      channel.binaryType = "arraybuffer";
      channel.addEventListener("message", ({ data }) => {
        if (data instanceof ArrayBuffer) listener.frame(new Uint8Array(data));
      });
      channel.addEventListener("close", () => listener.closed());
    }
    peer.addEventListener("icecandidate", ({ candidate: found }) => {
      if (!found?.candidate) return;
      // In turn, so that no candidate overtakes the description that it belongs to.
      this.inTurn(async () => listener.signal(encodeMessage({ candidate: found.candidate, sdpMid: found.sdpMid })));
    });
    peer.addEventListener("connectionstatechange", () => {
      if (peer.connectionState === "failed") listener.closed();
    });
  }

  get open(): boolean {
    return this.packets.readyState === "open" && this.messages.readyState === "open";
  }

  offer(): void {
    this.inTurn(async () => this.describe(await this.peer.createOffer()));
  }

  hear(bytes: Uint8Array): void {
    const signal = ++this.signals <= MAX_SIGNALS && decodeMessage(signalSchema, bytes);
    if (!signal) return;
    this.inTurn(async () => {
      if ("candidate" in signal) return this.peer.addIceCandidate(signal);
      await this.peer.setRemoteDescription(signal);
      if (signal.type === "offer") await this.describe(await this.peer.createAnswer());
    });
  }

  close(): void {
    this.peer.close();
  }

  private async describe(description: Description): Promise<void> {
    await this.peer.setLocalDescription(description);
    this.listener.signal(encodeMessage({ type: description.type, sdp: description.sdp }));
  }

  /** A step that fails leaves the route unopened at worst, and the relay carries on. */
  private inTurn(step: () => Promise<void>): void {
    this.negotiation = this.negotiation.then(step).catch(() => {});
  }
}
