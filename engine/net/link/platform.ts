// What links take from the world outside the engine. A browser's own classes fit these, and so do those of `ws` and of
// node-datachannel, so pages, the server and headless players share one implementation.

export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** Gives a function that cancels it. */
  after(milliseconds: number, run: () => void): () => void;
}

interface Listenable<Events> {
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
}

interface ByteStream {
  binaryType: string;
  readonly bufferedAmount: number;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export interface Socket
  extends ByteStream,
    Listenable<{ message: { data: unknown }; close: { code: number; reason: string }; error: unknown }> {}

export interface DataChannel extends ByteStream, Listenable<{ message: { data: unknown }; close: unknown }> {
  readonly readyState: string;
}

export interface Description {
  type: "offer" | "answer" | "pranswer" | "rollback";
  sdp?: string;
}

export interface Candidate {
  candidate: string;
  sdpMid?: string | null;
}

export interface PeerConnection
  extends Listenable<{ icecandidate: { candidate: Candidate | null }; connectionstatechange: unknown }> {
  readonly connectionState: string;
  createDataChannel(
    label: string,
    options: { negotiated: true; id: number; ordered?: boolean; maxRetransmits?: number },
  ): DataChannel;
  createOffer(): Promise<Description>;
  createAnswer(): Promise<Description>;
  setLocalDescription(description: Description): Promise<void>;
  setRemoteDescription(description: Description): Promise<void>;
  addIceCandidate(candidate: Candidate): Promise<void>;
  close(): void;
}

export interface Platform {
  clock: Clock;
  /** Without it, everything goes through the relay. */
  createPeer?(): PeerConnection;
}
