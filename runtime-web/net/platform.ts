// What links take from a browser.
import { codeFrom, LONG_CODE_LENGTH } from "../../engine/net/codes.ts";
import type { Clock, PeerConnection, Platform } from "../../engine/net/link/platform.ts";
import type { Online } from "../../engine/net/online.ts";

export const PAGE_CLOCK: Clock = {
  now: () => performance.now(),
  after(milliseconds, run) {
    const timer = setTimeout(run, milliseconds);
    return () => clearTimeout(timer);
  },
};

export function pagePlatform({ ice: iceServers = [], direct = true }: Online): Platform {
  const createPeer = (): PeerConnection => new RTCPeerConnection({ iceServers }) as PeerConnection;
  return { clock: PAGE_CLOCK, createPeer: direct ? createPeer : undefined };
}

export function randomCode(length = LONG_CODE_LENGTH): string {
  return codeFrom(crypto.getRandomValues(new Uint8Array(length)));
}

/** A few words that outlast a reload of this tab, or with `localStorage`, the tab itself. Where storage is blocked they do not. */
export class Memo {
  private readonly key: string;

  /** Frames of one tab share its storage, so each that has a name has its own words. */
  constructor(
    key: string,
    private readonly store: "sessionStorage" | "localStorage" = "sessionStorage",
  ) {
    this.key = `${key} ${window.name}`.trim();
  }

  read(): string | undefined {
    try {
      return window[this.store].getItem(this.key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** Gives `text` back. */
  write<T extends string | undefined>(text: T): T {
    try {
      if (text === undefined) window[this.store].removeItem(this.key);
      else window[this.store].setItem(this.key, text);
    } catch {
      // It then lasts as long as the page.
    }
    return text;
  }

  /** What is there, or else a new secret. */
  secret(): string {
    return this.read() ?? this.write(randomCode());
  }
}
