// The 3D pass without Lua, for tests and benchmarks. It runs in Node and in a page.

import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { Cameras } from "../../engine/devices/camera/cameras.ts";
import { Graphics } from "../../engine/devices/draw/graphics.ts";
import { Mesh, PartBuilder } from "../../engine/devices/scene/mesh.ts";
import { MeshPainter } from "../../engine/devices/scene/mesh-painter.ts";
import { Scene } from "../../engine/devices/scene/scene.ts";

export type Point = readonly [number, number, number];

export class Stage {
  readonly clock = { renderTime: 0, drawsWithAlpha: false };
  readonly graphics: Graphics;
  readonly cameras: Cameras;
  readonly scene: Scene;
  readonly painter: MeshPainter;

  /** The screen starts as index 0. */
  constructor(width: number, height: number, colors: string[]) {
    const manifest = { resolution: { width, height }, sprites: { width: 8, height: 8 }, colors };
    this.graphics = new Graphics({ manifest, sheets: [] } as unknown as Cartridge);
    this.graphics.clear(0);
    this.cameras = new Cameras(this.clock, this.graphics);
    this.scene = new Scene(this.graphics, this.cameras);
    this.painter = new MeshPainter(this.scene);
  }

  look(eye: Point, aim: Point): void {
    this.cameras.moveCamera().look(this.clock.renderTime, ...eye, ...aim);
  }
}

/** Triangle n has colour `colorOf(n)`. */
export function meshOf(
  triangles: readonly (readonly Point[])[],
  twoSided: boolean,
  colorOf = (n: number): number => n + 1,
): Mesh {
  const part = new PartBuilder();
  for (const [n, corners] of triangles.entries())
    part.face(
      corners.map((corner) => part.vertex(...corner)),
      colorOf(n),
    );
  return new Mesh([part.finish(twoSided)]);
}
