// Tiny's web runtime as a peer. TINY_WEB names a folder that holds a web export of any game.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { GameFiles } from "../../cli/pack/files.ts";
import { fixedFile, type Routes } from "../../cli/server/http.ts";

/** Logged just before the game's own script starts. */
export const LOADED = "@loaded";
const SKIP_SPLASH = `function _resources() loaded = true end
function _update() if loaded then console.log("${LOADED}") tiny.exit(0) end end`;
const TINY_PAGE = '<body><tiny-game game="."></tiny-game><script type="module" src="tiny-engine.js"></script>';

/** Serves a game on Tiny, with no splash and with some of its files `replaced`. Undefined without TINY_WEB. */
export function onTiny(game: string, replaced: Record<string, string> = {}): Routes | undefined {
  const runtime = process.env.TINY_WEB;
  if (!runtime) return undefined;
  const manifest = JSON.parse(readFileSync(join(game, "_tiny.json"), "utf8"));
  const routes: Routes = { "GET /": fixedFile("index.html", TINY_PAGE) };
  const serve = (path: string, content: string | Uint8Array): void => {
    routes[`GET /${path}`] = fixedFile(path, content);
  };
  for (const files of [new GameFiles(runtime), new GameFiles(game)]) {
    for (const path of files.list()) serve(path, files.read(path));
  }
  serve("_tiny.json", JSON.stringify({ ...manifest, bootScript: "skip-splash.lua" }));
  serve("skip-splash.lua", SKIP_SPLASH);
  for (const [path, content] of Object.entries(replaced)) serve(path, content);
  return routes;
}
