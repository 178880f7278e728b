import type { Online } from "../../engine/net/online.ts";

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export interface GameAddress {
  href: string;
  /** Why another device cannot open it, if it cannot. */
  problem?: string;
}

/** Where another device finds this game. */
export function gameAddress({ lanAddress }: Online): GameAddress {
  const { protocol, hostname, pathname, search } = location;
  const [href] = location.href.split("#");
  if (protocol === "file:") return { href, problem: "Other devices cannot open a file. Put the game on the web." };
  if (!LOOPBACK.test(hostname)) return { href };
  if (lanAddress) return { href: new URL(pathname + search, lanAddress).href };
  return { href, problem: "Only this computer can open this address. Start mote with --host to let others in." };
}
