import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { RoomServer, type RoomServerOptions } from "../../../cli/rooms/server.ts";

/** A room server on loopback, in this process, until the test ends. */
export async function startRoomServer(options?: RoomServerOptions): Promise<{ server: RoomServer; address: string }> {
  const server = new RoomServer(options);
  const http = createServer().on("upgrade", (request, stream, head) => server.upgrade(request, stream, head));
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    http.close();
  });
  return { server, address: `http://127.0.0.1:${(http.address() as AddressInfo).port}/` };
}
