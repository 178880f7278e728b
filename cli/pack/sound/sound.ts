import { type Bank, isEmptySequence } from "../../../engine/cartridge/sound/bank.ts";
import type { PackedSound, Piece } from "../../../engine/cartridge/sound/piece.ts";
import { compileEffect, compileSequence, isTooLong, MAX_PIECE_SECONDS } from "../../../engine/devices/sound/compile.ts";
import { UserError } from "../../user-error.ts";
import type { PackContext } from "../context.ts";
import { manifestKey } from "../manifest.ts";
import { packSong } from "./midi/midi.ts";
import { parseBank } from "./sfx-file.ts";

const AUDIO_NAME = /\.(wav|ogg|opus|mp3|flac)$/i;

type Pieces = Pick<PackedSound, "effects" | "sequences">;

function withinLimit(piece: Piece, what: string): Piece {
  if (isTooLong(piece)) throw new UserError(`${what} is longer than the limit of ${MAX_PIECE_SECONDS} seconds.`);
  return piece;
}

/** Throws a `UserError` for a bank that a game could not play. */
export function compileBank(bank: Bank, file: string): Pieces {
  return {
    effects: bank.musicalBars.map((effect, i) =>
      withinLimit(compileEffect(bank, effect), `${file}: "musicalBars[${i}]"`),
    ),
    sequences: bank.sequences.map((music, i) =>
      withinLimit(compileSequence(bank, music), `${file}: "sequences[${i}]"`),
    ),
  };
}

function packBank({ files }: PackContext, file: string): Omit<PackedSound, "songs"> {
  const bank = parseBank(files.text(file, manifestKey("sound")), file);
  const { effects, sequences } = compileBank(bank, file);
  // A sequence that has not changed stays the same piece, so that it is not prepared again at each save.
  const kept = sequences.map((piece, i) => {
    if (isEmptySequence(bank.sequences[i])) return piece;
    return files.cached(["sequence", bank.sequences[i], piece.parts.map((part) => part.instrument)], () => piece);
  });
  return { bank, effects, sequences: kept };
}

/** The pieces are prepared later, and only if the cartridge goes to a page: see `prepareSound`. */
export function packSound(context: PackContext): PackedSound {
  const { files, settings } = context;
  const songs = settings.music.map((file, index) => {
    if (AUDIO_NAME.test(file))
      throw new UserError(`${file}, named by ${manifestKey("music", index)}, is no MIDI file; list it under "audio".`);
    const read = (): Piece => {
      const { piece, warnings } = packSong(files.read(file, manifestKey("music", index)), file);
      files.warn(...warnings);
      return withinLimit(piece, file);
    };
    return [file, files.cached(["song", file], read)] as const;
  });
  const pieces = settings.sound === undefined ? { effects: [], sequences: [] } : packBank(context, settings.sound);
  return { ...pieces, songs: new Map(songs) };
}

/** As `packSound`, with the files under "audio" too. Their libraries take a while to load. */
export async function packSoundWithAudio(
  context: PackContext,
): Promise<{ sound: PackedSound; attachments: Map<string, Uint8Array> }> {
  const { files, settings } = context;
  return files.cachedAsync(["sound and audio", settings.sound, settings.music, settings.audio], async () => {
    const packed = packSound(context);
    const { pieces, attachments } = await (await import("./audio/audio.ts")).packAudio(context);
    return { sound: { ...packed, songs: new Map([...packed.songs, ...pieces]) }, attachments };
  });
}
