-- The picture behind the title and the ending.
local candle = require("candle")
local color = require("colors")
local ui = require("ui")

local village = {}

local BEACON_X, BEACON_Y = 286, 63

local function draw_moths(count, x, y, reach)
  for i = 1, count do
    local angle = tiny.t * (0.5 + i * 0.13) + i * 2.1
    spr.rdraw(spr.anim("moth/idle", tiny.t + i), x + math.cos(angle) * reach, y + math.sin(angle * 1.7) * reach / 2)
  end
end

local function draw_candles(animation)
  for player = 1, ui.player_count() do
    local hop = animation == "run" and math.abs(math.sin(tiny.t * 5 + player)) * 7 or 0
    local it = { player = player, wax = animation == "out" and 0 or 100, dx = 0, faces_left = animation == "idle" }
    candle.draw_body(it, 54 + player * 20, 165 - hop, animation)
  end
end

function village.draw_night(animation)
  spr.draw("village_dark")
  for i = 1, 16 do
    local x, y = (i * 83 + tiny.t * (2 + i % 3)) % tiny.width, 150 + math.sin(tiny.t / 2 + i * i) * 22
    gfx.pset(x, y, (tiny.frame + i * 31) % 140 < 60 and color.yellow or color.moss)
  end
  draw_moths(1, 32, 142, 7)
  draw_candles(animation)
end

function village.draw_dawn()
  spr.draw("village_lit")
  for ring, pattern in ipairs({ 0x0401, 0x0505, 0xA5A5 }) do
    gfx.with({ dither = pattern }, shape.circlef, BEACON_X, BEACON_Y - 9, 30 - ring * 6 + math.sin(tiny.t * 4 + ring), color.amber)
  end
  spr.draw(spr.anim("fire"), BEACON_X - 7, BEACON_Y - 22)
  draw_moths(3, BEACON_X, BEACON_Y - 14, 24)
  spr.rdraw(spr.anim("queen/idle"), 42, 72 + math.sin(tiny.t * 2) * 4)
  spr.draw(spr.anim("stub"), 24, 149)
  spr.draw(spr.anim("flame"), 30, 144)
  draw_candles("run")
end

return village
