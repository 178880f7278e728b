// Tiled's XML files (.tmx, .tsx and .tx) in the shape of its JSON ones, so that all that follows reads one format.
import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { explaining, UserError } from "../../../user-error.ts";

type Json = Record<string, unknown>;

/** Any other attribute that reads as a number is one. */
const TEXT_ATTRIBUTES = [
  "name",
  "type",
  "class",
  "source",
  "template",
  "value",
  "trans",
  "tintcolor",
  "backgroundcolor",
];
const LAYER_TYPES: Record<string, string> = {
  layer: "tilelayer",
  objectgroup: "objectgroup",
  imagelayer: "imagelayer",
  group: "group",
};
/** The lists that an element's children go into. */
const LISTS: Record<string, string> = { tileset: "tilesets", tile: "tiles", object: "objects" };

export function xmlAsJson(text: string, file: string): Json {
  return explaining(`Cannot read ${file}`, () => {
    try {
      return convert(parseXml(text).root as XmlElement);
    } catch (thrown) {
      if (!(thrown instanceof XmlError)) throw thrown;
      const reason = thrown.message.replace(/ \(line \d+.*/s, "");
      throw new UserError(`${file}:${thrown.line}: this is not valid XML (${reason}).`);
    }
  });
}

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  const elements = element.children.filter((child) => child instanceof XmlElement);
  return elements.filter((child) => name === undefined || child.name === name);
}

function attributesOf({ attributes }: XmlElement): Json {
  return Object.fromEntries(
    Object.entries(attributes).map(([key, text]) => [
      key,
      TEXT_ATTRIBUTES.includes(key) || Number.isNaN(Number(text)) ? text : Number(text),
    ]),
  );
}

function convert(element: XmlElement): Json {
  const json = attributesOf(element);
  const append = (key: string, item: Json): void => {
    json[key] ??= [];
    (json[key] as Json[]).push(item);
  };
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (element.name === "template" || (element.name === "tile" && name === "objectgroup")) json[name] = convert(child);
    else if (Object.hasOwn(LAYER_TYPES, name)) append("layers", { ...convert(child), type: LAYER_TYPES[name] });
    else if (Object.hasOwn(LISTS, name)) append(LISTS[name], convert(child));
    else if (name === "properties") json.properties = childrenOf(child).map(propertyOf);
    else if (name === "data") Object.assign(json, dataOf(child));
    else if (name === "animation") json.animation = childrenOf(child).map(attributesOf);
    else if (name === "tileoffset") json.tileoffset = attributesOf(child);
    else if (name === "text") json.text = { text: child.text };
    else if (name === "polygon" || name === "polyline") json[name] = pointsOf(attributes.points ?? "");
    else if (name === "ellipse" || name === "point" || name === "capsule") json[name] = true;
    else if (name === "image") {
      const embedded = childrenOf(child, "data")[0]?.text;
      Object.assign(json, { image: attributes.source, imagedata: embedded, transparentcolor: attributes.trans });
    }
  }
  return json;
}

function pointsOf(text: string): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",").map(Number);
    return { x, y };
  });
}

function dataOf(data: XmlElement): Json {
  const { encoding, compression } = data.attributes;
  const cells = (holder: XmlElement): unknown => {
    if (encoding === "base64") return holder.text.trim();
    if (encoding === "csv") return (holder.text.match(/[^,\s]+/g) ?? []).map(Number);
    return childrenOf(holder, "tile").map(({ attributes }) => Number(attributes.gid ?? 0));
  };
  const chunks = childrenOf(data, "chunk").map((chunk) => ({ ...attributesOf(chunk), data: cells(chunk) }));
  return chunks.length > 0 ? { compression, chunks } : { compression, data: cells(data) };
}

/** A `<property>`, or an `<item>` of a list. The members of a class go to `members`, where they keep their types. */
function propertyOf(element: XmlElement): Json {
  const { name, type = "string", value = element.text } = element.attributes;
  if (type === "class") return { name, type, members: convert(element).properties ?? [] };
  if (type === "list") return { name, type, value: childrenOf(element, "item").map(propertyOf) };
  if (type === "bool") return { name, type, value: value === "true" };
  return { name, type, value: ["int", "float", "object"].includes(type) ? Number(value) : value };
}
