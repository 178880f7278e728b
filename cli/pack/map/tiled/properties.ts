// Tiled's custom properties, in the shapes that LDtk's fields have.
import type { Fields, FieldValue } from "../../../../engine/cartridge/levels.ts";
import { toLuaString } from "../../../../engine/lua/strings.ts";
import { luaData } from "../fields.ts";
import type { Property } from "./schema.ts";

/** Any of these gives a tile, or all the tiles of a layer, a collision value. */
const COLLISION_PROPERTIES = ["collision", "collides", "solid"];

/** `#rrggbb`, from a colour that may start with its alpha. */
export function plainColor(color: string | null | undefined): string | undefined {
  const digits = /[\da-f]{6}$/i.exec(color ?? "")?.[0];
  return digits && `#${digits}`;
}

export function iidOf(map: string, id: unknown): string {
  return toLuaString(`${map}#${id}`);
}

/** Of several with one name, the last counts. `map` is the path of the map whose objects they may refer to. */
export function fieldsOf(properties: readonly Property[], map: string): Fields {
  return Object.fromEntries(properties.map((each) => [toLuaString(each.name ?? ""), fieldOf(each, map)]));
}

function fieldOf({ type, value, members }: Property, map: string): FieldValue {
  if (members) return fieldsOf(members, map);
  if (type === "color") return plainColor(String(value));
  if (type === "object") return value ? { entityIid: iidOf(map, value) } : undefined;
  if (type === "list" && Array.isArray(value)) return value.map((item) => fieldOf(item ?? {}, map));
  return luaData(value);
}

/** A number is itself, and a boolean is 1 or 0. */
export function collisionOf(properties: readonly Property[]): number | undefined {
  const { value } = properties.find(({ name }) => COLLISION_PROPERTIES.includes(name?.toLowerCase() ?? "")) ?? {};
  // A property is text unless its author chooses another type.
  const number = value === "true" ? 1 : value === "false" ? 0 : Number(value);
  return Number.isInteger(number) ? number : undefined;
}
