// `mote rooms`: the room server behind HTTP, with a game's export if it was given one.
import { setTimeout } from "node:timers/promises";
import { prepareGame } from "../export/game.ts";
import { siteOf } from "../export/site.ts";
import { siteRoutes } from "../export/site-routes.ts";
import { Packer } from "../pack/packer.ts";
import { announce } from "../server/announce.ts";
import { listen, type Reply, type Routes } from "../server/http.ts";
import { lanUrls } from "../server/lan.ts";
import { isRoomCall, RoomServer } from "./server.ts";

/** Apart from the other commands' ports, since an export installs a worker that answers for its own. */
const FIRST_PORT = 4780;
/** Long enough for most matches to end. */
export const DRAIN_SECONDS = 600;

/** The flags of `mote rooms`. */
export interface RoomsOptions {
  port?: number;
  host?: boolean;
  https?: boolean;
  proxy?: string[];
  drain?: number;
}

function healthRoutes(server: RoomServer): Routes {
  const answer = (whileDraining: number) => (): Reply => {
    const { status } = server;
    return { status: status.draining ? whileDraining : 200, type: ".json", body: JSON.stringify(status) };
  };
  // HAProxy takes a 503 for a dead server, and a 404 for one that keeps its rooms but takes no new ones.
  return { "GET /health": answer(503), "GET /accepting": answer(404) };
}

export async function serveRooms(directory: string | undefined, options: RoomsOptions): Promise<void> {
  const { port, host: lan, https, proxy: proxies, drain = DRAIN_SECONDS } = options;
  const game = directory === undefined ? undefined : await prepareGame(new Packer(directory), directory, "./");
  const server = new RoomServer({ proxies });
  const routes = healthRoutes(server);
  const listening = await listen({
    routes,
    port,
    firstPort: FIRST_PORT,
    lan,
    https,
    published: true,
    upgrade: (request, stream, head) =>
      isRoomCall(request) ? server.upgrade(request, stream, head) : stream.destroy(),
  });
  if (game) {
    const lanAddress = lan ? lanUrls(listening).at(0) : undefined;
    Object.assign(routes, siteRoutes(siteOf({ ...game, online: { ...game.online, lanAddress } })));
  }
  // The handler is there for the first signal only, so a second ends the server at once.
  process.once("SIGTERM", async () => {
    const drained = server.drain();
    console.log(`Draining: no new rooms. Stopping when the open ones have emptied, or in ${drain} seconds.`);
    await Promise.race([drained, setTimeout(drain * 1000, undefined, { ref: false })]);
    server.close();
    listening.close();
  });
  announce(listening, { lan });
}
