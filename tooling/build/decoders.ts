// The decoders of sound files. An export holds those that its game needs, each with its licences.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { zlibSync } from "fflate";
import { packageLicenses } from "../../cli/export/licenses.ts";
import { FOR_PAGES } from "./targets.ts";

const ENTRIES = "runtime-web/entries/decoders";
const OUTPUT = "dist/web/decoders";
const OGG_PARSER = "codec-parser";
const XIPH = "Copyright Xiph.Org Foundation, under the BSD 3-Clause licence: https://www.xiph.org/licenses/bsd/";

/** What a package has bundled or compiled into itself, which the build cannot see. */
const INSIDE: Record<string, { packages?: string[]; notice?: string }> = {
  vorbis: { packages: ["@wasm-audio-decoders/ogg-vorbis", OGG_PARSER], notice: `libvorbis and libogg: ${XIPH}` },
  opus: { packages: [OGG_PARSER] },
  flac: { notice: `libFLAC: ${XIPH}` },
  mp3: {
    packages: ["mpg123-decoder"],
    notice: "libmpg123: Copyright the mpg123 project, under the GNU LGPL 2.1. Its source is at https://www.mpg123.de/",
  },
};

async function buildDecoder(entry: string): Promise<void> {
  const codec = basename(entry, ".ts");
  const options = { ...FOR_PAGES, entryPoints: [`${ENTRIES}/${entry}`] };
  const { outputFiles, metafile } = await build({ ...options, charset: "utf8", write: false, metafile: true });
  const { packages, notice } = INSIDE[codec] ?? {};
  writeFileSync(`${OUTPUT}/${codec}.js.zlib`, zlibSync(outputFiles[0].contents, { level: 9 }));
  writeFileSync(`${OUTPUT}/${codec}.txt`, packageLicenses(metafile, packages) + (notice ? `\n${notice}\n` : ""));
}

export async function buildDecoders(): Promise<void> {
  mkdirSync(OUTPUT, { recursive: true });
  await Promise.all(readdirSync(ENTRIES).map(buildDecoder));
}
