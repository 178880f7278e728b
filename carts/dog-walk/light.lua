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

local function cut_out(patches)
  for _, patch in ipairs(patches) do stage.stamp(patch.sprite, patch.x, patch.y) end
end

-- Only the box around each patch, which is far less than the whole screen.
local function copy_boxes(patches, left, top)
  for _, patch in ipairs(patches) do
    local width, height = spr.size(patch.sprite)
    local x, y = math.floor(patch.x - width / 2) - left, math.floor(patch.y - height / 2) - top
    spr.sdraw(x, y, x, y, width + 1, height + 1)
  end
end

-- Swaps the colours of what is on screen, under sprites that are centred on points of the park.
local function recolor(swaps, patches, left, top)
  local screen = gfx.to_sheet("screen")
  gfx.with({ mode = STENCIL }, cut_out, patches)
  gfx.with({ mode = INSIDE_STENCIL, sheet = screen, camera = false, pal = swaps }, copy_boxes, patches, left, top)
end

function light.cast_shadows(props, bodies, alpha, left, top)
  local shadows = {}
  for _, prop in ipairs(props) do
    if prop.kind.shadow then table.insert(shadows, { sprite = prop.kind.shadow, x = prop.x, y = prop.y }) end
  end
  for _, body in ipairs(bodies) do
    local x, y = juice.smooth(body, alpha)
    table.insert(shadows, { sprite = "shadow_small", x = x, y = y })
  end
  recolor(SHADED, shadows, left, top)
end

function light.shine_lamps(props, left, top)
  local pools = {}
  for _, prop in ipairs(props) do
    if prop.kind.lamp then table.insert(pools, { sprite = "lamplight", x = prop.x, y = prop.y }) end
  end
  recolor(LIT, pools, left, top)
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
