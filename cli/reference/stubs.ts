// A definition file for the Lua language server, which gives editors completion, types and help.
import type { HandleDescription, Member, Param, Signature } from "../../engine/lua/lua.ts";
import { argumentsOf, catalogue, GLOBALS, isLuaName, optionalMark, pathOf, type Section } from "./catalogue.ts";

const HEADER = ["---@meta", "-- Mote's API, for editors that use the Lua language server. It is not part of the game."];

function comment(text: string): string[] {
  return text.split("\n").map((line) => `--- ${line}`.trimEnd());
}

/** Splits at the commas that are outside brackets. A function type takes all that follows it. */
function resultTypes(returns: string): string[] {
  const types = [""];
  let depth = 0;
  for (const character of returns) {
    depth += Number("({<".includes(character)) - Number(")}>".includes(character));
    if (character === "," && depth === 0 && !types[types.length - 1].includes("fun(")) types.push("");
    else types[types.length - 1] += character;
  }
  return types.map((type) => type.trim().replace(/(\w)\.\.\.$/, "$1 ..."));
}

function nameInLua({ name, takes }: Param<unknown>): string {
  if (takes === "rest") return "...";
  return isLuaName(name) ? name : `${name}_`;
}

function functionStub(owner: string, signature: Signature): string[] {
  const params = argumentsOf(signature);
  return [
    ...comment(`${signature.doc}\n\n\`\`\`lua\n${signature.example}\n\`\`\``),
    ...params.map((param) => `---@param ${nameInLua(param)}${optionalMark(param)} ${param.type}`),
    ...(signature.returns ? resultTypes(signature.returns) : []).map((type) => `---@return ${type}`),
    `${pathOf(owner, signature.name)} = function(${params.map(nameInLua).join(", ")}) end`,
  ];
}

function memberStub(owner: string, member: Member): string[] {
  if (member.kind !== "constant") return functionStub(owner, member);
  return [...comment(member.doc), `---@type ${member.type}`, `${pathOf(owner, member.name)} = nil`];
}

function handleStubs({ name, doc, properties, methods }: HandleDescription): string[][] {
  const fields = properties.map(
    (property) =>
      `---@field ${property.name} ${property.type} ${property.doc}${property.writable ? "" : " Read-only."}`,
  );
  return [
    [...comment(doc), `---@class ${name}`, ...fields, `local ${name} = {}`],
    ...methods.map((method) => functionStub(name, method)),
  ];
}

function sectionStubs({ name, doc, aliases, members, handles }: Section): string[][] {
  const table = [...comment(doc), `${name} = {}`, ...aliases.map((alias) => `${alias} = ${name}`)];
  return [
    ...(name === GLOBALS ? [] : [table]),
    ...members.map((member) => memberStub(name, member)),
    ...handles.flatMap(handleStubs),
  ];
}

export function editorStubs(): string {
  const blocks = [HEADER, ...catalogue().flatMap(sectionStubs)];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
