// The API reference, as Markdown: an index, and a page for each library.
import type { Constant, HandleDescription, Signature } from "../../engine/lua/lua.ts";
import { groupBy } from "../group-by.ts";
import { byName, pathOf, type Section, titleOf, typedCall } from "./catalogue.ts";

const NOTICE = "<!-- Generated from the declarations in engine/ by `npm run docs`. -->";

/** Its columns line up, as the formatter would leave them. */
function table(heads: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  const escaped = rows.map((row) => row.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = heads.map((head, column) => Math.max(head.length, ...escaped.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  return [[heads, widths.map((width) => "-".repeat(width)), ...escaped].map(line).join("\n")];
}

function functionEntry(level: string, owner: string, signature: Signature): string[] {
  return [
    `${level} ${pathOf(owner, signature.name)}`,
    `\`${typedCall(owner, signature)}\`${signature.returns ? ` gives \`${signature.returns}\`` : ""}`,
    signature.doc,
    `\`\`\`lua\n${signature.example}\n\`\`\``,
  ];
}

/** Constants with the same description share a row. */
function constantRows(owner: string, constants: Constant[]): string[][] {
  return [...groupBy(constants, ({ type, doc }) => type + doc).values()].map((alike) => {
    const [{ type, doc }] = alike;
    return [alike.map(({ name }) => `\`${pathOf(owner, name)}\``).join(" "), `\`${type}\``, doc];
  });
}

function handleEntry({ name, doc, properties, methods }: HandleDescription): string[] {
  const rows = properties.map((field) => [
    `\`${field.name}\``,
    `\`${field.type}\``,
    field.writable ? "yes" : "no",
    field.doc,
  ]);
  return [
    `## ${name}`,
    doc,
    ...table(["Field", "Type", "Writable", "Meaning"], rows),
    ...byName(methods).flatMap((method) => functionEntry("###", name, method)),
  ];
}

function sectionPage(section: Section): string[] {
  const { name, doc, aliases, members, handles } = section;
  const constants = members.filter((member) => member.kind === "constant");
  const functions = members.filter((member) => member.kind !== "constant");
  return [
    `# ${titleOf(section)}`,
    [doc, ...aliases.map((alias) => `It is also named \`${alias}\`.`)].join(" "),
    ...table(["Name", "Type", "Meaning"], constantRows(name, constants)),
    ...byName(functions).flatMap((member) => functionEntry("##", name, member)),
    ...handles.flatMap(handleEntry),
  ];
}

function indexPage(sections: readonly Section[]): string[] {
  const rows = sections.map((section) => [
    `[${titleOf(section)}](${titleOf(section)}.md)`,
    section.doc.split(/(?<=\.) /)[0],
  ]);
  return [
    "# API reference",
    "Everything that a game can call. A `?` marks an argument that may be left out, or a result that may be nil. Every example runs as a whole game. [The Lua dialect](../lua.md) has the language itself.",
    ...table(["Library", "What it is for"], rows),
  ];
}

/** The text of each file of `docs/api/`, by its name. */
export function referencePages(sections: readonly Section[]): Map<string, string> {
  const text = (blocks: string[]): string => `${[NOTICE, ...blocks].join("\n\n")}\n`;
  return new Map([
    ["README.md", text(indexPage(sections))],
    ...sections.map((section) => [`${titleOf(section)}.md`, text(sectionPage(section))] as const),
  ]);
}
