import { writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { licensesOf } from "../../cli/export/licenses.ts";

/** Builds, and writes the licences of all that went in. */
export async function bundle(options: BuildOptions, licenseFile: string): Promise<void> {
  const { metafile } = await build({ ...options, metafile: true });
  writeFileSync(licenseFile, licensesOf(metafile));
}
