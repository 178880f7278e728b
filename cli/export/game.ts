import { readFileSync } from "node:fs";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { soundFilesOf } from "../../engine/cartridge/sound/piece.ts";
import type { Online } from "../../engine/net/online.ts";
import { gameIcon } from "../authoring/pictures.ts";
import { groupBy } from "../group-by.ts";
import { webFilePath } from "../installation.ts";
import { attachmentsOf } from "../pack/attachments.ts";
import { decodePng, type RgbaImage } from "../pack/image/png.ts";
import type { Site } from "../pack/lua/reachable.ts";
import { DEFAULT_ICON } from "../pack/manifest.ts";
import type { Packer } from "../pack/packer.ts";
import { bundlePageScript } from "../pack/page-script.ts";
import { Reviewer } from "../pack/review.ts";
import { linkedError, printable } from "../terminal/text.ts";
import { UserError } from "../user-error.ts";
import { licensesIn } from "./licenses.ts";
import { onlineScript } from "./online.ts";

/** All that goes into an export, of either kind. */
export interface ShippedGame {
  cartridge: Cartridge;
  icon: RgbaImage;
  /** In base64, by name. */
  attachments: Map<string, string>;
  runtime: string;
  licenses: string;
  online?: Online;
  pageScript?: string;
}

/** The author may not want these published, and nothing else would tell them. */
function listComputed(computed: Map<string, Site>, directory: string): void {
  const message = "this name is computed, so the export holds every file that it could mean:";
  const placeOf = ([, { file, line }]: [string, Site]): string =>
    linkedError({ file, line, message, traceback: [] }, directory);
  for (const [place, files] of groupBy([...computed], placeOf)) {
    console.log([place, ...files.map(([path]) => `  ${printable(path)}`)].join("\n"));
  }
}

function licensesFor({ sound }: Cartridge, ofRuntime: string): string {
  const decoders = new Set(soundFilesOf(sound).map(({ codec }) => `decoders/${codec}.txt`));
  return [ofRuntime, ...decoders].map((file) => readFileSync(webFilePath(file), "utf8")).join("\n");
}

/** Packs and checks a game, and prints what the author should know. `server` takes the place of the manifest's. */
export async function prepareGame(packer: Packer, directory: string, server?: string): Promise<ShippedGame> {
  const { cartridge, settings, attachments, warnings } = await packer.pack();
  const review = new Reviewer(packer.files).review({ cartridge, settings });
  for (const warning of warnings) console.error(warning);
  for (const warning of review.warnings) console.error(linkedError(warning, directory));
  if (review.errors.length > 0)
    throw new UserError(review.errors.map((error) => linkedError(error, directory)).join("\n"));
  const page = settings.page === undefined ? undefined : await bundlePageScript(packer.files, settings.page);
  for (const warning of page?.warnings ?? []) console.error(warning);
  listComputed(review.computed, directory);
  const online = server ? { ...settings.online, relays: undefined, server } : settings.online;
  return {
    cartridge: { ...cartridge, sources: review.sources },
    icon: review.icon ?? decodePng(gameIcon(settings.name, settings.colors), DEFAULT_ICON),
    runtime: online ? onlineScript("online.js", online) : readFileSync(webFilePath("mote.js"), "utf8"),
    attachments: new Map([...attachmentsOf({ cartridge, attachments })].map(([name, read]) => [name, read()])),
    licenses:
      licensesFor(cartridge, online ? "online-licenses.txt" : "licenses.txt") +
      (page ? `\n${licensesIn(page.metafile, packer.files.directory)}` : ""),
    online,
    pageScript: page?.code,
  };
}
