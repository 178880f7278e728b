import { expect, test } from "vitest";
import { dropPlainState } from "./without-states.ts";

test("keeps the ways to Lua's values, and whatever another file describes", () => {
  const source = `const SMALL = saved.integer(0, 9);
const JOB = saved.fields({ wake: SMALL, step: saved.optional(saved.lua()), other: IMPORTED }, { make: () => ({}) });
const ALL = saved.fields({ names: saved.map(saved.text, SMALL), jobs: saved.map(saved.text, JOB) });`;
  expect(dropPlainState("state.ts", source)).toBe(`const SMALL = saved.fixed;
const JOB = saved.fields({ step: saved.optional(saved.lua()), other: IMPORTED }, );
const ALL = saved.fields({ jobs: saved.map(saved.text, JOB) });`);
});
