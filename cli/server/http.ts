// The small HTTP server behind every command that serves. It answers a fixed table of routes, so that no request
// can name a file on disk.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";
import { MAX_CARTRIDGE_BYTES } from "../../engine/cartridge/limits.ts";
import { UserError } from "../user-error.ts";
import { type Caller, callerOf, LOOPBACK } from "./guard.ts";

/** Apart from `mote serve`, whose exports install a worker that answers for their port. */
const TOOL_PORT = 4680;
const PORTS_TO_TRY = 100;
const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".png": "image/png",
};

export interface Request {
  url: URL;
  /** Whether it comes from the author's own browser. */
  local: boolean;
  body(): Promise<Buffer>;
}

export interface Reply {
  status?: number;
  /** An extension that gives the media type, such as ".html". Plain text unless given. */
  type?: string;
  body: string | Uint8Array;
}

/** By method and path, such as `GET /`. A `UserError` that a route throws is answered with 400 and its message. */
export type Routes = Record<string, (request: Request) => Reply | Promise<Reply>>;

export interface ServerOptions {
  routes: Routes;
  /** Unless given, the first free one from `firstPort`. */
  port?: number;
  firstPort?: number;
  /** Lets other devices in, for GET routes and `upgrade` only. */
  lan?: boolean;
  /** Treats every caller as another device, whatever name it came by and whatever site sent it. For what is published. */
  published?: boolean;
  /** Serves with a certificate that is made now. */
  https?: boolean;
  /** Takes over a connection that asks to become a WebSocket. */
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface Listening {
  url: string;
  port: number;
  scheme: "http" | "https";
  close(): void;
}

/** A route for content that never changes. */
export function fixedFile(name: string, body: string | Uint8Array): () => Reply {
  return () => ({ type: extname(name), body });
}

async function answer(request: IncomingMessage, caller: Caller, routes: Routes): Promise<Reply> {
  const method = request.method === "HEAD" ? "GET" : request.method;
  if (caller === "stranger") return { status: 403, body: "This server answers its own pages only." };
  if (caller === "lan" && method !== "GET") {
    return { status: 403, body: "Files can be saved only from the computer that runs mote." };
  }
  const url = new URL(`http://${LOOPBACK}${request.url}`);
  const route = routes[`${method} ${url.pathname}`];
  if (!route) return { status: 404, body: "Not found." };
  if (method !== "GET" && !(Number(request.headers["content-length"]) <= MAX_CARTRIDGE_BYTES)) {
    return { status: 413, body: `A request must state its length, of ${MAX_CARTRIDGE_BYTES} bytes at most.` };
  }
  return route({ url, local: caller === "local", body: () => buffer(request) });
}

function send(response: ServerResponse, { status = 200, type = ".txt", body }: Reply): void {
  response.writeHead(status, {
    "content-type": MEDIA_TYPES[type] ?? "application/octet-stream",
    "content-length": Buffer.byteLength(body),
    "cache-control": "no-cache",
    "x-content-type-options": "nosniff",
    // A script or image tag sends no Origin; this keeps other sites' tags from loading what we serve.
    "cross-origin-resource-policy": "same-origin",
  });
  response.end(body);
}

async function bind(
  server: Server,
  address: string,
  { port: chosen, firstPort = TOOL_PORT }: ServerOptions,
): Promise<void> {
  for (let port = chosen ?? firstPort; ; port++) {
    try {
      await once(server.listen(port, address), "listening");
      return;
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
      if (taken && chosen === undefined && port < firstPort + PORTS_TO_TRY) continue;
      throw new UserError(`Port ${port} is ${taken ? "in use" : "not available"}; choose another with --port.`);
    }
  }
}

export async function listen(options: ServerOptions): Promise<Listening> {
  const { routes, lan = false, published, https, upgrade } = options;
  const identify = (request: IncomingMessage): Caller => (published ? "lan" : callerOf(request, lan));
  const server = https
    ? createSecureServer(await (await import("./certificate.ts")).makeCertificate())
    : createServer();
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    answer(request, identify(request), routes)
      .catch((error: Error): Reply => ({ status: error instanceof UserError ? 400 : 500, body: error.message }))
      .then((reply) => send(response, reply));
  });
  server.on("upgrade", (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    if (upgrade && identify(request) !== "stranger") upgrade(request, socket, head);
    else socket.on("error", () => socket.destroy()).end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await bind(server, lan ? "0.0.0.0" : LOOPBACK, options);
  const { port } = server.address() as AddressInfo;
  const scheme = https ? "https" : "http";
  return { port, scheme, url: `${scheme}://${LOOPBACK}:${port}/`, close: () => server.close().closeAllConnections() };
}
