import { networkInterfaces } from "node:os";

/** Home networks first: the other private ranges are often a VPN's or a container's. */
const HOME_NETWORK = "192.168.";

/** This machine's addresses for other devices, the likeliest first. */
export function lanAddresses(interfaces = networkInterfaces()): string[] {
  return Object.values(interfaces)
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => address)
    .sort((a, b) => Number(b.startsWith(HOME_NETWORK)) - Number(a.startsWith(HOME_NETWORK)));
}

export function lanUrls(
  { scheme, port }: { scheme: string; port: number },
  interfaces = networkInterfaces(),
): string[] {
  return lanAddresses(interfaces).map((address) => `${scheme}://${address}:${port}/`);
}
