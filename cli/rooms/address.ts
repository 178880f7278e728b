import type { IncomingMessage } from "node:http";
import ipaddr from "ipaddr.js";

/** What `addressOf` gives for the server's own machine. */
export const THIS_MACHINE = "local";
/** A household is given a whole /64 of IPv6 addresses, which is four of the eight groups. */
const IPV6_NETWORK_GROUPS = 4;

function networkOf(text: string): string | undefined {
  if (!ipaddr.isValid(text)) return undefined;
  const address = ipaddr.process(text);
  if (address.range() === "loopback") return THIS_MACHINE;
  return "parts" in address ? address.parts.slice(0, IPV6_NETWORK_GROUPS).join(":") : address.toString();
}

/**
 * Who is calling, for the limits. A proxy's `X-Forwarded-For` is believed only if the proxy is on this machine or among
 * `proxies`, and then only its last entry: the caller wrote the others.
 */
export function addressOf({ socket, headers }: IncomingMessage, proxies: readonly string[] = []): string {
  const peer = networkOf(socket.remoteAddress ?? "") ?? "unknown";
  const forwarded = headers["x-forwarded-for"];
  const isProxy = peer === THIS_MACHINE || proxies.some((proxy) => networkOf(proxy) === peer);
  if (forwarded === undefined || !isProxy) return peer;
  return networkOf(String(forwarded).replace(/.*,/, "").trim()) ?? "unknown";
}
