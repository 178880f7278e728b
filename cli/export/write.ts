import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { writeFileAtomically } from "../files/write.ts";
import { Packer } from "../pack/packer.ts";
import { prepareGame } from "./game.ts";
import { singleFile } from "./single-file.ts";
import { siteOf, zipOf } from "./site.ts";

/** As in Tiny. */
export const DEFAULT_ARCHIVE = "tiny-export.zip";
/** The width of an itch.io page's column, and a height that a laptop shows without scrolling. */
const LARGEST_EMBED = { width: 960, height: 720 };

/** The largest frame that the game fills with whole pixels. */
function embedSize({ resolution: { width, height } }: Manifest): string {
  const scale = Math.max(1, Math.floor(Math.min(LARGEST_EMBED.width / width, LARGEST_EMBED.height / height)));
  return `${width * scale} x ${height * scale}`;
}

/** Nothing is written until the whole export has been made. */
export async function exportGame(directory: string, kind: "zip" | "html", path: string): Promise<Uint8Array> {
  const packer = new Packer(directory);
  const game = await prepareGame(packer, directory);
  packer.files.checkNotOwn(path);
  const content = kind === "zip" ? zipOf(siteOf(game)) : Buffer.from(singleFile(game));
  writeFileAtomically(path, content);
  const size = `${Math.ceil(content.length / 1000)} kB`;
  console.log(`Wrote ${path} (${size}). A good size to embed it at is ${embedSize(game.cartridge.manifest)}.`);
  return content;
}
