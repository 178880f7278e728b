// Lets an exported game start offline. The network comes first, so a new upload shows at the next visit; the copy
// kept here is replaced whole when this script changes, which it does with every upload.

/** Written above this script by `mote export`. */
declare const UPLOAD: { version: string; page: string; files: string[] };

/** What this script uses of a worker's scope, whose own types cannot be loaded beside the DOM's. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** A connection that has not given the whole page by now counts as none. */
const PATIENCE_MS = 3000;
const FIRST_SERVER_ERROR = 500;

const { scope } = self.registration;
/** Games may share an origin, and with it the list of caches. */
const OURS = `mote ${scope} `;
const CACHE = OURS + UPLOAD.version;
const absolute = (file: string): string => new URL(file, scope).href;
const urls = UPLOAD.files.map(absolute);

async function keepCopy(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderCopies(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  await self.clients.claim();
}

/** A download can stall or break off after its headers have come, so the response is given only once it is whole. */
async function download(request: Request): Promise<Response> {
  const response = await fetch(request, { cache: "no-cache" });
  await response.clone().arrayBuffer();
  return response;
}

async function respond(request: Request, url: string): Promise<Response> {
  const found = await caches.match(url, { cacheName: CACHE });
  if (!found) return fetch(request);
  // Some hosts redirect index.html to its folder, and a page may not load from a response that remembers that.
  const copy = new Response(found.body, found);
  const isVersioned = url.includes("?");
  if (isVersioned) return copy;
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([download(request).catch(() => undefined), late]);
  return fresh && fresh.status < FIRST_SERVER_ERROR ? fresh : copy;
}

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  const page = absolute(UPLOAD.page);
  const url = address === scope || address === page ? page : request.url;
  if (request.method === "GET" && urls.includes(url)) event.respondWith(respond(request, url));
});

export {};
