import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const TYPES: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

export interface StaticHost {
  origin: string;
  close(): Promise<void>;
}

/** A static host like itch.io's, on loopback: it refuses folders and missing files alike, and lets browsers cache the rest. */
export async function serveFiles(
  files: Record<string, string | Uint8Array>,
  headers: Record<string, string> = {},
): Promise<StaticHost> {
  const server = createServer((request, response) => {
    const [path] = (request.url ?? "").split("?");
    const type = TYPES[extname(path)] ?? "application/json";
    response.writeHead(files[path] ? 200 : 403, { "content-type": type, "cache-control": "max-age=600", ...headers });
    response.end(files[path]);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
