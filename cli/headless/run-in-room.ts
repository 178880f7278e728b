import { takePicture } from "../../engine/capture/picture.ts";
import { encodePng } from "../../engine/capture/png.ts";
import type { Console } from "../../engine/console/console.ts";
import { codeInLink, readCode } from "../../engine/net/codes.ts";
import { ENDINGS, type Ending } from "../../engine/net/endings.ts";
import { Output } from "../files/output.ts";
import { Packer } from "../pack/packer.ts";
import { Reviewer } from "../pack/review.ts";
import { pairingWith } from "../rooms/platform.ts";
import { clientPlatform } from "../rooms/webrtc.ts";
import { UserError } from "../user-error.ts";
import { headlessHost, type Terminal } from "./host.ts";
import { joinRoom } from "./join.ts";
import type { HeadlessOptions } from "./run.ts";
import { chooseRecording } from "./session.ts";

export interface RoomOptions {
  join?: string;
  /** Milliseconds, with `lag` the round trip. */
  lag?: number;
  jitter?: number;
  /** A percentage. */
  loss?: number;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const NOT_IN_A_ROOM = ["wav", "time", "rollback", "saveState", "loadState"] as const;

function check(options: HeadlessOptions): void {
  const misplaced = NOT_IN_A_ROOM.find((name) => options[name] !== undefined);
  if (misplaced) throw new UserError(`--${misplaced.replace("State", "-state")} cannot be used with --join.`);
  if (options.vm === "fengari") throw new UserError("--join needs the compiled tier: the interpreter keeps no states.");
  if (options.frames === undefined) throw new UserError("--join needs --frames N.");
}

/** `mote run --headless --join`. Gives the exit status: 1 if the game met an uncaught error. */
export async function runInRoom(
  directory: string,
  options: HeadlessOptions & RoomOptions,
  terminal: Terminal = console,
): Promise<number> {
  const { join: link = "", lag, jitter, loss = 0, seed = 0, frames = 0 } = options;
  const code = readCode(codeInLink(link, "room") ?? "");
  if (!code || !/^https?:\/\//.test(link) || !URL.canParse(link)) {
    throw new UserError("--join takes a room's link, such as http://127.0.0.1:4780/#room=CODE.");
  }
  check(options);
  const screenshot = options.screenshot === undefined ? undefined : new Output(options.screenshot, "png");
  const packer = new Packer(directory);
  const packed = await packer.pack();
  const { online } = packed.settings;
  if (screenshot) packer.files.checkNotOwn(screenshot.path);
  const { input } = await chooseRecording({ input: options.input }, () => {});
  const host = headlessHost(terminal, options.timeout);
  let status = 0;
  const play = {
    host: {
      ...host,
      error: (report: Parameters<typeof host.error>[0]) => {
        status = 1;
        host.error(report);
      },
    },
    conditions: { lag, jitter, loss: loss / 100 },
    seed,
    frames,
    input,
    finished: (game: Console) => screenshot?.write(encodePng(takePicture(game.graphics))),
  };

  // An export holds only the Lua that it can load, and `mote run` all of it.
  const exported = { ...packed.cartridge, sources: new Reviewer(packer.files).review(packed).sources };
  let ending: Ending | undefined;
  for (const address of new Set([new URL("./", link).href, ...(online?.server ? [online.server] : [])])) {
    // Loopback loses nothing, so WebRTC would only cost time there.
    const platform = LOOPBACK.test(new URL(address).hostname) ? undefined : await clientPlatform(online);
    const pairing = pairingWith(address, platform);
    ending = await joinRoom(pairing, code, { ...play, cartridge: exported });
    if (ending === "cartridge") ending = await joinRoom(pairing, code, { ...play, cartridge: packed.cartridge });
    if (ending !== "unreachable") break;
  }
  if (ending === undefined) return status;
  throw new UserError(
    ending === "cartridge"
      ? "The room has another game, or another version of this one."
      : ending === "unknown"
        ? "No room has this code."
        : ENDINGS[ending],
  );
}
