/** How a page finds others: the manifest's `online`. It is JSON, in the `data-online` of the page's script. */
export interface Online {
  /** A room server's address, ending in a slash. It may be relative to the page. */
  server?: string;
  /** Nostr relays, in place of a server. */
  relays?: string[];
  /** STUN and TURN servers. There is no default. */
  ice?: { urls: string; username?: string; credential?: string }[];
  /** False keeps everything on the server's relay, so that players never learn each other's addresses. */
  direct?: boolean;
  /** The game's address for other devices, where the page's own is a loopback one. */
  lanAddress?: string;
}
