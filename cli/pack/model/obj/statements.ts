// The lines of an OBJ or MTL file, and the files that they name. The format is ASCII, and exporters write comments and
// labels in any encoding. So words are kept as bytes, one to a character, and only a file's name is ever decoded.
import { posix } from "node:path";
import { UserError } from "../../../user-error.ts";
import { decodeText, notText } from "../../files.ts";
import { besideFile, portablePath } from "../../paths.ts";
import type { TrackedFiles } from "../../tracked-files.ts";

/** Some exporters name a material `Material #25`, so a digit after the mark makes it no comment. */
const COMMENT = /(?:^[ \t]*#|[ \t]#(?!\d)).*/gm;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
/** As written by exporters that follow their computer's language. The format has no other use for a comma. */
const DECIMAL_COMMA = /^[-+]?\d+,\d+(e[-+]?\d+)?$/i;
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

export class Statement {
  constructor(
    /** In lower case. */
    readonly keyword: string,
    readonly words: string[],
    private readonly file: string,
    private readonly line: number,
  ) {}

  error(problem: string): UserError {
    return new UserError(`${this.file}:${this.line}: ${problem}.`);
  }

  /** Words that name files. */
  text(words = this.words): string {
    return decodeText(Buffer.from(words.join(" "), "latin1"), this.file);
  }

  numbers(words = this.words): number[] {
    return words.map((word) => {
      const value = numberIn(word);
      if (Number.isNaN(value) && !NOT_FINITE.test(word)) throw this.error(`"${shown(word)}" is not a number`);
      return value;
    });
  }
}

/** A word for a message. */
export function shown(word: string): string {
  return Buffer.from(word, "latin1").toString();
}

export function numberIn(word: string): number {
  return Number(DECIMAL_COMMA.test(word) ? word.replace(",", ".") : word);
}

export function statementsOf(bytes: Uint8Array, file: string): Statement[] {
  if (bytes.subarray(0, -1).includes(0)) throw notText(file);
  const whole = Buffer.from(bytes).toString("latin1");
  const lines = whole
    .replace(BYTE_ORDER_MARK, "")
    .replace(COMMENT, "")
    .split(/\r\n?|\n/);
  const statements: Statement[] = [];
  for (let at = 0; at < lines.length; ) {
    const line = at + 1;
    let text = lines[at++];
    while (text.endsWith("\\") && at < lines.length) text = `${text.slice(0, -1)} ${lines[at++]}`;
    const [keyword, ...words] = text.match(/[^ \t\f\v\0]+/g) ?? [];
    if (keyword) statements.push(new Statement(keyword.toLowerCase(), words, file, line));
  }
  return statements;
}

/** Exporters often write a path of the artist's own disk, so the bare name is tried too. */
export function findBeside(files: TrackedFiles, from: string, given: string): string | undefined {
  const name = given.replace(/^"(.*)"$/, "$1");
  const candidates = [name, posix.basename(portablePath(name))].map((each) => besideFile(from, each));
  return candidates.find((candidate) => files.kind(candidate) === "file");
}

/** A shape can do without its materials and textures. */
export function warnMissing(files: TrackedFiles, from: string, given: string): void {
  files.warn(`${from} names ${given}, which is not there under that exact name, so its colours are missing.`);
}
