// npm run test:install: installs Mote outside the checkout, from `npm pack` and from a git URL, and uses it there.
// It is apart from `npm test` because the git install fetches the build's tools from the registry. That install
// takes the last commit, so commit first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { installedPath } from "../cli/installation.ts";
import { startMote, writeFolder } from "./cli.ts";

const CHECKOUT = installedPath("");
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

async function checkInstall(source: string): Promise<void> {
  const cwd = writeFolder(USER_FILES);
  run(cwd, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  const bin = join(cwd, "node_modules/.bin/mote");
  run(cwd, bin, "create", "game", "--yes");
  run(cwd, bin, "run", "game", "--headless", "--frames", "5");
  run(cwd, bin, "export", "game");
  assert.ok(unzipSync(readFileSync(join(cwd, "game/tiny-export.zip")))["mote.js"]);
  const server = await startMote(["run", "game", "--no-open", "--port", "0"], { cwd, bin });
  const { status } = await fetch(`${server.url}dev.js`).finally(server.stop);
  assert.equal(status, 200);
  assert.equal(run(cwd, process.execPath, "headless.js"), "drawn");
  run(cwd, join(CHECKOUT, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts");
  rmSync(cwd, { recursive: true });
  console.log(`Installed and used ${source}`);
}

const packed = writeFolder({});
const tarball = run(CHECKOUT, "npm", "pack", "--silent", "--pack-destination", packed).split("\n").at(-1);
await checkInstall(`${packed}/${tarball}`);
await checkInstall(`git+${pathToFileURL(CHECKOUT)}#${run(CHECKOUT, "git", "rev-parse", "HEAD")}`);
rmSync(packed, { recursive: true });
