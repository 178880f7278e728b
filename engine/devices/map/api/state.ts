import type { PackedMap } from "../../../cartridge/cartridge.ts";
import type { Lua } from "../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import { type Choice, World } from "../world.ts";
import { EntityTables, entityTable } from "./entities.ts";

/** All that a script can change through `map`, and the answers that take tables to give. */
export class MapState {
  readonly world: World;
  private cache?: { level: number; tables: EntityTables };

  constructor(
    private readonly lua: Lua,
    map: PackedMap | undefined,
  ) {
    this.world = new World(map);
  }

  /** The same state over `map`. The game keeps its entities unless they were edited. */
  carriedTo(map: PackedMap | undefined): MapState {
    const next = new MapState(this.lua, map);
    next.world.resume(this.world);
    if (!this.cache) return next;
    const level = this.cache.level === this.world.current ? next.world.current : this.cache.level;
    if (this.cache.tables.fit(next.world.levels[level]?.layers ?? [])) next.cache = { ...this.cache, level };
    return next;
  }

  entities(layer?: Choice): LuaTable | undefined {
    if (this.world.levels.length === 0) return undefined;
    const tables = this.tables();
    if (layer === undefined) return tables.ofAllLayers();
    const index = this.world.findLayer(layer);
    return index === undefined ? undefined : tables.ofLayer(index);
  }

  /** The entity and the index of its level. */
  entity(iid: string): LuaValue {
    const found = this.world.findEntity(iid);
    if (!found) return undefined;
    const { entity, level } = found;
    const table = level === this.world.current ? this.tables().withIid(iid) : entityTable(this.lua, entity);
    return this.lua.pair(table, level);
  }

  info(which: Choice = this.world.current): LuaTable | undefined {
    const { world } = this;
    const index = world.findLevel(which);
    if (index === undefined) return undefined;
    const { name, iid, width, height, worldX, worldY, depth, fields } = world.levels[index];
    const neighbours = world.levels[index].neighbours.flatMap(({ iid, direction }) => {
      const other = world.findLevel(iid);
      return other === undefined ? [] : [{ index: other, name: world.levels[other].name, iid, dir: direction }];
    });
    const place = { world_x: worldX, world_y: worldY, depth };
    return this.lua.from({ index, name, iid, width, height, ...place, fields, neighbours });
  }

  private tables(): EntityTables {
    const { current, layers } = this.world;
    if (this.cache?.level !== current) this.cache = { level: current, tables: new EntityTables(this.lua, layers) };
    return this.cache.tables;
  }
}
