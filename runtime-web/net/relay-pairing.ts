// Pairing with no server of the author's own. Trystero introduces everybody who has a code to each other, through Nostr
// relays, and gives each pair a reliable WebRTC channel. That channel serves as the link's "relay", so a link is the same
// here as anywhere, and adds its unordered route in the usual way.
import type { joinRoom, Room } from "@trystero-p2p/nostr";
import { LONG_CODE_LENGTH } from "../../engine/net/codes.ts";
import type { Ending } from "../../engine/net/endings.ts";
import type { Link, OwnedRoom, Pairing } from "../../engine/net/link/link.ts";
import type { Platform } from "../../engine/net/link/platform.ts";
import { type Pipe, RoutedLink } from "../../engine/net/link/routed.ts";
import type { Online } from "../../engine/net/online.ts";
import { isRelayable, type RoomKind } from "../../engine/net/protocol.ts";

declare global {
  /** Set by entries/trystero.ts, which only an export with relays carries. */
  var moteJoinRoom: typeof joinRoom;
}

/** A link starts with the guest's `knock`, which every owner answers. The guest takes the first to do so. */
const Word = { knock: 32, open: 33, enter: 34, owning: 35 } as const;
/** Relays and WebRTC together are seldom slower. Nothing tells a wrong code from a slow owner but time. */
const SEARCH_MILLISECONDS = 12_000;
/** A guest that tries again keeps the connections that it has made. */
const LINGER_MILLISECONDS = 5000;

interface Listener {
  met?(peer: string): void;
  heard(peer: string, frame: Uint8Array): void;
  lost(peer: string): void;
}

/** Everybody who has one code. */
class Gathering {
  listener?: Listener;
  cancelLeaving?: () => void;
  private readonly action;
  /** For each peer, the sends that have yet to finish. Trystero keeps no order between sends that overlap. */
  private readonly queues = new Map<string, { last: Promise<void>; bytes: number }>();

  constructor(readonly room: Room) {
    this.action = room.makeAction<Uint8Array>("link");
    this.action.onMessage = (data, { peerId }) => {
      if (data instanceof Uint8Array) this.listener?.heard(peerId, data);
    };
    room.onPeerJoin = (peer) => this.listener?.met?.(peer);
    room.onPeerLeave = (peer) => {
      this.queues.delete(peer);
      this.listener?.lost(peer);
    };
  }

  say(word: number, ...peers: string[]): void {
    for (const peer of peers.length > 0 ? peers : Object.keys(this.room.getPeers()))
      this.send(peer, Uint8Array.of(word));
  }

  pipeTo(peer: string, close: () => void): Pipe {
    const { queues } = this;
    return {
      get backlog(): number {
        return queues.get(peer)?.bytes ?? 0;
      },
      send: (frame) => this.send(peer, frame),
      close,
    };
  }

  private send(target: string, frame: Uint8Array): void {
    const queue = this.queues.get(target) ?? { last: Promise.resolve(), bytes: 0 };
    const sent = (): void => {
      queue.bytes -= frame.length;
    };
    queue.bytes += frame.length;
    // It fails only for a peer that has gone, which `onPeerLeave` tells.
    queue.last = queue.last.then(() => this.action.send(frame, { target })).then(sent, sent);
    this.queues.set(target, queue);
  }
}

export class RelayPairing implements Pairing {
  readonly codeLength = LONG_CODE_LENGTH;
  private readonly gatherings = new Map<string, Gathering>();

  constructor(
    private readonly online: Online,
    private readonly platform: Platform,
  ) {}

  own(kind: RoomKind, code: string): OwnedRoom {
    const links = new Map<string, RoutedLink>();
    const part = (peer: string): void => {
      links.get(peer)?.detach("left");
      links.delete(peer);
    };
    const admit = (peer: string, gathering: Gathering): void => {
      part(peer);
      const link = new RoutedLink("owner", this.platform);
      links.set(peer, link);
      link.attach(gathering.pipeTo(peer, () => links.get(peer) === link && links.delete(peer)));
      room.onGuest?.(link);
    };
    const { gathering, leave } = this.gather(kind, code, {
      heard(peer, frame): void {
        if (frame[0] === Word.knock) gathering?.say(Word.open, peer);
        else if (frame[0] === Word.enter && gathering) admit(peer, gathering);
        else if (isRelayable(frame)) links.get(peer)?.receive(frame);
      },
      lost: part,
    });
    // Guests may be waiting already, as when a match is handed over.
    gathering?.say(Word.owning);
    const cancel = this.platform.clock.after(0, () => (gathering ? room.onOpen?.() : room.onClose?.("insecure")));
    const room: OwnedRoom = {
      close(): void {
        cancel();
        for (const peer of links.keys()) part(peer);
        leave();
      },
    };
    return room;
  }

  join(kind: RoomKind, code: string, { start = false } = {}): Link {
    const link = new RoutedLink("guest", this.platform);
    const { clock } = this.platform;
    if (start) {
      clock.after(0, () => link.detach("unknown"));
      return link;
    }
    let owner: string | undefined;
    const fail = (ending: Ending): void => {
      leave();
      link.detach(ending);
    };
    const { gathering, leave } = this.gather(kind, code, {
      met: (peer) => owner ?? gathering?.say(Word.knock, peer),
      heard(peer, frame): void {
        if (peer === owner && isRelayable(frame)) link.receive(frame);
        else if (!owner && frame[0] === Word.owning) gathering?.say(Word.knock, peer);
        else if (!owner && frame[0] === Word.open && gathering) {
          owner = peer;
          stopSearching();
          gathering.say(Word.enter, peer);
          link.attach(gathering.pipeTo(peer, leave));
        }
      },
      lost: (peer) => peer === owner && fail("left"),
    });
    gathering?.say(Word.knock);
    const stopSearching = gathering
      ? clock.after(SEARCH_MILLISECONDS, () => fail("unanswered"))
      : clock.after(0, () => fail("insecure"));
    return link;
  }

  /** There is no gathering where the browser lacks what Trystero needs. */
  private gather(kind: RoomKind, code: string, listener: Listener): { gathering?: Gathering; leave(): void } {
    if (!crypto.subtle || !globalThis.RTCPeerConnection) return { leave: () => {} };
    const { relays: urls, ice: iceServers = [] } = this.online;
    const name = `${kind} ${code}`;
    const config = { appId: `mote-${kind}`, password: code, relayConfig: { urls }, rtcConfig: { iceServers } };
    const gathering = this.gatherings.get(name) ?? new Gathering(moteJoinRoom(config, code));
    this.gatherings.set(name, gathering);
    gathering.cancelLeaving?.();
    gathering.listener = listener;
    const leave = (): void => {
      if (gathering.listener !== listener) return;
      gathering.listener = undefined;
      gathering.cancelLeaving = this.platform.clock.after(LINGER_MILLISECONDS, () => {
        this.gatherings.delete(name);
        gathering.room.leave();
      });
    };
    return { gathering, leave };
  }
}
