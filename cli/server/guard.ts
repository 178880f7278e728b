// Who may talk to a server of ours. Any web page that the author has open can send requests to their machine, so
// being bound to a loopback address is not enough.
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";

export const LOOPBACK = "127.0.0.1";
const LOCAL_NAMES = ["localhost", LOOPBACK];

/** "local" is the author's own browser, "lan" another device under `--host`. */
export type Caller = "local" | "lan" | "stranger";

export function callerOf({ headers, socket }: IncomingMessage, lan: boolean): Caller {
  const { host = "", origin } = headers;
  const scheme = "encrypted" in socket ? "https" : "http";
  if (origin !== undefined && origin !== `${scheme}://${host}`) return "stranger";
  const name = host.replace(/:\d+$/, "");
  if (LOCAL_NAMES.includes(name) && socket.localAddress === LOOPBACK) return "local";
  // Only an address will do: anybody can point a name of theirs at this machine.
  return lan && isIP(name) ? "lan" : "stranger";
}
