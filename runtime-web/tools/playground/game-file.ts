// The playground's game is a real single-file export. Its cartridge is played here with the editor's code, and a
// download is the same page with that cartridge put back.
import { zlibSync } from "fflate/browser";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { cartridgeToBytes } from "../../../engine/cartridge/encode.ts";
import { CARTRIDGE_TYPE } from "../../../engine/cartridge/exported-page.ts";
import { bytesToLuaString, fromLuaString, toLuaString } from "../../../engine/lua/strings.ts";
import { cartridgeIn } from "../../embed/exported-game.ts";
import type { Program } from "./program.ts";

export const SCRIPT = "game.lua";

export class GameFile {
  static async open(exportedPage: string): Promise<GameFile> {
    const page = new DOMParser().parseFromString(exportedPage, "text/html");
    return new GameFile(page, await cartridgeIn(page, "The playground's game"));
  }

  private constructor(
    private readonly page: Document,
    private readonly cartridge: Cartridge,
  ) {}

  get firstProgram(): string {
    return fromLuaString(this.cartridge.sources.get(SCRIPT) as string);
  }

  get colors(): string[] {
    return this.cartridge.manifest.colors;
  }

  withCode(code: string): Cartridge {
    return { ...this.cartridge, sources: new Map([[SCRIPT, toLuaString(code)]]) };
  }

  /** Files on one disk or host share their storage, so each program's file gets an `id` of its own. */
  toHtml({ code, name, id }: Program): string {
    const manifest = { ...this.cartridge.manifest, name, id: `playground.${id}` };
    const bytes = zlibSync(cartridgeToBytes({ ...this.withCode(code), manifest }));
    const block = this.page.querySelector(`script[type="${CARTRIDGE_TYPE}"]`) as Element;
    block.textContent = btoa(bytesToLuaString(bytes));
    this.page.title = name;
    return `<!doctype html>\n${this.page.documentElement.outerHTML}`;
  }
}
