import type { Entity, Layer } from "../../../cartridge/levels.ts";
import type { Lua } from "../../../lua/lua.ts";
import type { LuaTable } from "../../../lua/values.ts";

/** The tables that a game has been given for one level's entities. It keeps its state in them, so they must last. */
export class EntityTables {
  private everyLayer?: LuaTable;
  private readonly singleLayers = new Map<number, LuaTable>();
  /** The tables in `everyLayer`, whether or not the game has since taken them out of their lists. */
  private readonly byIid = new Map<string | undefined, LuaTable>();

  constructor(
    private readonly lua: Lua,
    private readonly layers: readonly Layer[],
  ) {}

  ofAllLayers(): LuaTable {
    this.everyLayer ??= this.group(
      this.layers.flatMap((layer) => layer.entities),
      this.byIid,
    );
    return this.everyLayer;
  }

  ofLayer(index: number): LuaTable {
    const kinds = this.singleLayers.get(index) ?? this.group(this.layers[index].entities);
    this.singleLayers.set(index, kinds);
    return kinds;
  }

  withIid(iid: string): LuaTable | undefined {
    this.ofAllLayers();
    return this.byIid.get(iid);
  }

  /** Whether these would be the tables of `layers` too. */
  fit(layers: readonly Layer[]): boolean {
    const describe = (all: readonly Layer[]): string => JSON.stringify(all.map((layer) => layer.entities));
    return layers === this.layers || describe(layers) === describe(this.layers);
  }

  private group(entities: Entity[], byIid?: Map<string | undefined, LuaTable>): LuaTable {
    const { lua } = this;
    const kinds = lua.newTable();
    for (const entity of entities) {
      const list = (lua.get(kinds, entity.kind) as LuaTable | undefined) ?? lua.newTable();
      const table = entityTable(lua, entity);
      lua.set(kinds, entity.kind, list);
      lua.set(list, lua.length(list) + 1, table);
      byIid?.set(entity.iid, table);
    }
    return kinds;
  }
}

export function entityTable(lua: Lua, { iid, data }: Entity): LuaTable {
  return lua.from({ ...data, iid });
}
