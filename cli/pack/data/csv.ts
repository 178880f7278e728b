// A spreadsheet's CSV or TSV file as rows, each keyed by the names in the header.
import { type CsvError, parse } from "csv-parse/sync";
import { UserError } from "../../user-error.ts";
import { type CellValue, readCells } from "./cells.ts";

const SEPARATORS = [",", ";", "\t"];
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?$/im;
/** Enough to tell the separator by, even under a title. */
const SAMPLED_ROWS = 30;

interface Row {
  /** Trimmed, and without the empty ones at the end. */
  cells: string[];
  line: number;
}

/** `text` has only `\n` between its lines. */
function split(text: string, delimiter: string, to?: number, quote = true): Row[] {
  const rows: Row[] = [];
  let line = 1;
  parse(text, {
    delimiter,
    to,
    quote,
    record_delimiter: "\n",
    relax_column_count: true,
    // For a quote in the middle of a cell, as in `12" sword`.
    relax_quotes: true,
    trim: true,
    on_record: (record: string[], { lines }) => {
      const cells = record.map((cell) => cell.trim());
      rows.push({ cells: cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1), line });
      line = lines + 1;
      return record;
    },
  });
  return rows;
}

/** The one that splits the most rows. The others may well be in the text of some cells, but seldom in the header. */
function findSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    try {
      return split(text, separator, SAMPLED_ROWS).filter(({ cells }) => cells.length > 1).length;
    } catch {
      return 0;
    }
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))];
}

function rowsOf(text: string, separator: string, file: string): Row[] {
  try {
    return split(text, separator);
  } catch (thrown) {
    // Some programs write tab-separated cells as they are, so a line of dialogue may start with a quote.
    if (separator === "\t") return split(text, separator, undefined, false);
    const { code, records } = thrown as CsvError & { records: number };
    if (code !== "CSV_QUOTE_NOT_CLOSED") throw new UserError(`${file} is not valid CSV: ${(thrown as Error).message}.`);
    const before = records > 0 ? split(text, separator, records).at(-1) : undefined;
    const line = before ? before.line + before.cells.join().split("\n").length : 1;
    throw new UserError(`${file}:${line}: a quote is opened and never closed.`);
  }
}

/** A title has an empty row below it, and fewer cells than the header that follows. */
function findHeader(rows: Row[]): number {
  const first = rows.findIndex(({ cells }) => cells.length > 0);
  const gap = rows.findIndex(({ cells }, at) => at > first && cells.length === 0);
  const next = rows.findIndex(({ cells }, at) => at > gap && cells.length > 0);
  const isTitled =
    gap >= 0 && next >= 0 && rows.slice(first, gap).every(({ cells }) => cells.length < rows[next].cells.length);
  return isTitled ? next : first;
}

export function readCsv(text: string, file: string, warn: (sentence: string) => void): Record<string, CellValue>[] {
  const [firstLine] = text.split("\n", 1);
  const named = SEPARATOR_LINE.exec(firstLine);
  // A spreadsheet saves with its own separator, whatever the file is called.
  const isTabbed = /\.tsv$/i.test(file) && (text.includes("\t") || !/[,;]/.test(firstLine));
  const separator = named?.[1] ?? (isTabbed ? "\t" : findSeparator(text));
  const rows = rowsOf(named ? text.slice(named[0].length) : text, separator, file);
  const start = findHeader(rows);
  if (start < 0) throw new UserError(`${file} is empty; its first row must name the columns.`);
  const { cells: names, line: headerLine } = rows[start];
  if (rows.slice(0, start).some(({ cells }) => cells.length > 0)) {
    warn(`${file}:${headerLine}: this row names the columns, and the title above it is left out.`);
  }
  const repeated = names.find((name, index) => name !== "" && names.indexOf(name) !== index);
  if (repeated) throw new UserError(`${file}:${headerLine}: two columns are named "${repeated}".`);
  const body = rows.slice(start + 1).filter(({ cells }) => cells.length > 0);
  for (const { cells, line } of body) {
    const stray = cells.findIndex((cell, index) => cell !== "" && !names[index]);
    if (stray < 0) continue;
    throw new UserError(
      `${file}:${line}: "${cells[stray]}" is in column ${stray + 1}, which has no name in line ${headerLine}; that line ` +
        `must name every column, and a cell with a ${JSON.stringify(separator)} in it needs quotes.`,
    );
  }
  const columns = names.map((column, index) =>
    body.map(({ cells, line }) => ({ text: cells[index] ?? "", line, column })),
  );
  const values = readCells(columns, separator, file, warn);
  return body.map((_, row) => Object.fromEntries(names.map((name, index) => [name, values[index][row]])));
}
