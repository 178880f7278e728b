-- The lake at night. What never moves is painted once into sheets; the reflection and the lights are made each frame
-- by capturing the screen and drawing it again in other colours.
local color = require("colors")

local WIDTH, HEIGHT, SHORE = 256, 144, 102
local DAWN_SECONDS = 15
local HALF_DITHER = 0xA5A5

local DARKER = { [2] = 1, [3] = 2, [4] = 3, [5] = 4, [6] = 5, [7] = 6, [8] = 7, [9] = 8, [10] = 9, [11] = 2, [12] = 11 }
local LIGHTER = { [1] = 11, [2] = 3, [3] = 4, [4] = 5, [5] = 6, [6] = 7, [7] = 8, [8] = 9, [9] = 10, [11] = 12, [12] = 13 }

-- Colours 1 to 12 at night, as in _tiny.json, and at dawn.
local NIGHT = { 0x0b0a1f, 0x15163a, 0x222459, 0x36337a, 0x574397, 0x8a54a8, 0xc76a9e, 0xf2918b, 0xffc487, 0xfff3c9, 0x10283c, 0x1a4a54 }
local DAWN = { 0x1d2440, 0x2f4578, 0x47639e, 0x6a82bd, 0x9a97cf, 0xcfa3c9, 0xf7b2ad, 0xffcfa0, 0xffe6ad, 0xfffbe8, 0x24505a, 0x3c7a68 }

local scenery = {}

local function paint_sky()
  local edges = { 0, 22, 42, 58, 71, 82, 92, SHORE }
  for band = 1, #edges - 1 do
    shape.gradient(0, edges[band], WIDTH, edges[band + 1] - edges[band], color.night + band - 1, color.night + band)
  end
end

-- A ridge that dips in the middle, where the last of the sunset shows.
local function paint_ridge(base, rise, seed, ink, rim)
  for x = 0, WIDTH - 1 do
    local peaks = 1 - math.abs(math.sin(x * 0.026 + seed)) + 0.3 * (1 - math.abs(math.sin(x * 0.083 + seed * 2)))
    local valley = 0.25 + math.abs(x - 140) / 140
    local top = base - rise * valley * (0.45 + peaks * 0.55) + math.sin(x * 0.6 + seed) * 0.4
    shape.rectf(x, top, 1, SHORE - math.floor(top), ink)
    gfx.pset(x, top, rim)
  end
end

local function paint_pine(x, height, ink)
  for row = 0, height do
    local half = math.floor(row * 0.17 + row % 4 * math.min(0.7, row / 14))
    shape.rectf(x - half, SHORE - 1 - height + row, half * 2 + 1, 1, ink)
  end
end

local function paint_forest(step, tallest, clearing, ink)
  for x = 1, WIDTH + step, step do
    local outward = (math.abs(x - 140) - clearing) / (140 - clearing)
    if outward > 0 then paint_pine(x + math.random(-2, 2), math.floor(4 + tallest * outward * (0.55 + math.random() * 0.45)), ink) end
  end
end

function scenery.paint()
  paint_sky()
  gfx.to_sheet("sky")
  gfx.cls(0)
  paint_ridge(100, 34, 1.1, color.violet, color.plum)
  paint_ridge(102, 20, 2.6, color.indigo, color.violet)
  paint_forest(4, 20, 22, color.navy)
  paint_forest(9, 44, 58, color.pine)
  spr.draw("cabin", 176, SHORE - 13)
  gfx.to_sheet("land")
  scenery.stars = {}
  for i = 1, 70 do scenery.stars[i] = { x = math.random(0, WIDTH), y = math.random() * math.random() * 70 } end
end

local function draw_stars()
  for i, star in ipairs(scenery.stars) do
    local twinkle = math.sin(tiny.t * (1 + i % 3) + i)
    gfx.pset(star.x, star.y, i % 4 == 0 and twinkle > -0.5 and color.cream or twinkle > 0 and color.rose or color.plum)
  end
end

-- Draws the sheet again, a shade lighter, wherever `shapes` draws.
local function lighten(sheet, shapes, ...)
  gfx.with({ mode = 2 }, shapes, ...)
  gfx.with({ mode = 3, pal = LIGHTER, sheet = sheet }, spr.sdraw)
end

local function soft_edged(shapes, outer_size, inner_size)
  gfx.with({ dither = HALF_DITHER }, shapes, outer_size)
  shapes(inner_size)
end

-- The moon is the clock: it crosses the sky and sets at dawn.
local function draw_moon(progress)
  local x, y = 46 + 176 * progress, 30 - 34 * progress + 104 * progress ^ 4
  gfx.clip(x - 21, y - 21, 43, 43)
  lighten("sky", soft_edged, function(radius) shape.circlef(x, y, radius, 1) end, 20, 16)
  gfx.clip()
  spr.draw("moon", x - 11, y - 11)
end

local function draw_reflection()
  for row = 0, HEIGHT - SHORE - 1 do
    local sway = math.sin(row * 0.9 - tiny.t * 2) * (0.6 + row * 0.06)
    spr.sdraw(0, SHORE + row, -sway, SHORE - 1 - row * 2.3, WIDTH, 1)
  end
end

local function draw_glints()
  for i = 1, 26 do
    local length = math.sin(tiny.t * 1.3 + i * 2.1) * (3 + i % 5)
    local row = i * 17 % 38
    shape.rectf(i * 97 % WIDTH - length / 2, SHORE + 2 + row, length, 1, row < 14 and color.plum or color.indigo)
  end
end

-- `draw_distant` draws whatever hangs in the sky.
function scenery.draw(progress, draw_distant)
  gfx.with({ sheet = "sky" }, spr.sdraw)
  draw_stars()
  draw_moon(progress)
  draw_distant()
  gfx.with({ sheet = "land" }, spr.sdraw)
  gfx.with({ sheet = gfx.to_sheet("scene"), pal = DARKER }, draw_reflection)
  draw_glints()
end

-- Lights up what is on screen in two rings. `glow(reach)` draws a disc for each light, scaled by reach.
function scenery.light(glow)
  lighten(gfx.to_sheet("scene"), soft_edged, glow, 1, 0.75)
  lighten(gfx.to_sheet("scene"), glow, 0.45)
end

function scenery.draw_reeds()
  for i = 1, 22 do
    local inward = i * 37 % 30
    local x = i % 2 == 0 and inward or WIDTH - 1 - inward
    local top = HEIGHT - 34 + inward * 0.7 + i * 13 % 9
    local tip = x + math.sin(tiny.t * 1.2 + i) * 1.5 + (i % 5 - 2)
    shape.line(x, HEIGHT, tip, top, color.ink)
    if i % 3 == 0 then shape.rectf(tip - 1, top - 4, 2, 6, color.ink) end
  end
end

-- Shifts the displayed palette toward dawn as time runs out. Nothing is drawn differently.
function scenery.tint(seconds_left)
  local share = math.max(0, 1 - seconds_left / DAWN_SECONDS)
  for index, from in ipairs(NIGHT) do
    local hex = "#"
    for shift = 16, 0, -8 do
      hex = hex .. string.format("%02x", juice.linear(bit32.extract(from, shift, 8), bit32.extract(DAWN[index], shift, 8), share))
    end
    gfx.palette(index, hex)
  end
end

return scenery
