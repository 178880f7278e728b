import { expect, test } from "vitest";
import { runMote, writeFolder } from "../tooling/testing/cli.ts";

test("every command's help has its options and an example of its own", async () => {
  const { stdout } = await runMote(["--help"]);
  const names = [...stdout.split("Commands:")[1].matchAll(/^ {2}(?!help|mote)([a-z]+) /gm)].map(([, name]) => name);
  expect(names).toEqual(expect.arrayContaining(["create", "run", "export", "add", "palette", "sfx"]));
  for (const name of names) {
    const help = await runMote([name, "--help"]);
    expect(help.stdout).toMatch(new RegExp(`Options:\\n +-(?!h, --help)[^]*Example:\\n  mote ${name}`));
  }
});

test("a new game passes its own tests, and a fault in it is one sentence", async () => {
  const cwd = writeFolder({});

  expect(await runMote(["create", "my game", "--yes"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  expect(await runMote(["test", "my game"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  await runMote(["add", "-d", "my game", "hero.png"], { cwd });
  expect(await runMote(["run", "my game", "--headless", "--frames", "1"], { cwd })).toEqual({
    status: 1,
    stdout: "",
    stderr: 'hero.png, named by "spritesheets[0]" in _tiny.json, does not exist.\n',
  });
});
