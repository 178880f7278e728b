// The framebuffer goes to the GPU as a one-channel texture, and a shader looks each index up in the palette. Without
// effects that is the only pass, straight into a canvas of the game's own size. With them, the lookup and the blur
// still run at the game's size, and only the last pass at the display's.
import { BufferImageSource, Geometry, GlProgram, type RenderSurface, Shader, TextureSource } from "pixi.js";
import type { Size } from "../../engine/cartridge/image.ts";
import { DISPLAY_ENTRIES } from "../../engine/devices/draw/display.ts";
import { effectBufferSize } from "./layout.ts";
import { NO_EFFECTS, type Picture, type Presenter } from "./presenter.ts";
import type { Renderer } from "./renderer.ts";
import { BLUR, COMPOSITE, PALETTE_LOOKUP, TRIANGLE } from "./shaders.ts";

/** Colours whose brightest channel is below this do not glow. */
const GLOW_FLOOR = 0.45;
/** Game pixels between the blur's samples. Halfway between two pixels, one sample reads both. */
const GLOW_STRIDE = 1.5;

type Uniforms = Record<string, number | number[]>;

function createShader(fragment: string, textures: Record<string, TextureSource>, uniforms?: Uniforms): Shader {
  const typed = Object.entries(uniforms ?? {}).map(([name, value]) => [
    name,
    { value, type: Array.isArray(value) ? "vec2<f32>" : "f32" },
  ]);
  return new Shader({
    glProgram: GlProgram.from({ vertex: TRIANGLE, fragment }),
    resources: { ...textures, ...(uniforms && { values: Object.fromEntries(typed) }) },
  });
}

/** The textures and shaders for one resolution. pixi makes their GPU side at first use, and again after a loss. */
class Passes {
  readonly indexes: BufferImageSource;
  readonly palette: BufferImageSource;
  readonly picture: TextureSource;
  readonly smear: TextureSource;
  readonly glow: TextureSource;
  readonly lookup: Shader;
  readonly blurAcross: Shader;
  readonly blurDown: Shader;
  readonly composite: Shader;

  constructor({ screen: { width, height, pixels }, palette }: Picture) {
    const bytes = { scaleMode: "nearest", alphaMode: "no-premultiply-alpha" } as const;
    this.indexes = new BufferImageSource({ ...bytes, resource: pixels, width, height, format: "r8unorm" });
    this.palette = new BufferImageSource({ ...bytes, resource: palette, width: DISPLAY_ENTRIES, height: 1 });
    [this.picture, this.smear, this.glow] = Array.from({ length: 3 }, () => new TextureSource({ width, height }));
    const { indexes, picture, smear, glow } = this;
    this.lookup = createShader(PALETTE_LOOKUP, { indexes, palette: this.palette });
    this.blurAcross = createShader(BLUR, { picture }, { stride: [GLOW_STRIDE / width, 0], floorLevel: GLOW_FLOOR });
    this.blurDown = createShader(BLUR, { picture: smear }, { stride: [0, GLOW_STRIDE / height], floorLevel: 0 });
    this.composite = createShader(COMPOSITE, { picture, glow }, { crt: 0, bloom: 0, zoom: [1, 1] });
  }

  destroy(): void {
    const shaders = [this.lookup, this.blurAcross, this.blurDown, this.composite];
    for (const part of [...shaders, this.indexes, this.palette, this.picture, this.smear, this.glow]) part.destroy();
  }
}

export class GlPresenter implements Presenter {
  readonly hasEffects = true;
  /** One triangle that covers the canvas: two would shade their shared edge twice. */
  private readonly geometry = new Geometry({ attributes: { corner: [-1, -1, 3, -1, -1, 3] } });
  /** WebKit ignores `image-rendering` on a WebGL canvas, which no script can detect. There the shader does the enlarging. */
  private readonly browserBlurs = navigator.vendor.startsWith("Apple");
  private passes?: Passes;

  constructor(
    private readonly renderer: Renderer,
    { width, height }: Size,
  ) {
    // A driver compiles a shader at its first draw. A black picture now lets it do that while the game is starting.
    const screen = { width, height, pixels: new Uint8Array(width * height) };
    this.present({ screen, palette: new Uint8Array(DISPLAY_ENTRIES * 4), effects: NO_EFFECTS }, screen);
    // A flush alone may be held back until the picture is needed.
    const { gl } = renderer;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    gl.deleteSync(fence);
  }

  present(picture: Picture, shown: Size): void {
    const { gl, view } = this.renderer;
    if (gl.isContextLost()) return;
    const passes = this.upload(picture);
    const { crt, bloom } = picture.effects;
    const plain = crt === 0 && bloom === 0;
    const enlarges = this.browserBlurs && shown.width > picture.screen.width;
    const plainSize = enlarges ? shown : picture.screen;
    const { width, height } = plain ? plainSize : effectBufferSize(shown);
    if (view.canvas.width !== width || view.canvas.height !== height) this.renderer.resize(width, height);
    this.draw(passes.lookup, plain ? view.renderTarget : passes.picture);
    if (plain) return;
    this.draw(passes.blurAcross, passes.smear);
    this.draw(passes.blurDown, passes.glow);
    const zoom = [width / picture.screen.width, height / picture.screen.height];
    Object.assign(passes.composite.resources.values.uniforms, { crt, bloom, zoom });
    this.draw(passes.composite, view.renderTarget);
  }

  destroy(): void {
    this.passes?.destroy();
    this.geometry.destroy(true);
    this.renderer.destroy();
  }

  private upload(picture: Picture): Passes {
    const { width, height, pixels } = picture.screen;
    if (this.passes?.indexes.width !== width || this.passes.indexes.height !== height) {
      this.passes?.destroy();
      this.passes = new Passes(picture);
    }
    const { indexes, palette } = this.passes;
    // Rows are taken to be padded to 4 bytes unless GL is told, and it forgets when its context is lost.
    this.renderer.gl.pixelStorei(this.renderer.gl.UNPACK_ALIGNMENT, 1);
    indexes.resource = pixels;
    indexes.update();
    palette.resource = picture.palette;
    palette.update();
    return this.passes;
  }

  private draw(shader: Shader, target: RenderSurface): void {
    this.renderer.renderTarget.bind({ target, clear: false });
    this.renderer.encoder.draw({ geometry: this.geometry, shader });
  }
}
