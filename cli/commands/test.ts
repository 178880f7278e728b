import { type Command, Option } from "commander";
import { TIERS } from "../../engine/lua/lua.ts";
import { runGameTests, type TestOptions } from "../game-tests/runner.ts";
import { positiveNumber } from "../options.ts";

export default function (command: Command): void {
  command
    .argument("[dir]", "the game's folder", ".")
    .option("-u, --update", "store each screen as it is now, in place of comparing it")
    .option("-t, --filter <text>", "run only the tests whose file or name contains this")
    .addOption(new Option("--vm <tier>", "how to run Lua").choices(TIERS).default("compiled"))
    .option("--timeout <seconds>", "how long one call into Lua may take", positiveNumber)
    .action(async (directory: string, options: TestOptions) => {
      process.exitCode = await runGameTests(directory, options);
    });
}
