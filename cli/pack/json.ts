// JSON files as people edit them, and one wording for whatever is wrong in them.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/mini";
import { explaining, UserError } from "../user-error.ts";

const SHOWN_CHARACTERS = 40;
const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
  int: "a whole number",
  boolean: "true or false",
  string: "text",
};

const LENGTH_UNITS: Record<string, string> = { array: " entries", string: " characters" };

/** Comments and trailing commas are allowed. */
export function parseJson(text: string, file: string): unknown {
  try {
    // Many times faster than the tolerant parser, which matters for maps.
    return JSON.parse(text);
  } catch {
    if (text.trim() === "") throw new UserError(`${file} is empty.`);
  }
  const errors: ParseError[] = [];
  // It throws only when brackets nest deeper than the stack.
  const value = explaining(`${file} is nested too deeply to be read`, () =>
    parse(text, errors, { allowTrailingComma: true }),
  );
  if (errors.length === 0) return value;
  const { error, offset } = errors[0];
  const line = text.slice(0, offset).split(/\r\n?|\n/).length;
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
  const reason = text.slice(offset).trim() === "" ? "it ends too soon" : words.toLowerCase();
  throw new UserError(`${file}:${line}: this is not valid JSON (${reason}).`);
}

/**
 * `value` as the schema reads it. A check's own message completes the words `"key" must be`.
 * `within` is the path to `value`, if that is only a part of the file.
 */
export function checkJson<T>(value: unknown, schema: z.ZodMiniType<T>, file: string, within: PropertyKey[] = []): T {
  const result = schema.safeParse(value, { reportInput: true, error: expectation });
  if (result.success) return result.data;
  const { path, message, input } = result.error.issues[0];
  const key = [...within, ...path]
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("");
  const subject = key ? `${file}: "${key.replace(/^\./, "")}"` : file;
  if (input === undefined) throw new UserError(`${subject} is missing; it must be ${message}.`);
  throw new UserError(`${subject} must be ${message}, not ${shown(input)}.`);
}

export function whole(least: number, most: number): z.ZodMiniType<number> {
  const error = `a whole number from ${least} to ${most}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

/** Null counts as leaving the key out. */
export function orElse<T>(schema: z.ZodMiniType<T>, fallback: NoInfer<T>): z.ZodMiniType<T>;
export function orElse<T>(schema: z.ZodMiniType<T>, fallback: undefined): z.ZodMiniType<T | undefined>;
export function orElse<T>(schema: z.ZodMiniType<T>, fallback?: T): z.ZodMiniType<T | undefined> {
  return z.pipe(
    z.nullish(schema),
    z.transform((value) => value ?? fallback),
  );
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return `a list of ${value.length}`;
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
}

function expectation(issue: z.core.$ZodRawIssue): string {
  const unit = LENGTH_UNITS[String(issue.origin)] ?? "";
  switch (issue.code) {
    case "invalid_type":
      return TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`;
    case "too_small":
      return `${issue.inclusive ? "at least" : "above"} ${issue.minimum}${unit}`;
    case "too_big":
      return `${issue.inclusive ? "at most" : "below"} ${issue.maximum}${unit}`;
    case "invalid_value":
      return issue.values.map((value) => JSON.stringify(value)).join(" or ");
    default:
      return "in another form";
  }
}
