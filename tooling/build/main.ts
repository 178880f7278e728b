// npm run build: makes dist/, which holds the `mote` command, the package's API and everything that a page loads.
// Every library is bundled, except those that are or run a program of their own.
import { chmodSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundle } from "./bundle.ts";
import { buildDecoders } from "./decoders.ts";
import { buildRuntime } from "./runtime.ts";
import { FOR_NODE, FOR_PAGES } from "./targets.ts";
import { withoutDocs } from "./without-docs.ts";
import { withoutPublicServers } from "./without-public-servers.ts";

const ENTRIES = "runtime-web/entries";
/** What players download. Every other entry keeps the API's documentation. */
const RUNTIME = `${ENTRIES}/mote.ts`;
/** What they download of a game that can go online. */
const ONLINE = ["start", "online", "pad", "trystero"].map((name) => `${ENTRIES}/${name}.ts`);
const FOR_COMMANDS = { mote: "cli/main.ts", index: "cli/index.ts", "games-thread": "cli/rooms/games/thread.ts" };

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/web", { recursive: true });

const others = readdirSync(ENTRIES, { withFileTypes: true })
  .flatMap((entry) => (entry.isFile() ? `${ENTRIES}/${entry.name}` : []))
  .filter((path) => path !== RUNTIME && !ONLINE.includes(path));
const shipped = { ...FOR_PAGES, plugins: [...FOR_PAGES.plugins, withoutDocs(), withoutPublicServers] };

await Promise.all([
  buildRuntime(RUNTIME),
  buildDecoders(),
  build({ ...shipped, entryPoints: ["runtime-web/index.ts"], format: "esm", outdir: "dist/web" }),
  bundle({ ...FOR_NODE, entryPoints: FOR_COMMANDS, outdir: "dist" }, "dist/licenses.txt"),
  bundle({ ...shipped, entryPoints: ONLINE, outdir: "dist/web" }, "dist/web/online-licenses.txt"),
  bundle({ ...FOR_PAGES, entryPoints: others, outdir: "dist/web" }, "dist/web/tool-licenses.txt"),
]);
chmodSync("dist/mote.js", 0o755);
