// As much of a Nostr relay (NIP-01) as Trystero uses: subscriptions by an "x" tag, and events that are passed on and not kept.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";

/** On loopback, until the test ends. Gives its address. */
export async function startNostrRelay(): Promise<string> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const subscriptions = new Map<WebSocket, Map<string, string[]>>();
  const publish = (event: { tags: string[][] }): void => {
    const topic = event.tags.find(([name]) => name === "x")?.[1] ?? "";
    for (const [socket, own] of subscriptions) {
      for (const [id, topics] of own) if (topics.includes(topic)) socket.send(JSON.stringify(["EVENT", id, event]));
    }
  };
  server.on("connection", (socket) => {
    const own = new Map<string, string[]>();
    subscriptions.set(socket, own);
    socket.on("error", () => socket.terminate()).on("close", () => subscriptions.delete(socket));
    socket.on("message", (data) => {
      const [verb, subject, filter] = JSON.parse(String(data));
      if (verb === "CLOSE") own.delete(subject);
      else if (verb === "REQ") {
        own.set(subject, filter["#x"]);
        socket.send(JSON.stringify(["EOSE", subject]));
      } else {
        socket.send(JSON.stringify(["OK", subject.id, true, ""]));
        publish(subject);
      }
    });
  });
  await once(server, "listening");
  onTestFinished(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  return `ws://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
