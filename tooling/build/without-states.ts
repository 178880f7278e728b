// A plain game keeps no states. It reads a schema (engine/lua/schema.ts) only to find the Lua values that a device holds,
// for weak tables, so the parts that lead to none are left out.
import { type CallExpression, type Node, parseSync, Visitor } from "oxc-parser";
import { type Cut, cutsOf, withCuts } from "./cuts.ts";

const LEAVES = ["flag", "number", "text", "fixed", "cache", "integer", "choice", "numbers", "converted"];
const CONTAINERS = ["fields", "optional", "list", "set", "map", "still", "view"];

/** `integer`, for `saved.integer` and for a call of it. */
function kindOf(node: Node): string {
  if (node.type === "CallExpression") return kindOf(node.callee);
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier" || node.object.name !== "saved") return "";
  return node.property.type === "Identifier" ? node.property.name : "";
}

export function dropPlainState(path: string, source: string): string {
  if (!source.includes("saved.")) return source;
  const { program } = parseSync(path, source);
  const constants = new Map<string, Node>();
  for (const statement of program.body) {
    const declared = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (declared?.type !== "VariableDeclaration") continue;
    for (const { id, init } of declared.declarations)
      if (id.type === "Identifier" && init) constants.set(id.name, init);
  }
  const partsOf = (call: CallExpression): Node[] => call.arguments.slice(0, kindOf(call) === "map" ? 2 : 1);
  /** What this file does not spell out may hold anything. */
  const isPlain = (node: Node): boolean => {
    if (node.type === "Identifier") return constants.has(node.name) && isPlain(constants.get(node.name) as Node);
    if (node.type === "ObjectExpression") return node.properties.every(isPlain);
    if (node.type === "Property") return isPlain(node.value);
    if (node.type === "SpreadElement") return isPlain(node.argument);
    if (LEAVES.includes(kindOf(node))) return true;
    return node.type === "CallExpression" && CONTAINERS.includes(kindOf(node)) && partsOf(node).every(isPlain);
  };
  const cuts: Cut[] = [];
  new Visitor({
    CallExpression(call) {
      const [listed, options] = call.arguments;
      if (isPlain(call)) cuts.push({ start: call.start, end: call.end, text: "saved.fixed" });
      else if (kindOf(call) === "fields") {
        if (options) cuts.push({ start: options.start, end: call.end - 1 });
        if (listed.type === "ObjectExpression") cuts.push(...cutsOf(listed, isPlain));
      }
    },
  }).visit(program);
  return withCuts(source, cuts);
}
