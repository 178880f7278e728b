import { expect, test } from "vitest";
import { compareTiers } from "../../tooling/testing/programs/compare.ts";

// For a long run: MOTE_PROGRAMS=50000 npx vitest run tiers
const COUNT = Number(process.env.MOTE_PROGRAMS ?? 300);
const FIRST_SEED = Number(process.env.MOTE_FIRST_PROGRAM ?? 0);

test("random programs log the same and fail alike on both tiers", { timeout: COUNT * 300 }, () => {
  const { differences, lines, malformed } = compareTiers(FIRST_SEED, COUNT);
  expect(differences.slice(0, 3)).toEqual([]);
  expect(malformed).toBe(0);
  expect(lines / COUNT).toBeGreaterThan(10);
});
