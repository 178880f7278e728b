import { onTestFinished } from "vitest";
import { pairingWith } from "../../../cli/rooms/platform.ts";
import type { Platform } from "../../../engine/net/link/platform.ts";
import { type Launch, type RunningServer, startMote } from "../cli.ts";
import { Bot, type BotOptions, cartridgeNameOf } from "./bot.ts";

export interface Visit extends Partial<BotOptions> {
  /** Whether to open the room if it is not there, as by default. */
  start?: boolean;
  /** A proxy's, in place of the server's own. */
  address?: string;
  platform?: Platform;
}

export interface GameServer extends RunningServer {
  health(): Promise<Record<string, number>>;
  /** A player who presses nothing by itself, but keeps its seat until the test ends. */
  enter(code: string, visit?: Visit): Bot;
}

let botCount = 0;

/** The built `mote rooms DIR`, until the test ends. */
export async function serveGame(folder: string, words: string[] = [], launch?: Launch): Promise<GameServer> {
  // A later `--port` takes this one's place.
  const starting = startMote(["rooms", folder, "--port", "0", ...words], launch);
  const [server, cartridge] = await Promise.all([starting, cartridgeNameOf(folder)]);
  onTestFinished(() => server.kill());
  return {
    ...server,
    health: async () => (await fetch(`${server.url}health`)).json() as Promise<Record<string, number>>,
    enter(code, { start = true, address = server.url, platform, ...options } = {}): Bot {
      const link = pairingWith(address, platform).join("match", code, { start });
      const bot = new Bot(link, { cartridge, name: `BOT${++botCount}`, ...options });
      const timer = setInterval(() => bot.post(), 50);
      onTestFinished(() => {
        clearInterval(timer);
        link.close("left");
      });
      return bot;
    },
  };
}
