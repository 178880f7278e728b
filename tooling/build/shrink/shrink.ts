// Makes a whole bundle smaller than a minifier dares to: it drops methods that nothing calls, and shortens the names of
// classes' members. Both go by name alone. A name is left as it is if it occurs in any string, since generated code and
// computed keys use those, or if the outside knows it. A key of a plain object may be enumerated, so it stays too.
import { type MinifyOptions, minifySync } from "oxc-minify";
import { type Node, parseSync, Visitor } from "oxc-parser";
import { type Cut, cutsOf, withCuts } from "../cuts.ts";

/** What is dropped may have been all that used something else. Further rounds find next to nothing. */
const ROUNDS = 3;
/** The parts of a Lua table have names beyond ASCII, so that no key of a game's can meet them. */
const ORDINARY_NAME = /^[\w$]+$/;
/** fengari's enumerations, which it never lists. */
const FENGARI_CONSTANT = /^(LUA|OP|OPR|TK|TM)_/;

interface Definition extends Cut {
  name: string;
}

interface Names {
  inStrings: Set<string>;
  ofPlainObjects: Set<string>;
  /** Of classes, and of CommonJS modules. */
  members: Set<string>;
  read: Set<string>;
  definitions: Definition[];
}

function nameOf(node: Node): string {
  const key = node.type === "MemberExpression" ? node.property : "key" in node ? node.key : undefined;
  return key?.type === "Identifier" && "computed" in node && !node.computed ? key.name : "";
}

function namesIn(code: string): Names {
  const [inStrings, ofPlainObjects, members, read] = Array.from({ length: 4 }, () => new Set<string>());
  const definitions: Definition[] = [];
  const exported = new Set<Node>();
  const noteWords = (text: unknown): void => {
    if (typeof text === "string") for (const word of text.match(/[\w$]+/g) ?? []) inStrings.add(word);
  };
  new Visitor({
    Literal: ({ value }) => noteWords(value),
    TemplateElement: ({ value }) => noteWords(value.cooked),
    ObjectExpression({ properties }) {
      for (const property of properties) ofPlainObjects.add(nameOf(property));
    },
    ObjectPattern({ properties }) {
      for (const property of properties) read.add(nameOf(property));
    },
    PropertyDefinition: (node) => void members.add(nameOf(node)),
    MethodDefinition(node) {
      members.add(nameOf(node));
      if (nameOf(node) !== "") definitions.push({ name: nameOf(node), start: node.start, end: node.end });
    },
    AssignmentExpression({ left, right, operator, start, end }) {
      if (left.type !== "MemberExpression" || nameOf(left) === "") return;
      const isExport = nameOf(left.object) === "exports";
      if (isExport || left.object.type === "ThisExpression") members.add(nameOf(left));
      if (!isExport || operator !== "=" || right.type !== "Identifier") return;
      exported.add(left);
      definitions.push({ name: nameOf(left), start, end, text: "0" });
    },
    MemberExpression: (node) => void (exported.has(node) || read.add(nameOf(node))),
  }).visit(parseSync("bundle.js", code).program);
  return { inStrings, ofPlainObjects, members, read, definitions };
}

function minified(code: string, options?: MinifyOptions): string {
  // A page that embeds the runtime may be in any encoding.
  const result = minifySync("bundle.js", code, {
    compress: { target: "es2022" },
    codegen: { asciiOnly: true },
    ...options,
  });
  if (result.errors.length > 0) throw new Error(result.errors[0].message);
  return result.code;
}

export interface Knowledge {
  /** The names that something outside the bundle may use. */
  outside: ReadonlySet<string>;
  /** Methods that are named in the bundle but never called. */
  uncalled: readonly string[];
  /** Properties that are read but never true. */
  unset: readonly string[];
}

function specialised(code: string, { uncalled, unset }: Knowledge): string {
  const cuts: Cut[] = [];
  const written = new Set<Node>();
  const isUncalled = (node: Node): boolean => uncalled.includes(nameOf(node));
  new Visitor({
    ClassBody({ body }) {
      // A field needs no declaration if the constructor begins by setting it, as with a parameter property.
      const maker = body.find((member) => member.type === "MethodDefinition" && member.kind === "constructor");
      const opening = /^[^{]*\{(this\.\w+=\w+[,;}])*/.exec(maker ? code.slice(maker.start, maker.end) : "")?.[0] ?? "";
      const isSet = (member: Node): boolean => opening.includes(`this.${nameOf(member)}=`);
      cuts.push(...body.filter((member) => member.type === "PropertyDefinition" && !member.value && isSet(member)));
    },
    MethodDefinition: (node) => void (isUncalled(node) && cuts.push(node)),
    ObjectExpression: (object) => void cuts.push(...cutsOf(object, isUncalled)),
    AssignmentExpression: ({ left }) => void written.add(left),
    MemberExpression(node) {
      const { start, end, optional } = node;
      if (unset.includes(nameOf(node)) && !optional && !written.has(node)) cuts.push({ start, end, text: "(void 0)" });
    },
  }).visit(parseSync("bundle.js", code).program);
  return withCuts(code, cuts);
}

export function shrink(bundle: string, knowledge: Knowledge): string {
  const { outside } = knowledge;
  let code = minified(specialised(bundle, knowledge));
  for (let round = 1; ; round++) {
    const { inStrings, ofPlainObjects, members, read, definitions } = namesIn(code);
    const isOurs = (name: string): boolean => ORDINARY_NAME.test(name) && !inStrings.has(name) && !outside.has(name);
    code = withCuts(
      code,
      definitions.filter(({ name }) => isOurs(name) && !read.has(name)),
    );
    if (round < ROUNDS) {
      code = minified(code);
      continue;
    }
    const renamed = [...members, ...ofPlainObjects].filter(
      (name) => isOurs(name) && (!ofPlainObjects.has(name) || FENGARI_CONSTANT.test(name)),
    );
    const include = new RegExp(`^(${renamed.join("|").replaceAll("$", "\\$")})$`);
    // A new name must not be one that generated code or the outside gives a meaning.
    const reserved = [...inStrings, ...outside];
    return minified(code, { mangleProps: { include, reserved } });
  }
}
