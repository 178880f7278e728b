import { networkInterfaces } from "node:os";
import open from "open";
import { renderUnicodeCompact } from "uqr";
import type { Listening } from "./http.ts";

/** Home networks first: the other private ranges are often a VPN's or a container's. */
const HOME_NETWORK = "192.168.";

/** What to print so that a phone can find the server: this machine's addresses, and the likeliest as a QR code. */
export function lanDirections(port: number, interfaces = networkInterfaces()): string {
  const urls = Object.values(interfaces)
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .sort((a, b) => Number(b.address.startsWith(HOME_NETWORK)) - Number(a.address.startsWith(HOME_NETWORK)))
    .map(({ address }) => `http://${address}:${port}/`);
  if (urls.length === 0) return "This computer is on no network, so no other device can reach it yet.";
  return `On your network: ${urls.join("  ")}\n${renderUnicodeCompact(urls[0], { border: 2 })}`;
}

/** Says where a server is, and opens it in the browser if asked. */
export function announce({ url, port }: Listening, options: { open?: boolean; lan?: boolean }): void {
  console.log(`Serving ${url} (Ctrl+C stops)`);
  if (options.lan) console.log(lanDirections(port));
  if (options.open) open(url).catch(() => console.log("No browser could be opened; open that address yourself."));
}
