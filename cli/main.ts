import { setFlagsFromString } from "node:v8";
import { runProgram } from "./program.ts";

// Node 20 has one optimiser, which by default passes over a Lua function of more than about 200 lines. This is the
// size that Chromium takes on.
setFlagsFromString("--max-optimized-bytecode-size=512000");

await runProgram(process.argv.slice(2));
