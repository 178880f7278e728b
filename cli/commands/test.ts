import type { Command } from "commander";
import { runGameTests, type TestOptions } from "../game-tests/runner.ts";
import { rollbackOption, timeoutOption, vmOption } from "../terminal/options.ts";

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .option("-u, --update", "store each screen as it is now, in place of comparing it")
    .option("-t, --filter <text>", "run only the tests whose file or name contains this")
    .addOption(vmOption("compiled"))
    .addOption(timeoutOption())
    .addOption(rollbackOption().conflicts("update"))
    .action(async (directory: string, options: TestOptions) => {
      process.exitCode = await runGameTests(directory, options);
    });
}
