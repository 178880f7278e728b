import { multiply } from "gl-matrix/esm/mat4.js";
import { MAX_COORDINATE } from "../../cartridge/limits.ts";
import type { MeshPart } from "../../cartridge/model.ts";
import { magnitude, transformPoint } from "../camera/vector.ts";
import type { Mesh } from "./mesh.ts";
import { Facing } from "./rasteriser.ts";
import type { Scene } from "./scene.ts";
import { Paint } from "./spans.ts";
import { HIDDEN, LEFT_OUT, NEEDS_CLIPPING, reachesPixels, STRIDE_BITS, U, V } from "./vertices.ts";

/** With the sun lower than this, a shadow would be over 20 times as long as its caster. */
const LOWEST_SUN = 0.05;
/** Allows for the snapping of corners, which shifts the ground's depth a little. */
const LEAST_SHADOW_SHARE = 0.01;
/** A triangle's set-up, in pixels' worth of work, for the watchdog. */
const TRIANGLE_COST = 32;
/** A face that lies on the ground casts no shadow. This allows for rounding. */
const LEAST_HEIGHT = 1e-5;
const EDGE_INSET = 1e-7;
const ORIGIN = new Float64Array(3);

/** Draws meshes and their shadows. */
export class MeshPainter {
  /** From the mesh to view space. */
  private readonly matrix = new Float64Array(16);
  private readonly centre = new Float64Array(3);
  /** In the world, or NaN for a place that is no place. */
  private radius = Number.NaN;
  private underground = new Uint8Array(0);
  private mirrored = false;
  private texelsAcross = 0;
  private texelsDown = 0;

  constructor(private readonly scene: Scene) {}

  /** Draws at the innermost placement. */
  draw(mesh: Mesh): void {
    const { scene, centre } = this;
    this.place(mesh);
    const { radius } = this;
    if (!(radius <= MAX_COORDINATE)) return;
    const visible = scene.cameras.view.sees(centre, radius) && centre[2] - radius <= scene.lighting.fogEnd;
    if (!visible && Number.isNaN(scene.lighting.groundHeight)) return;
    scene.lighting.face(scene.begin());
    this.castShadow(mesh);
    if (!visible) return;
    for (const part of mesh.parts) {
      this.choosePaint(mesh, part);
      this.load(part);
      scene.rasteriser.vertices.project();
      this.fill(part);
    }
  }

  /** Sets `matrix`, `centre`, `mirrored` and `radius`. */
  private place(mesh: Mesh): void {
    const m = multiply(this.matrix, this.scene.cameras.currentView().matrix, this.scene.transforms.matrix);
    transformPoint(this.centre, 0, mesh.centre[0], mesh.centre[1], mesh.centre[2], m);
    const volume =
      m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
    this.mirrored = volume < 0;
    this.radius = magnitude(m[12], m[13], m[14]) <= MAX_COORDINATE ? mesh.radius * greatestStretch(m) : Number.NaN;
  }

  private choosePaint({ skin }: Mesh, { texture, uvs }: MeshPart): void {
    const { scene } = this;
    const { spans } = scene.rasteriser;
    const sheet = skin && scene.graphics.sheets.at(skin.sheet);
    if (uvs && skin && sheet)
      scene.useTexture(sheet, skin.region.x, skin.region.y, skin.region.width, skin.region.height);
    else if (uvs && texture) scene.useTexture(texture, 0, 0, texture.width, texture.height);
    else spans.paint = Paint.solid;
    this.texelsAcross = spans.region.width * (skin && sheet ? skin.across : 1);
    this.texelsDown = spans.region.height * (skin && sheet ? skin.down : 1);
  }

  private load({ positions, corners, twoSided }: MeshPart): void {
    const { rasteriser, graphics } = this.scene;
    graphics.spend(((corners.length + positions.length) / 3) * TRIANGLE_COST);
    rasteriser.facing = twoSided ? Facing.both : this.mirrored ? Facing.back : Facing.front;
    rasteriser.vertices.reserve((positions.length / 3) | 0);
    rasteriser.vertices.load(positions, this.matrix);
  }

  private fill({ corners, colors, uvs, unlit }: MeshPart): void {
    const { scene } = this;
    const { rasteriser, lighting } = scene;
    const { spans, facing } = rasteriser;
    const { data, places, firstPixels } = rasteriser.vertices;
    const { paint } = spans;
    for (let triangle = 0, at = 0; at < corners.length; triangle++, at += 3) {
      const placeA = places[corners[at]];
      const placeB = places[corners[at + 1]];
      const placeC = places[corners[at + 2]];
      if ((placeA & placeB & placeC & HIDDEN) !== 0) continue;
      const a = corners[at] << STRIDE_BITS;
      const b = corners[at + 1] << STRIDE_BITS;
      const c = corners[at + 2] << STRIDE_BITS;
      const whole = ((placeA | placeB | placeC) & NEEDS_CLIPPING) === 0;
      if (whole && !reachesPixels(firstPixels[corners[at]], firstPixels[corners[at + 1]], firstPixels[corners[at + 2]]))
        continue;
      if (whole && rasteriser.area(a, b, c) * facing < 0) continue;
      if (paint !== Paint.shadow) {
        spans.ink = scene.inkOf(colors[triangle]);
        spans.shade = unlit ? 0 : lighting.shadeOf(data, a, b, c);
      }
      if (uvs && paint === Paint.texture) {
        for (let corner = at; corner < at + 3; corner++) {
          data[(corners[corner] << STRIDE_BITS) + U] = insideEdges(uvs[2 * corner]) * this.texelsAcross;
          data[(corners[corner] << STRIDE_BITS) + V] = insideEdges(uvs[2 * corner + 1]) * this.texelsDown;
        }
      }
      if (whole) rasteriser.fill(a, b, c);
      else rasteriser.clipAndFill(a, b, c);
    }
  }

  /** Flattens the mesh onto the ground along the light. It is culled by where the shadow lies, not the mesh. */
  private castShadow(mesh: Mesh): void {
    const { radius } = this;
    const { lighting, cameras, rasteriser } = this.scene;
    const { view } = cameras;
    const { spans, vertices } = rasteriser;
    const steepness = -lighting.direction[1];
    if (Number.isNaN(lighting.groundHeight) || !(steepness > LOWEST_SUN)) return;
    const eyeHeight = this.heightOf(ORIGIN, 0);
    const { centre } = this;
    if (eyeHeight <= 0 || this.heightOf(centre, 0) < -radius) return;
    this.flatten(centre, 0);
    if (!view.sees(centre, radius + radius / steepness)) return;
    spans.paint = Paint.shadow;
    spans.shade = lighting.shadowShade(centre[2]);
    spans.shadowShare = view.perspective ? lighting.groundUnevenness / eyeHeight + LEAST_SHADOW_SHARE : 0;
    spans.shadowMargin = view.perspective ? 0 : (lighting.groundUnevenness + 1 / view.focal) / Math.abs(view.matrix[6]);
    if (spans.shade === 0) return;
    for (const part of mesh.parts) {
      this.load(part);
      const count = part.positions.length / 3;
      if (this.underground.length < count) this.underground = new Uint8Array(2 * count);
      for (let vertex = 0; vertex < count; vertex++) {
        this.underground[vertex] = this.flatten(vertices.data, vertex << STRIDE_BITS) ? 0 : LEFT_OUT;
      }
      vertices.project();
      for (let vertex = 0; vertex < count; vertex++) vertices.places[vertex] |= this.underground[vertex];
      this.fill(part);
    }
  }

  /** How far above the ground a point in view space is. */
  private heightOf(data: Float64Array, at: number): number {
    const m = this.scene.cameras.view.matrix;
    const y = (data[at] - m[12]) * m[4] + (data[at + 1] - m[13]) * m[5] + (data[at + 2] - m[14]) * m[6];
    return y - this.scene.lighting.groundHeight;
  }

  /** Moves a point in view space to the ground: along the light from above, straight up from below. True if it was above. */
  private flatten(data: Float64Array, at: number): boolean {
    const { slant } = this.scene.lighting;
    const { matrix } = this.scene.cameras.view;
    const height = this.heightOf(data, at);
    for (let axis = 0; axis < 3; axis++) {
      data[at + axis] -= height * (height > 0 ? slant[axis] : matrix[4 + axis]);
    }
    return !(height < LEAST_HEIGHT);
  }
}

/** A pixel exactly on the far edge of a face would otherwise wrap round to the texture's first column or row. */
function insideEdges(coordinate: number): number {
  return coordinate === 1 ? 1 - EDGE_INSET : coordinate === 0 ? EDGE_INSET : coordinate;
}

/** At least the most that a matrix lengthens anything by; exactly that, unless nested scales have sheared it. */
function greatestStretch(m: Float64Array): number {
  const xy = Math.abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]);
  const xz = Math.abs(m[0] * m[8] + m[1] * m[9] + m[2] * m[10]);
  const yz = Math.abs(m[4] * m[8] + m[5] * m[9] + m[6] * m[10]);
  const xx = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const yy = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  const zz = m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
  return Math.sqrt(Math.max(xx + xy + xz, xy + yy + yz, xz + yz + zz));
}
