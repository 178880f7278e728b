// npm run test:install: installs Mote outside the checkout in both of the README's ways, and uses it there.
// It is apart from `npm test` because npm fetches the build's tools from the registry for a git URL. That URL
// gives the last commit, so commit first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { installedPath } from "../../cli/installation.ts";
import { startMote, writeFolder } from "./cli.ts";

const CHECKOUT = installedPath("");
const GIT_URL = `git+${pathToFileURL(CHECKOUT)}#${run(CHECKOUT, "git", "rev-parse", "HEAD")}`;
const QUICKLY = ["--no-audit", "--no-fund", "--prefer-offline"];
const USER_FILES = {
  "package.json": JSON.stringify({ private: true, type: "module" }),
  "headless.js": `import { loadGame } from "mote-engine";
    const game = await loadGame("game");
    game.step(5);
    console.log(new Set(game.screen().pixels).size > 1 ? "drawn" : "blank");`,
  "typed.ts": `import { loadGame } from "mote-engine";
    import { mount } from "mote-engine/web";
    export const width: number = (await loadGame("game")).screen().width;
    // @ts-expect-error: there is no such tier.
    await mount(document.body, "game.html", { vm: "other" });`,
};

function run(cwd: string, program: string, ...words: string[]): string {
  return execFileSync(program, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

async function checkCommand(cwd: string, bin: string): Promise<void> {
  run(cwd, bin, "create", "game", "--yes");
  run(cwd, bin, "run", "game", "--headless", "--frames", "5");
  run(cwd, bin, "export", "game");
  assert.ok(unzipSync(readFileSync(join(cwd, "game/tiny-export.zip")))["mote.js"]);
  const server = await startMote(["run", "game", "--no-open", "--port", "0"], { cwd, bin });
  const { status } = await fetch(`${server.url}dev.js`).finally(server.stop);
  assert.equal(status, 200);
}

// `npm install --global git+URL` cannot work: npm hands `--global` on to the install that it runs in its clone.
async function checkGlobalInstall(cwd: string): Promise<void> {
  const tarball = run(cwd, "npm", "pack", "--silent", ...QUICKLY, GIT_URL)
    .split("\n")
    .at(-1);
  run(cwd, "npm", "install", "--global", "--prefix", cwd, ...QUICKLY, `./${tarball}`);
  await checkCommand(cwd, join(cwd, "bin/mote"));
  assert.ok(existsSync(join(cwd, "lib/node_modules/mote-engine/docs/tutorial.md")));
}

async function checkLocalInstall(cwd: string): Promise<void> {
  run(cwd, "npm", "install", ...QUICKLY, GIT_URL);
  await checkCommand(cwd, join(cwd, "node_modules/.bin/mote"));
  assert.equal(run(cwd, process.execPath, "headless.js"), "drawn");
  run(cwd, join(CHECKOUT, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
}

for (const check of [checkGlobalInstall, checkLocalInstall]) {
  const cwd = writeFolder(USER_FILES);
  await check(cwd);
  rmSync(cwd, { recursive: true });
  console.log(`${check.name} passed`);
}
