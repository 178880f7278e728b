// `mote rooms`: the room server behind HTTP, with a game's export if it was given one.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { linkTo } from "../../engine/net/codes.ts";
import { prepareGame, type ShippedGame } from "../export/game.ts";
import { siteOf } from "../export/site.ts";
import { siteRoutes } from "../export/site-routes.ts";
import { writeFileAtomically } from "../files/write.ts";
import { Packer } from "../pack/packer.ts";
import { announce } from "../server/announce.ts";
import { type Listening, listen, type Reply, type Routes } from "../server/http.ts";
import { lanUrls } from "../server/lan.ts";
import { printable } from "../terminal/text.ts";
import { explaining, UserError } from "../user-error.ts";
import { type Admit, admitting, loadAdmitFunction } from "./admission.ts";
import { Games } from "./games/games.ts";
import { type HostedGame, HostedRoom } from "./hosted-room.ts";
import { LIMITS } from "./limits.ts";
import { isRoomCall, RoomServer } from "./server.ts";
import { serverPlatform } from "./webrtc.ts";

/** Apart from the other commands' ports, since an export installs a worker that answers for its own. */
const FIRST_PORT = 4780;
/** Long enough for most matches to end. */
export const DRAIN_SECONDS = 600;

const FAREWELL_MILLISECONDS = 500;

/** The flags of `mote rooms`. */
export interface RoomsOptions {
  port?: number;
  host?: boolean;
  https?: boolean;
  proxy?: string[];
  drain?: number;
  room?: string[];
  recordings?: string;
  admit?: string;
  maxRooms?: number;
}

/** Each recording that is saved, to tell apart those of one millisecond. */
let recordingCount = 0;

function saveRecording(folder: string, json: string): void {
  const name = `match_${new Date().toISOString().replace(/\D/g, "")}_${++recordingCount}.json`;
  try {
    writeFileAtomically(join(folder, name), json);
  } catch (error) {
    console.error((error as Error).message);
  }
}

async function admitFrom(file: string): Promise<Admit> {
  return admitting(await loadAdmitFunction(file), (why) => console.error(`${file} failed: ${printable(why)}`));
}

async function hostedGame(
  game: ShippedGame,
  { recordings, admit: file }: RoomsOptions,
  port: () => number,
): Promise<HostedGame> {
  const admit = file === undefined ? undefined : await admitFrom(file);
  if (recordings !== undefined)
    explaining(`Cannot make ${recordings}`, () => mkdirSync(recordings, { recursive: true }));
  const platform = await serverPlatform(port, game.online);
  if (!platform.createPeer && game.online?.direct !== false) {
    console.log("node-datachannel is not installed, so matches will use the WebSocket alone.");
  }
  const keep = recordings === undefined ? undefined : (json: string) => saveRecording(recordings, json);
  return { games: new Games(game.cartridge, keep), platform, admit, report: console.error };
}

function healthRoutes(server: RoomServer, games?: Games): Routes {
  const answer = (whileDraining: number) => (): Reply => {
    const status = { ...server.status, ...games?.figures, memory: process.memoryUsage.rss() };
    return { status: status.draining ? whileDraining : 200, type: ".json", body: JSON.stringify(status) };
  };
  // HAProxy takes a 503 for a dead server, and a 404 for one that keeps its rooms but takes no new ones.
  return { "GET /health": answer(503), "GET /accepting": answer(404) };
}

export async function serveRooms(directory: string | undefined, options: RoomsOptions): Promise<void> {
  const { port, host: lan, https, proxy: proxies, drain = DRAIN_SECONDS, maxRooms: rooms = LIMITS.rooms } = options;
  const needsGame = (["room", "recordings", "admit"] as const).find((name) => options[name] !== undefined);
  if (needsGame && directory === undefined) throw new UserError(`--${needsGame} needs a game to run: mote rooms DIR.`);
  const game = directory === undefined ? undefined : await prepareGame(new Packer(directory), directory, "./");
  const hosted = game && (await hostedGame(game, options, () => listening.port));
  const runMatch =
    hosted && ((code: string, kept: boolean, closed: () => void) => new HostedRoom(hosted, code, kept, closed));
  const server = new RoomServer({ proxies, runMatch, runsEveryMatch: options.admit !== undefined, limits: { rooms } });
  const routes = healthRoutes(server, hosted?.games);
  const listening: Listening = await listen({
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
    await hosted?.games.stopped();
    listening.close();
    // WebRTC's threads would keep the process alive. The last close frames leave first.
    setTimeout(FAREWELL_MILLISECONDS, undefined, { ref: false }).then(() => process.exit());
  });
  announce(listening, { lan });
  for (const code of new Set(options.room)) {
    server.keepOpen(code);
    console.log(`Room ${linkTo((lan && lanUrls(listening).at(0)) || listening.url, "room", code)}`);
  }
}
