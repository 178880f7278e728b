// Edits to JSON text that touch nothing else: layout, comments and line ends stay as they are.
// The editor of jsonc-parser reformats the lines around each change, so only its syntax tree is used.
import { findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";

const COMMENTS_THEN_COMMA = /^(?:\s|\/\/.*(?=[\r\n])|\/\*(?:(?!\*\/)[\s\S])*\*\/)*,/;

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

/** Replaces a value, or adds it to its object, which must exist. */
export function setValue(text: string, path: JSONPath, value: unknown): string {
  const old = nodeAt(text, path);
  if (!old) return addChild(text, nodeAt(text, path.slice(0, -1)) as Node, value, `${JSON.stringify(path.at(-1))}: `);
  const lineStart = isMultiline(text, old) ? lineStartAt(text, old.offset) : undefined;
  return splice(text, old.offset, endOf(old), render(text, value, lineStart));
}

/** Adds to the end of a list, making the list if need be. */
export function appendValue(text: string, path: JSONPath, value: unknown): string {
  const list = nodeAt(text, path);
  return list?.type === "array" ? addChild(text, list, value) : setValue(text, path, [value]);
}

/** Removes an element of a list, or a key of an object. */
export function removeValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  if (!value) return text;
  const child = value.parent?.type === "property" ? value.parent : value;
  const siblings = child.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(child) - 1];
  const comma = commaAfter(text, child);
  const end = comma === undefined ? endOf(child) : comma + 1;
  const removed = joinAroundGap(text.slice(0, child.offset), text.slice(end), comma !== undefined);
  if (comma !== undefined || !previous) return removed;
  const earlierComma = commaAfter(text, previous) as number;
  return splice(removed, earlierComma, earlierComma + 1, "");
}

/** The text on both sides of a removed entry, without the space that the entry had. */
function joinAroundGap(before: string, after: string, hadComma: boolean): string {
  const ownLine = /\r?\n[ \t]*$/.exec(before)?.[0];
  // A line of its own goes too, unless a comment follows it there.
  if (ownLine && /^[ \t]*[\r\n]/.test(after)) return before.slice(0, -ownLine.length) + after;
  if (ownLine || hadComma) return before + after.replace(/^ +/, "");
  return before.replace(/ +$/, "") + after;
}

function addChild(text: string, container: Node, value: unknown, label = ""): string {
  const last = container.children?.at(-1);
  const close = endOf(container) - 1;
  if (!last) {
    if (container.parent) return splice(text, close, close, label + render(text, value));
    const lineStart = `${newline(text)}  `;
    const before = text.slice(0, close).trimEnd();
    return before + lineStart + label + render(text, value, lineStart) + newline(text) + text.slice(close);
  }
  if (!/\n[ \t]*$/.test(text.slice(0, last.offset))) {
    return splice(text, endOf(last), endOf(last), `, ${label}${render(text, value)}`);
  }
  // After any comment on the last line, which belongs to the entry before.
  const at = text.slice(0, close).trimEnd().length;
  const lineStart = lineStartAt(text, last.offset);
  const entry = lineStart + label + render(text, value, lineStart);
  if (commaAfter(text, last) !== undefined) return splice(text, at, at, `${entry},`);
  return splice(splice(text, at, at, entry), endOf(last), endOf(last), ",");
}

/** On one line, or else on several that each begin with `lineStart`. */
function render(text: string, value: unknown, lineStart?: string): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lines = JSON.stringify(value, null, indent);
  if (lineStart !== undefined) return lines.replaceAll("\n", lineStart);
  return lines.replace(/(,?)\n\s*/g, (_, comma) => (comma ? ", " : ""));
}

function commaAfter(text: string, node: Node): number | undefined {
  const gap = COMMENTS_THEN_COMMA.exec(text.slice(endOf(node)))?.[0];
  return gap === undefined ? undefined : endOf(node) + gap.length - 1;
}

/** A line break and the indentation of the line that holds `offset`. */
function lineStartAt(text: string, offset: number): string {
  return newline(text) + /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0];
}

function newline(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

function isMultiline(text: string, node: Node): boolean {
  return text.slice(node.offset, endOf(node)).includes("\n");
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
