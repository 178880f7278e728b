// Vitest loads this before each file of end-to-end tests.
import { afterAll, beforeEach, expect } from "vitest";
import { takePageErrors } from "./page-errors.ts";

function expectNoPageErrors(): void {
  expect(takePageErrors(), "errors that a page did not catch").toEqual([]);
}

// Registered first, so it runs last: after the test's own clean-up has closed its pages.
beforeEach(({ onTestFinished }) => onTestFinished(expectNoPageErrors));
afterAll(expectNoPageErrors);
