// The author's own script, bundled with all that it imports. It is no part of the cartridge, so the playground and a
// page that embeds the game never run it.
import type { BuildFailure, Message, Metafile } from "esbuild";
import { PAGE_SCRIPT_GLOBAL } from "../../engine/cartridge/exported-page.ts";
import { printable } from "../terminal/text.ts";
import { UserError } from "../user-error.ts";
import type { GameFiles } from "./files.ts";
import { manifestKey } from "./manifest.ts";

const INLINED = ["png", "jpg", "gif", "webp", "svg", "woff", "woff2", "ttf"];

export interface PageScript {
  /** A classic script that is safe between `<script>` tags. */
  code: string;
  warnings: string[];
  /** Its paths are relative to the game's folder. */
  metafile: Metafile;
}

function describe({ location, text }: Message, script: string): string {
  if (location && location.file !== "<stdin>") return printable(`${location.file}:${location.line}: ${text}`);
  return printable(
    /"default"/.test(text) ? `${script} must have "export default function (game) { ... }".` : `${script}: ${text}`,
  );
}

function addingStyle(css: string): string {
  const text = JSON.stringify(css).replaceAll("<", "\\x3C");
  return `document.head.append(Object.assign(document.createElement("style"), { textContent: ${text} }));\n`;
}

export async function bundlePageScript(files: GameFiles, script: string): Promise<PageScript> {
  const entry = JSON.stringify(files.locate(script, manifestKey("page")));
  const { build } = await import("esbuild");
  const { outputFiles, warnings, metafile } = await build({
    stdin: {
      contents: `import main from ${entry}; globalThis.${PAGE_SCRIPT_GLOBAL} = main;`,
      resolveDir: files.directory,
    },
    absWorkingDir: files.directory,
    outfile: "bundle.js",
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    format: "iife",
    target: "es2022",
    logLevel: "silent",
    loader: Object.fromEntries(INLINED.map((extension) => [`.${extension}`, "dataurl"])),
  }).catch(({ errors, message }: BuildFailure) => {
    throw new UserError(
      errors?.map((error) => describe(error, script)).join("\n") ?? `Cannot bundle ${script}: ${message}`,
    );
  });
  const [js, css] = [".js", ".css"].map((ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text);
  // esbuild escapes "</script". After "<!--", a "<script" would still keep the element from ending.
  const code = `${css ? addingStyle(css) : ""}${js}`.replaceAll("<!--", "\\x3C!--");
  return { code, metafile, warnings: warnings.map((warning) => describe(warning, script)) };
}
