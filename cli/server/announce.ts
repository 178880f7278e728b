import { networkInterfaces } from "node:os";
import open from "open";
import { renderUnicodeCompact } from "uqr";
import type { Listening } from "./http.ts";
import { lanUrls } from "./lan.ts";

const CERTIFICATE_NOTE = "The certificate was made just now, so each browser will warn about it once. Choose to go on.";

/** What to print so that a phone can find the server: this machine's addresses, and the likeliest as a QR code. */
export function lanDirections(server: Pick<Listening, "scheme" | "port">, interfaces = networkInterfaces()): string {
  const urls = lanUrls(server, interfaces);
  if (urls.length === 0) return "This computer is on no network, so no other device can reach it yet.";
  return `On your network: ${urls.join("  ")}\n${renderUnicodeCompact(urls[0], { border: 2 })}`;
}

/** Says where a server is, and opens it in the browser if asked. */
export function announce(server: Listening, options: { open?: boolean; lan?: boolean }): void {
  const { url, scheme } = server;
  console.log(`Serving ${url} (Ctrl+C stops)`);
  if (options.lan) console.log(lanDirections(server));
  if (scheme === "https") console.log(CERTIFICATE_NOTE);
  if (options.open) open(url).catch(() => console.log("No browser could be opened; open that address yourself."));
}
