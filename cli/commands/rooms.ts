import { isIP } from "node:net";
import { type Command, InvalidArgumentError } from "commander";
import { MAX_CODE_LENGTH, readCode } from "../../engine/net/codes.ts";
import { LIMITS } from "../rooms/limits.ts";
import { DRAIN_SECONDS, type RoomsOptions, serveRooms } from "../rooms/serve.ts";
import { httpsOption, portOption } from "../server/options.ts";
import { wholeNumber } from "../terminal/options.ts";

function addProxy(address: string, earlier: string[] = []): string[] {
  if (isIP(address)) return [...earlier, address];
  throw new InvalidArgumentError("It must be an IP address.");
}

function addRoom(name: string, earlier: string[] = []): string[] {
  const code = readCode(name);
  if (code) return [...earlier, code];
  throw new InvalidArgumentError(`It must be up to ${MAX_CODE_LENGTH} letters and digits.`);
}

export default function (command: Command): void {
  command
    .argument("[dir]", "a game to serve, and whose matches to run here")
    .addOption(portOption())
    .option("--host", "listen on every network, and not only on this computer")
    .addOption(httpsOption())
    .option("--room <name>", "keep a room of this name open; may be repeated", addRoom)
    .option("--admit <file>", "a module that may refuse a player, or rewrite the data that they bring")
    .option("--recordings <folder>", "save each match there as it closes")
    .option("--max-rooms <n>", `refuse to open more than this many (default: ${LIMITS.rooms})`, wholeNumber(1))
    .option("--proxy <address>", "believe X-Forwarded-For from this machine too; may be repeated", addProxy)
    .option("--drain <seconds>", `how long rooms may play on after SIGTERM (default: ${DRAIN_SECONDS})`, wholeNumber(0))
    .action((directory: string | undefined, options: RoomsOptions) => serveRooms(directory, options));
}
