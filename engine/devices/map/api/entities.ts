import type { Entity, Layer } from "../../../cartridge/levels.ts";
import type { Lua } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaTable } from "../../../lua/values.ts";

/** In place of a layer's index. */
export const ALL_LAYERS = -1;

/** The tables that a game has been given for one level's entities. It keeps its state in them, so they must last. */
export class EntityTables {
  /** The lists of each kind, by layer. */
  readonly kinds = new Map<number, LuaTable>();
  /** The tables of `ALL_LAYERS`, whether or not the game has since taken them out of their lists. */
  readonly byIid = new Map<string, LuaTable>();

  of(lua: Lua, layers: readonly Layer[], index: number): LuaTable {
    const known = this.kinds.get(index);
    if (known) return known;
    lua.touch(this, ENTITY_TABLES);
    const kinds = lua.newTable();
    for (const entity of index === ALL_LAYERS ? layers.flatMap((layer) => layer.entities) : layers[index].entities) {
      const list = (lua.get(kinds, entity.kind) as LuaTable | undefined) ?? lua.newTable();
      const table = entityTable(lua, entity);
      lua.set(kinds, entity.kind, list);
      lua.set(list, lua.length(list) + 1, table);
      if (index === ALL_LAYERS && entity.iid !== undefined) this.byIid.set(entity.iid, table);
    }
    this.kinds.set(index, kinds);
    return kinds;
  }
}

export const ENTITY_TABLES = saved.fields<EntityTables>(
  { kinds: saved.map(saved.integer(ALL_LAYERS), saved.lua("table")), byIid: saved.map(saved.text, saved.lua("table")) },
  { make: () => new EntityTables() },
);

export function entityTable(lua: Lua, { iid, data }: Entity): LuaTable {
  lua.spend(Object.keys(data).length);
  return lua.from({ ...data, iid });
}
