import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { Output } from "../files/output.ts";
import { Packer } from "../pack/packer.ts";
import { prepareGame } from "./game.ts";
import { ensureId } from "./identity.ts";
import { singleFile } from "./single-file.ts";
import { siteOf, zipOf } from "./site.ts";

/** The width of an itch.io page's column, and a height that a laptop shows without scrolling. */
const LARGEST_EMBED = { width: 960, height: 720 };

/** The largest frame that the game fills with whole pixels. */
function embedSize({ resolution: { width, height } }: Manifest): string {
  const scale = Math.max(1, Math.floor(Math.min(LARGEST_EMBED.width / width, LARGEST_EMBED.height / height)));
  return `${width * scale} x ${height * scale}`;
}

/** Nothing is written until the whole export has been made. */
export async function exportGame(directory: string, kind: "zip" | "html", path: string): Promise<Uint8Array> {
  const output = new Output(path, kind);
  const game = await prepareGame(new Packer(directory), directory);
  game.cartridge.manifest = { ...game.cartridge.manifest, ...(await ensureId(directory)) };
  const content = kind === "zip" ? zipOf(siteOf(game)) : Buffer.from(singleFile(game));
  output.write(content);
  const size = `${Math.ceil(content.length / 1000)} kB`;
  console.log(`Wrote ${path} (${size}). A good size to embed it at is ${embedSize(game.cartridge.manifest)}.`);
  return content;
}
