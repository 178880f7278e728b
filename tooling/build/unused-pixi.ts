// What runtime-web/display/ never reaches of pixi.js, whose version is pinned. Paths are under pixi.js/lib, and both
// they and the names are regular expressions. After an upgrade, Chromium's coverage of the display's tests shows what
// still holds.

/** Modules that become empty functions, under the names that they export. */
export const UNUSED_MODULES = [
  // What the package registers on import: loaders, masks and plugins.
  "(rendering|spritesheet)/init",
  "environment-\\w+/\\w+All",
  "environment/autoDetectEnvironment",
  "assets/cache/Cache",
  // These import others on demand, for which the bundler would wrap each module in a function, and keep all of it.
  "rendering/renderers/autoDetectRenderer",
  "scene/text-bitmap/asset/loadBitmapFont",
  "rendering/renderers/shared/texture/utils/textureFrom",
  // The scene graph, its geometry and its colour parser.
  "scene/(container/(Container|bounds/Bounds)|particle-container/shared/ParticleBuffer)",
  "maths/matrix/(Matrix|groupD8)",
  "rendering/renderers/gpu/renderTarget/calculateProjection",
  "rendering/renderers/shared/(texture/Texture(Matrix|View)|geometry/utils/getGeometryBounds)",
  "color/Color",
  // WebGPU and uniform buffers.
  "rendering/renderers/gpu/(GpuUboSystem|shader/GpuProgram)",
  "rendering/renderers/(gl/Gl|shared/shader/)UboSystem",
  "rendering/renderers/shared/buffer/BufferResource",
  "unsafe-eval/(ubo|particle)/.*",
  // The code generators that pixi.js/unsafe-eval replaces.
  "rendering/renderers/gl/shader/(GenerateShaderSyncCode|utils/generateUniformsSync)",
  // Every uniform is given, as a number or a pair.
  "rendering/renderers/shared/shader/utils/(uniformParsers|getDefaultUniformValue)",
  // Textures come from bytes alone, and whole.
  "rendering/renderers/gl/texture/uploaders/glUpload(Compressed|Cube|Image|Video)\\w+",
  "rendering/renderers/shared/texture/utils/getTexelRangeRects",
  // These would make a second WebGL context and compile a shader, only to ask what WebGL 2 guarantees.
  "rendering/renderers/gl/shader/program/getMaxFragmentPrecision",
  "rendering/batcher/gl/utils/checkMaxIfStatementsInShader",
  "utils/logging/deprecation",
];

const SHARED = "rendering/renderers/shared";
const GL = "rendering/renderers/gl";

const IDLE_POOL = "{ setScreenSize() {}, removeScreen() {} }";

/** Modules that are told of things, which they would need only for work that they are never given. */
export const STAND_INS: Record<string, string> = {
  [`${SHARED}/texture/TexturePool`]: `export const TexturePool = ${IDLE_POOL}; export class TexturePoolClass {}`,
  [`${SHARED}/texture/CanvasPool`]: `export const CanvasPool = ${IDLE_POOL}; export class CanvasPoolClass {}`,
  [`${SHARED}/GCSystem`]: `export class GCSystem {
    static extension = { name: "gc" };
    addCollection() {}
    addResourceHash() {}
  }`,
  "extensions/Extensions": `export const ExtensionType = {}, extensions = { add() {}, handleByMap() {} };
    export function normalizeExtensionPriority() {}`,
};

/** By module, the methods and the keys of its tables that are left out. */
export const UNUSED_MEMBERS: Record<string, string> = {
  "maths/shapes/Rectangle": "(?!constructor$|copyFrom$).*",
  [`${SHARED}/system/AbstractRenderer`]: "render|clear|generateTexture",
  [`${SHARED}/buffer/Buffer`]: "setDataWithSize|update",
  [`${SHARED}/shader/Shader`]: "addResource|from",
  [`${SHARED}/state/State`]: "toString|cullMode",
  [`${SHARED}/renderTarget/RenderTarget`]: "\\w+DepthStencilTexture",
  [`${SHARED}/renderTarget/RenderTargetSystem`]:
    "renderStart|getBindState|frontFaceInverted|push|pop|copy\\w+Texture|ensureDepthStencil|finishRenderPass|p\\w+render",
  [`${SHARED}/geometry/utils/getAttributeInfoFromFormat`]: "[us](int|norm)\\d.*|float16.*",
  [`${GL}/geometry/utils/getGlTypeFromFormat`]: "[us](int|norm)\\d.*|float16.*",
  [`${GL}/buffer/GlBufferSystem`]: "bindBuffer(Base|Range)|_updateIndexBuffer",
  [`${GL}/context/GlContextSystem`]:
    "createContext|\\w+Filtering|s3tc.*|etc1?|pvrtc|as?tc|bptc|rgtc|drawBuffers|\\w*[tT]exture(HalfFloat)?(Linear)?|vertexAttribDivisorANGLE|uint32ElementIndex|srgb|colorBufferFloat",
  [`${GL}/renderTarget/GlRenderTargetAdaptor`]:
    "copy\\w+Texture|_[gs]etDrawBuffers|finishRenderPass|_clearEachAttachment|_\\w+(Depth|Stencil)\\w*|p\\w+render",
  [`${GL}/shader/program/mapType`]:
    "(UNSIGNED_)?(INT|BOOL).*|FLOAT_MAT.|SAMPLER_(CUBE|2D_).*|[iub](vec.|nt|int|ool)|mat.",
  [`${GL}/shader/GlProgram`]: "fragmentOutputMask",
  [`${GL}/shader/GlShaderSystem`]: "bindUniformBlock",
  [`${GL}/texture/GlTextureSystem`]:
    "unbindIntegerTextures|_(bind|init)Sampler|getMsaaRenderBuffer|generateCanvas|getPixels|resetState",
  [`${GL}/texture/utils/mapFormatToGl(Format|InternalFormat|Type)`]: "(?!(r8|rgba8|bgra8)unorm$).*",
  "unsafe-eval/uniforms/uniformSyncFunctions": "(?!f32$|vec2<f32>$).*",
};
