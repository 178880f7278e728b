import { expect, test } from "vitest";
import { interruptPrograms } from "../../../tooling/testing/programs/interrupt.ts";

// For a long run: MOTE_PROGRAMS=5000 npx vitest run snapshot/programs
const COUNT = Number(process.env.MOTE_PROGRAMS ?? 40);
const FIRST_SEED = Number(process.env.MOTE_FIRST_PROGRAM ?? 0);

test("random programs log the same when rolled back and moved as bytes", { timeout: COUNT * 3000 }, () => {
  const { problems, steps } = interruptPrograms(FIRST_SEED, COUNT);
  expect(problems.slice(0, 3)).toEqual([]);
  expect(steps / COUNT).toBeGreaterThan(8);
});
