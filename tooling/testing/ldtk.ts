// Small LDtk projects for tests and benchmarks.

type Json = Record<string, unknown>;

export function tile(x: number, y: number, sourceX = 0, sourceY = 0, flips = 0): Json {
  return { px: [x, y], src: [sourceX, sourceY], f: flips };
}

export function tileLayer(name: string, side: number, gridTiles: Json[], more: Json = {}): Json {
  return { ...layer(name, "Tiles", side), __tilesetRelPath: "tiles.png", gridTiles, ...more };
}

/** `rows` are digits, with `.` for 0. */
export function gridLayer(name: string, side: number, rows: string[], more: Json = {}): Json {
  const intGridCsv = [...rows.join("")].map((mark) => Number(mark) || 0);
  return { ...layer(name, "IntGrid", side), __cWid: rows[0].length, __cHei: rows.length, intGridCsv, ...more };
}

export function entityLayer(name: string, entityInstances: Json[], more: Json = {}): Json {
  return { ...layer(name, "Entities", 8), entityInstances, ...more };
}

export function entity(kind: string, iid: string, x: number, y: number, more: Json = {}): Json {
  return { __identifier: kind, iid, px: [x, y], __grid: [x >> 3, y >> 3], width: 8, height: 8, ...more };
}

export function level(identifier: string, layerInstances: Json[] | null, more: Json = {}): Json {
  return { identifier, iid: `iid-${identifier}`, layerInstances, ...more };
}

function layer(name: string, type: string, side: number): Json {
  return { __identifier: name, __type: type, __gridSize: side, __cWid: 4, __cHei: 4 };
}
