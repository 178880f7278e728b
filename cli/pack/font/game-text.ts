// A font that names its source file is given, at each pack, the characters that the game's text needs beyond its image.
import type { Cartridge, PackedFont } from "../../../engine/cartridge/cartridge.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import type { PackContext } from "../context.ts";
import { manifestKey } from "../manifest.ts";
import { packFonts } from "./fonts.ts";
import { readFontFile, renderBank } from "./render.ts";

/** From its code, its data files and its levels. Both cases, since a game may change the case of its text. */
function charactersOf({ sources, data, map }: Cartridge): string[] {
  const levels = JSON.stringify(map?.levels ?? [], (_, value) => (ArrayBuffer.isView(value) ? undefined : value));
  const texts = [...sources.values(), ...(data?.values() ?? []), levels];
  const found = [...new Set(texts.flatMap((text) => fromLuaString(text).match(/\P{ASCII}/gu) ?? []))].join("");
  return [...new Set(found + found.toUpperCase() + found.toLowerCase())].sort();
}

export function withGameText({ files, settings }: PackContext, cartridge: Cartridge): PackedFont[] {
  const used = charactersOf(cartridge);
  return files.cached(["fonts with text", settings.fonts, settings.colors, used], () =>
    packFonts({ files, settings }).map((font, index) => {
      const { source, size } = settings.fonts[index];
      const drawn = new Set(font.banks.flatMap(({ characters }) => [...characters.join("")]));
      const wanted = used.filter((character) => !drawn.has(character));
      if (source === undefined || wanted.length === 0) return font;
      const file = readFontFile(files.read(source, manifestKey("fonts", index)), source, size);
      const extra = renderBank(file, wanted, source);
      return extra ? { ...font, banks: [...font.banks, extra] } : font;
    }),
  );
}
