// What a spreadsheet's cells mean. A spreadsheet saves numbers as it shows them, in its user's language, so whether
// `1,250` is a fraction or over a thousand is told from the file's other numbers, and never guessed.
import { UserError } from "../../user-error.ts";

export type CellValue = string | number | boolean | undefined;

export interface Cell {
  text: string;
  line: number;
  column: string;
}

/** A leading zero makes a code, such as 007, and so does a run of digits that is too long for a number to hold. */
const WHOLE = String.raw`(?:0|[1-9]\d{0,14})`;
const SPREADSHEET_ERROR = /^#(N\/A|NAME\?|(DIV\/0|REF|VALUE|NUM|NULL)!)$/;
/** What a spreadsheet makes of a number that is formatted as money or as a percentage. */
const FORMATTED = /^-?(\p{Sc}\s?[\d.,]+|[\d.,]+\s?[\p{Sc}%])$/u;
const NEARLY_A_NUMBER = /\p{Nd}|^\P{L}+$|^[-+]?(nan|inf(inity)?|n\/a)$/iu;
const LIST_OF_NUMBERS = /^\d+(,\d+){2,}$/;

/** One way to write numbers: with a point and commas between thousands, or the other way round. */
function notation(decimal: string, thousands: string): (text: string) => number | undefined {
  const grouping = String.raw`[${thousands}\u00a0\u202f]`;
  const whole = String.raw`(?:${WHOLE}|[1-9]\d{0,2}(?:${grouping}\d{3})+)`;
  const pattern = new RegExp(String.raw`^[-+]?(?:${whole}(?:[${decimal}]\d+)?|[${decimal}]\d+)(?:e[-+]\d+|e\d)?$`, "i");
  const marks = new RegExp(grouping, "g");
  return (text) => (pattern.test(text) ? Number(text.replace(marks, "").replace(decimal, ".")) : undefined);
}

const withPoint = notation(".", ",");
const withComma = notation(",", ".");

/** The value of each cell, column by column. */
export function readCells(
  columns: Cell[][],
  separator: string,
  file: string,
  warn: (sentence: string) => void,
): CellValue[][] {
  const place = ({ line, text, column }: Cell): string => `${file}:${line}: "${text}" in the column ${column}`;
  const listing = columns.map((cells) => cells.some(({ text }) => LIST_OF_NUMBERS.test(text) && !withPoint(text)));
  const numeric = columns.filter((_, index) => !listing[index]).flat();
  const only = (one: typeof withPoint, other: typeof withPoint): Cell | undefined =>
    numeric.find(({ text }) => one(text) !== undefined && other(text) === undefined);
  const [pointed, commaed] = [only(withPoint, withComma), only(withComma, withPoint)];
  // Programs put semicolons between cells where commas are taken by the numbers.
  const inDoubt = (text: string): boolean => text.includes(",") || separator === ";";
  const doubtful =
    !pointed && !commaed && numeric.find(({ text }) => withPoint(text) !== withComma(text) && inDoubt(text));
  if (doubtful) {
    const meanings = `${withPoint(doubtful.text)} or ${withComma(doubtful.text)}`;
    throw new UserError(`${place(doubtful)} could be ${meanings}; save numbers without thousands separators.`);
  }
  const usesCommas = commaed && !pointed;
  if (commaed && (pointed || separator === ",")) {
    warn(
      `${place(commaed)} is read as ${usesCommas ? withComma(commaed.text) : "text, since other numbers have a point"}.`,
    );
  }
  return columns.map((cells, index) => {
    const numberIn = usesCommas ? withComma : withPoint;
    const values = cells.map(({ text }): CellValue => {
      if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
      return text === "" ? undefined : ((listing[index] ? undefined : numberIn(text)) ?? text);
    });
    const count = (type: string): number => values.filter((value) => typeof value === type).length;
    const suspect = count("number") > count("string") ? NEARLY_A_NUMBER : FORMATTED;
    const odd = cells.find(
      ({ text }, row) => values[row] === text && (suspect.test(text) || SPREADSHEET_ERROR.test(text)),
    );
    if (odd && odd !== commaed) warn(`${place(odd)} is not a number, so it is text.`);
    return values;
  });
}
