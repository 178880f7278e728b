// Completion and help on hover, from the API's declarations.
import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, type Tooltip } from "@codemirror/view";
import { element } from "../../dom.ts";
import type { ApiEntry } from "./kit.ts";

/** A name that is being typed, and the `owner.` or `owner:` before it. Two dots are an operator. */
const NAME_AT_END = /(?:(\w+|[)\]"'])([.:]))?(\w*)$/;
/** Where a new name is made up: the list after `local` or `for`, a function's parameters, or a local function's name. */
const DECLARATION = /\b(?:(?:local|for)\s+|function\b[\w\s.:]*\(\s*)(?:\w+\s*,\s*)*\w*$|\blocal\s+function\s+\w*$/;
const GLOBAL_FUNCTION = /\bfunction\s+\w*$/;
const NAME = /\b[a-z_]\w*/gi;
const TEXT_TOKEN = /comment|string/;

interface Place {
  /** What the API has that could stand here. */
  entries: ApiEntry[];
  typed: string;
  /** Whether the name follows a library's, so that the entries are all that there is. */
  inLibrary: boolean;
  afterOwner: boolean;
}

function helpFor({ signature, doc }: ApiEntry): HTMLElement {
  // The sentences mark code with backticks.
  const parts = doc.split("`").map((part, at) => (at % 2 === 1 ? element("code", {}, part) : part));
  return element("div", { className: "help" }, element("code", {}, signature), element("p", {}, ...parts));
}

function optionFor(entry: ApiEntry): Completion {
  return { label: entry.name, detail: entry.call, info: () => helpFor(entry) };
}

function tokenBefore(state: EditorState, pos: number): string {
  return syntaxTree(state).resolveInner(pos, -1).name;
}

function placeAt(api: ApiEntry[], state: EditorState, end: number): Place | undefined {
  if (TEXT_TOKEN.test(tokenBefore(state, end))) return undefined;
  const before = state.sliceDoc(state.doc.lineAt(end).from, end);
  const [, owner = "", mark, typed] = NAME_AT_END.exec(before) as RegExpExecArray;
  if (/^\d/.test(owner || typed)) return undefined;
  const membersOf = (name: string): ApiEntry[] => api.filter((entry) => entry.owner === name);
  const members = membersOf(owner);
  const afterOwner = mark !== undefined;
  if (!afterOwner || members.length > 0) return { entries: members, typed, afterOwner, inLibrary: afterOwner };
  // The owner's type is not known: it may be a string or any handle.
  const entries = mark === ":" ? membersOf("string") : api.filter(({ kind }) => kind === "method");
  return { entries, typed, afterOwner, inLibrary: false };
}

/** The program's own words, but for the one that starts at `except`, and those in comments and strings. */
function namesIn(state: EditorState, except: number): string[] {
  const found = [...state.doc.toString().matchAll(NAME)];
  const inCode = found.filter(({ index }) => index !== except && !TEXT_TOKEN.test(tokenBefore(state, index + 1)));
  return inCode.map(([name]) => name);
}

export function complete(api: ApiEntry[], { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const place = placeAt(api, state, pos);
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
  // Enter takes the first of a list, which must not happen to a name that is being made up.
  if (!place || DECLARATION.test(before)) return null;
  const { typed, inLibrary } = place;
  const namesFunction = GLOBAL_FUNCTION.test(before);
  const entries = place.entries.filter(({ kind }) => !namesFunction || kind === "callback");
  const from = pos - typed.length;
  const known = new Set(entries.map(({ name }) => name));
  const words = new Set(inLibrary ? [] : namesIn(state, from));
  // A name that is already whole opens no list, so Enter after `end` or `x` is a new line.
  const whole = known.has(typed) || words.has(typed) || tokenBefore(state, pos) === "keyword";
  if (!explicit && (whole || (typed === "" && !inLibrary))) return null;
  const others = [...words].filter((word) => !known.has(word)).map((label) => ({ label }));
  return { from, options: [...entries.map(optionFor), ...others] };
}

function helpAt(api: ApiEntry[], state: EditorState, pos: number): Tooltip | null {
  const word = state.wordAt(pos);
  const place = word && placeAt(api, state, word.to);
  if (!word || !place || (place.afterOwner && !place.inLibrary)) return null;
  const entry = place.entries.find(({ name }) => name === place.typed);
  return entry ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpFor(entry) }) } : null;
}

export function apiHelp(api: ApiEntry[]): Extension {
  return [
    autocompletion({ override: [(context) => complete(api, context)], icons: false, filterStrict: true }),
    hoverTooltip(({ state }, pos) => helpAt(api, state, pos)),
  ];
}
