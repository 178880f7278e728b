import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { zipRoutes } from "../export/site-routes.ts";
import { exportGame } from "../export/write.ts";
import { DEFAULT_ARCHIVE } from "../files/output.ts";
import { announce } from "../server/announce.ts";
import { fixedFile, listen, type Routes } from "../server/http.ts";
import { hostOption, portOption } from "../server/options.ts";
import { explaining } from "../user-error.ts";

/** As in Tiny. */
const FIRST_PORT = 8080;

async function routesFor(path: string): Promise<Routes> {
  const file = explaining(`Cannot open ${path}`, () => (statSync(path).isDirectory() ? undefined : readFileSync(path)));
  if (file && path.endsWith(".html")) return { "GET /": fixedFile(path, file) };
  return zipRoutes(file ?? (await exportGame(path, "zip", resolve(path, DEFAULT_ARCHIVE))), path);
}

export default function (command: Command): void {
  command
    .argument("[path]", "an export, or a game's folder to export first", ".")
    .addOption(portOption())
    .addOption(hostOption())
    .action(async (path: string, { port, host }: { port?: number; host?: boolean }) => {
      announce(await listen({ routes: await routesFor(path), port, firstPort: FIRST_PORT, lan: host }), { lan: host });
    });
}
