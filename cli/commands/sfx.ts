import type { Command } from "commander";
import { announce } from "../server/announce.ts";
import { listen } from "../server/http.ts";
import { portOption } from "../server/options.ts";
import { toolRoutes } from "../server/tool-page.ts";
import { bankRoutes, chooseBankFile, openBankFile } from "../sfx/bank-file.ts";

interface Options {
  filename?: string;
  port?: number;
  open: boolean;
}

/** Apart from `mote run`, so that the editor keeps its port, and with it the browser's draft of unsaved work. */
const FIRST_PORT = 4780;

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .option("--filename <file.sfx>", "the file to edit, from that folder (default: the game's sound file)")
    .addOption(portOption())
    .option("--no-open", "do not open the browser")
    .action(async (directory: string, { filename, port, open }: Options) => {
      const path = await chooseBankFile(directory, filename, console.log);
      console.log(`Editing ${openBankFile(path).path}`);
      const routes = { ...toolRoutes("sfx", "Mote sounds"), ...bankRoutes(path) };
      announce(await listen({ routes, port, firstPort: FIRST_PORT }), { open });
    });
}
