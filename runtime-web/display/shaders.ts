// The shaders. `at` runs from (0, 0) at the bottom left to (1, 1), in every pass; only the lookup turns the
// framebuffer's top-down rows over.

/** How far a full-strength CRT pushes out the corners of its picture. */
const CRT_BULGE = 0.045;

const HEADER = `#version 300 es
precision highp float;
in vec2 at;
out vec4 color;
`;

export const TRIANGLE = `in vec2 corner;
out vec2 at;
void main() {
  at = corner * .5 + .5;
  gl_Position = vec4(corner, 0., 1.);
}`;

export const PALETTE_LOOKUP = `${HEADER}
uniform sampler2D indexes, palette;
void main() {
  ivec2 cell = ivec2(vec2(at.x, 1. - at.y) * vec2(textureSize(indexes, 0)));
  int index = int(texelFetch(indexes, cell, 0).r * 255. + .5);
  color = vec4(texelFetch(palette, ivec2(index, 0), 0).rgb, 1.);
}`;

/** One direction of a Gaussian blur. With a `floorLevel` above 0, what is darker than that does not glow. */
export const BLUR = `${HEADER}
uniform sampler2D picture;
uniform vec2 stride;
uniform float floorLevel;
void main() {
  vec3 sum = vec3(0.);
  for (int i = -6; i <= 6; i++) {
    vec3 tap = texture(picture, at + stride * float(i)).rgb;
    float level = max(tap.r, max(tap.g, tap.b));
    if (floorLevel > 0.) tap *= smoothstep(floorLevel, 1., level);
    sum += tap * exp(float(i * i) / -14.);
  }
  color = vec4(sum / 6.54, 1.);
}`;

export const COMPOSITE = `${HEADER}
uniform sampler2D picture, glow;
uniform float crt, bloom;
uniform vec2 zoom;
void main() {
  vec2 size = vec2(textureSize(picture, 0));
  vec2 centred = at * 2. - 1.;
  centred *= 1. + centred.yx * centred.yx * crt * ${CRT_BULGE};
  vec2 uv = centred * .5 + .5;

  // Flat inside a game pixel, blended over one shown pixel at its edge. A tube smears more along its lines.
  vec2 cell = uv * size;
  vec2 blend = min(vec2(1.), 1. / zoom + vec2(.4 * crt, 0.));
  vec2 edge = floor(cell + .5);
  vec3 rgb = texture(picture, (edge + clamp((cell - edge) / blend, -.5, .5)) / size).rgb;

  // Lines and stripes finer than the display's pixels would only make moire, so they fade out first.
  float lines = crt * smoothstep(1.5, 3., zoom.y);
  float gap = .5 + .5 * cos(cell.y * 6.2831853);
  float light = max(rgb.r, max(rgb.g, rgb.b));
  rgb *= 1. + lines * (.22 - gap * (.62 - .22 * light));
  vec3 stripes = cos((gl_FragCoord.x + vec3(0., -1., -2.)) * 2.0943951);
  rgb *= 1. + stripes * lines * .07;

  vec3 halo = texture(glow, uv).rgb * (bloom * .95 + crt * .16);
  rgb = 1. - (1. - min(rgb, 1.)) * (1. - min(halo, 1.));

  vec2 square = centred * centred;
  rgb *= 1. - crt * .22 * dot(square, square) * .5 - crt * .08 * (square.x + square.y);
  vec2 inside = (1. - abs(centred)) * .5 * size * zoom;
  color = vec4(rgb * clamp(min(inside.x, inside.y) + .5, 0., 1.), 1.);
}`;

/** The point of the picture that a CRT of this strength shows at (x, y), all from 0 to 1: as in `COMPOSITE`. */
export function throughGlass(x: number, y: number, crt: number): [number, number] {
  const [across, down] = [x * 2 - 1, y * 2 - 1];
  return [x + (across * down * down * crt * CRT_BULGE) / 2, y + (down * across * across * crt * CRT_BULGE) / 2];
}
