// npm run playground [-- FOLDER]: makes the playground, a static site whose paths are all relative.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { htmlPage } from "../../cli/html.ts";
import { bundle } from "./bundle.ts";
import { playgroundKit } from "./playground-kit.ts";
import { FOR_PAGES } from "./targets.ts";
import { withoutDocs } from "./without-docs.ts";

const [outdir = "playground-site"] = process.argv.slice(2);
const page = join(outdir, "index.html");

await bundle(
  {
    ...FOR_PAGES,
    entryPoints: { playground: "runtime-web/tools/playground/main.ts" },
    outdir,
    plugins: [...FOR_PAGES.plugins, withoutDocs()],
    define: { ...FOR_PAGES.define, PLAYGROUND_KIT: JSON.stringify(await playgroundKit()) },
  },
  join(outdir, "licenses.txt"),
);
writeFileSync(
  page,
  htmlPage({
    title: "Mote playground",
    head: ['<link rel="icon" href="data:,">', '<link rel="stylesheet" href="playground.css">'],
    body: ["<noscript>The playground needs JavaScript.</noscript>", '<script src="playground.js"></script>'],
  }),
);
console.log(`Wrote ${page}`);
