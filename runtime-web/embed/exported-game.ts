// Gets the cartridge out of an exported page (see engine/cartridge/exported-page.ts).
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { CARTRIDGE_TYPE, VERSION } from "../../engine/cartridge/exported-page.ts";
import { attachmentsOf, type LoadAttachment } from "../audio/files/attachments.ts";
import { inflateBase64 } from "../inflate.ts";

export interface ExportedGame {
  cartridge: Cartridge;
  loadAttachment?: LoadAttachment;
}

/** `name` is what errors call the page. */
export async function cartridgeIn(page: ParentNode, name: string): Promise<Cartridge> {
  const block = page.querySelector<HTMLElement>(`script[type="${CARTRIDGE_TYPE}"]`);
  if (!block) throw new Error(`${name} is not a game that "mote export" made.`);
  const { version } = block.dataset;
  if (version !== VERSION) throw new Error(`${name} was made by Mote ${version}, and this page has Mote ${VERSION}.`);
  try {
    return decodeCartridge(await inflateBase64(block.textContent));
  } catch (cause) {
    throw new Error(`${name} is damaged or cut short.`, { cause });
  }
}

/** `src` is an exported HTML file, or the folder of an unzipped export. */
export async function fetchGame(src: string | URL): Promise<ExportedGame> {
  const url = new URL(src, document.baseURI);
  // Not every host answers for a folder.
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const response = await fetch(url).catch((cause) => {
    const hint = url.protocol === "file:" ? ": a page needs a web server to load another file" : "";
    throw new Error(`${src} could not be loaded${hint}.`, { cause });
  });
  if (!response.ok) throw new Error(`${src} could not be loaded: the server answered ${response.status}.`);
  const html = await response.text().catch((cause) => {
    throw new Error(`${src} is damaged or cut short.`, { cause });
  });
  const page = new DOMParser().parseFromString(html, "text/html");
  return { cartridge: await cartridgeIn(page, String(src)), loadAttachment: attachmentsOf(page, response.url) };
}
