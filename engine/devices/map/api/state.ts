import type { Layer } from "../../../cartridge/levels.ts";
import type { Lua } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import { WORLD } from "../state.ts";
import type { Choice, MadeLevel, World } from "../world.ts";
import { ALL_LAYERS, ENTITY_TABLES, EntityTables, entityTable } from "./entities.ts";

const NO_LAYERS: readonly Layer[] = [];

/** All that a script can change through `map`, and the answers that take tables to give. */
export class MapState {
  private tables: EntityTables | undefined = undefined;
  /** The level that `tables` are for. */
  private tablesLevel = 0;

  constructor(
    private readonly lua: Lua,
    readonly world: World,
  ) {}

  /** Goes on from `other`, which may be over other files. The game keeps its entities unless they were edited. */
  resume(other: MapState): this {
    this.world.resume(other.world);
    this.tablesLevel = other.tablesLevel === other.world.current ? this.world.current : other.tablesLevel;
    const [before, after] = [other.layersOf(other.tablesLevel), this.layersOf(this.tablesLevel)];
    const describe = (layers: readonly Layer[]): string => JSON.stringify(layers.map((layer) => layer.entities));
    if (before === after || describe(before) === describe(after)) this.tables = other.tables;
    return this;
  }

  make(level: MadeLevel): number {
    this.world.make(level);
    this.tables = undefined;
    return this.world.current;
  }

  entities(layer?: Choice): LuaTable | undefined {
    const { world } = this;
    const index = layer === undefined ? ALL_LAYERS : world.findLayer(layer);
    if (world.count === 0 || index === undefined) return undefined;
    if (this.tablesLevel !== world.current) this.tables = undefined;
    this.tablesLevel = world.current;
    this.tables ??= new EntityTables();
    return this.tables.kinds.get(index) ?? this.tables.of(this.lua, world.level()?.layers ?? NO_LAYERS, index);
  }

  /** The entity and the index of its level. */
  entity(iid: string): LuaValue {
    const found = this.world.files.findEntity(iid);
    if (!found) return undefined;
    const { entity, level } = found;
    if (level !== this.world.current) return this.lua.pair(entityTable(this.lua, entity), level);
    this.entities();
    return this.lua.pair(this.tables?.byIid.get(iid), level);
  }

  info(which: Choice = this.world.current): LuaTable | undefined {
    const { world } = this;
    const index = world.findLevel(which);
    const level = index === undefined ? undefined : world.level(index);
    if (!level) return undefined;
    const { name, iid, width, height, worldX, worldY, depth, background, fields } = level;
    const neighbours = level.neighbours.flatMap(({ iid, direction }) => {
      const other = world.findLevel(iid);
      return other === undefined ? [] : [{ index: other, name: world.level(other)?.name, iid, dir: direction }];
    });
    const layers = level.layers.map(({ name, grid, fields = {} }) => {
      return {
        name,
        columns: grid?.columns,
        rows: grid?.rows,
        cell_width: grid?.cellWidth,
        cell_height: grid?.cellHeight,
        fields,
      };
    });
    const place = { world_x: worldX, world_y: worldY, depth };
    return this.lua.from({ index, name, iid, width, height, ...place, background, fields, neighbours, layers });
  }

  private layersOf(level: number): readonly Layer[] {
    return this.world.level(level)?.layers ?? NO_LAYERS;
  }
}

export const MAP_STATE = saved.fields<MapState>({
  lua: saved.fixed,
  world: WORLD,
  tables: saved.optional(saved.still(ENTITY_TABLES)),
  tablesLevel: saved.integer(0),
});
