import { join } from "node:path";
import { errorText } from "../../engine/lua/error-text.ts";
import type { Tier } from "../../engine/lua/lua.ts";
import type { Terminal } from "../headless/host.ts";
import { isGameTest, readLuaFile } from "../pack/lua/sources.ts";
import { Packer } from "../pack/packer.ts";
import { UserError } from "../user-error.ts";
import { Screens } from "./screens.ts";
import { type Machine, TestFailure, type TestFile, TestRun } from "./test-run.ts";

const SHOWN_LOG_LINES = 10;

/** The flags of `mote test`. */
export interface TestOptions {
  vm?: Tier;
  update?: boolean;
  filter?: string;
  /** Seconds. */
  timeout?: number;
  /** How many ticks to go back after each. */
  rollback?: number;
}

class Tally {
  passed = 0;
  failed = 0;

  constructor(private readonly terminal: Terminal) {}

  pass(title: string): void {
    this.passed++;
    this.terminal.log(`ok    ${title}`);
  }

  fail(title: string, thrown: unknown, { log }: TestRun): void {
    if (!(thrown instanceof TestFailure)) throw thrown;
    this.failed++;
    const logged = log.slice(-SHOWN_LOG_LINES).map((line) => `log: ${line}`);
    this.terminal.log(`FAIL  ${title}`);
    this.terminal.error([errorText(thrown.report), ...logged].join("\n").replace(/^/gm, "      "));
  }
}

function runFile(machine: Machine, file: TestFile, filter: string, tally: Tally): void {
  const listing = new TestRun(machine);
  try {
    const tests = listing.load(file);
    if (tests.length === 0)
      throw new TestFailure({ file: file.path, message: "it never calls test(name, function)", traceback: [] });
    for (const [index, { name, seed }] of tests.entries()) {
      const title = `${file.path}: ${name}`;
      if (title.includes(filter)) runTest(new TestRun(machine, seed), file, index, title, tally);
    }
  } catch (thrown) {
    tally.fail(file.path, thrown, listing);
  }
}

function runTest(run: TestRun, file: TestFile, index: number, title: string, tally: Tally): void {
  try {
    run.load(file);
    run.run(index);
    tally.pass(title);
  } catch (thrown) {
    tally.fail(title, thrown, run);
  }
}

/** Runs every test in a game's `*_test.lua` files, each on a new console, and gives the exit status. */
export async function runGameTests(
  directory: string,
  { vm = "compiled", update = false, filter = "", timeout, rollback }: TestOptions,
  terminal: Terminal = console,
): Promise<number> {
  if (rollback && vm !== "compiled")
    throw new UserError("--rollback needs --vm compiled: the interpreter keeps no states.");
  const packer = new Packer(directory);
  const { cartridge, warnings } = await packer.pack();
  for (const warning of warnings) terminal.error(`warning: ${warning}`);
  const paths = packer.files.list().filter(isGameTest).sort();
  if (paths.length === 0)
    throw new UserError(`There is no test in ${directory}: a test file's name ends in _test.lua.`);
  const tally = new Tally(terminal);
  for (const path of paths) {
    const screens = new Screens(join(directory, path), update);
    runFile(
      { cartridge, tier: vm, timeout, rollback },
      { path, source: readLuaFile(packer.files, path), screens },
      filter,
      tally,
    );
    for (const picture of screens.written) terminal.log(`wrote ${picture}`);
  }
  if (tally.passed + tally.failed === 0) throw new UserError(`No test's file or name contains "${filter}".`);
  terminal.log(`\n${tally.passed} passed, ${tally.failed} failed`);
  return tally.failed > 0 ? 1 : 0;
}
