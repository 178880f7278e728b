-- Shadows, pools of lamplight, and the colours of the evening.
local color = require("colors")
local stage = require("stage")

local SHADED = {
  [color.sprout] = color.tuft, [color.grass] = color.tuft, [color.tuft] = color.leaf,
  [color.sand] = color.dirt, [color.dirt] = color.clay, [color.water] = color.deep,
}
local LIT = {
  [color.sprout] = color.lit_grass, [color.grass] = color.lit_grass, [color.tuft] = color.lit_tuft,
  [color.leaf] = color.lit_tuft, [color.sand] = color.lit_sand, [color.dirt] = color.lit_dirt,
  [color.clay] = color.lit_dirt,
}
-- What red, green and blue are multiplied by, from afternoon to dusk.
local SKIES = { { 1, 1, 1 }, { 1, 1, 0.96 }, { 1.08, 0.92, 0.78 }, { 0.9, 0.66, 0.76 }, { 0.46, 0.45, 0.8 } }
local TINT_STEPS = 200
local STENCIL, INSIDE_STENCIL = 2, 3

local light = {}
local shown_step

-- Swaps the colours of what is on screen, wherever `draw_shapes` draws.
local function recolor(swaps, draw_shapes)
  local screen = gfx.to_sheet("screen")
  gfx.with({ mode = STENCIL }, draw_shapes)
  gfx.with({ mode = INSIDE_STENCIL, sheet = screen, camera = false, pal = swaps }, spr.sdraw)
end

function light.cast_shadows(props, bodies, alpha)
  recolor(SHADED, function()
    for _, prop in ipairs(props) do
      if prop.kind.shadow then stage.stamp(prop.kind.shadow, prop.x, prop.y) end
    end
    for _, body in ipairs(bodies) do stage.stamp("shadow_small", juice.smooth(body, alpha)) end
  end)
end

function light.shine_lamps(props)
  recolor(LIT, function()
    for _, prop in ipairs(props) do
      if prop.kind.lamp then stage.stamp("lamplight", prop.x, prop.y) end
    end
  end)
end

-- `lateness` runs from 0 in the afternoon to 1 at dusk.
function light.tint(lateness)
  local step = math.floor(lateness * TINT_STEPS)
  if step == shown_step then return end
  shown_step = step
  local place = 1 + step / TINT_STEPS * (#SKIES - 1)
  local from, to = SKIES[math.floor(place)], SKIES[math.ceil(place)]
  local function dim(by_day, channel)
    return math.min(255, math.floor(by_day * juice.linear(from[channel], to[channel], place % 1)))
  end
  for index = color.pine, color.blossom do
    local red, green, blue = gfx.rgb(index)
    gfx.palette(index, string.format("#%02x%02x%02x", dim(red, 1), dim(green, 2), dim(blue, 3)))
  end
end

return light
