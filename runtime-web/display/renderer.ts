// pixi's WebGL renderer, put together from the systems that draw a triangle. The scene graph, blending, masks and
// filters stay out, which more than halves what pixi weighs and what it does before the first frame.
import {
  AbstractRenderer,
  GCSystem,
  GlBufferSystem,
  GlContextSystem,
  GlEncoderSystem,
  GlGeometrySystem,
  GlLimitsSystem,
  GlRenderTargetSystem,
  GlShaderSystem,
  GlTextureSystem,
  GlUniformGroupSystem,
  RendererType,
  type SystemConstructor,
  ViewSystem,
  type WebGLOptions,
  type WebGLRenderer,
} from "pixi.js";
// Despite its name, this is what lets pixi run where a page forbids `eval`.
import "pixi.js/unsafe-eval";

const SYSTEMS = [
  ViewSystem,
  GCSystem,
  GlContextSystem,
  GlLimitsSystem,
  GlBufferSystem,
  GlTextureSystem,
  GlRenderTargetSystem,
  GlGeometrySystem,
  GlUniformGroupSystem,
  GlShaderSystem,
  GlEncoderSystem,
];

export type Renderer = Pick<WebGLRenderer, "gl" | "view" | "renderTarget" | "encoder" | "resize" | "destroy">;

/** Gives nothing where the browser has no WebGL 2; the canvas is then still free for another kind of context. */
export async function createRenderer(canvas: HTMLCanvasElement): Promise<Renderer | undefined> {
  // Left to itself, pixi falls back to WebGL 1, which cannot run the shaders. It warns without a stencil buffer.
  const context = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, stencil: true });
  if (!context) return undefined;
  const renderer = new AbstractRenderer<unknown, WebGLOptions>({
    name: "webgl",
    type: RendererType.WEBGL,
    systems: SYSTEMS.map((value) => ({ name: value.extension.name, value: value as SystemConstructor })),
    renderPipes: [],
    renderPipeAdaptors: [],
  });
  const { width, height } = canvas;
  await renderer.init({ canvas, context, width, height, gcActive: false, skipExtensionImports: true });
  return renderer as WebGLRenderer;
}
