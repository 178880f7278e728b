-- How a hero looks.
local color = require("colors")
local hero = require("hero")
local light = require("light")
local world = require("world")

local candle = {}

-- The second player is the same drawing in other colours.
local COSTUMES = {
  {},
  { [color.cream] = color.blush, [color.sand] = color.pink, [color.tan] = color.orchid, [color.red] = color.teal, [color.wine] = color.pine },
}

function candle.glow(it)
  if it.wax == 0 then return 20 end
  return (42 + 52 * math.sqrt(it.wax / world.MOST_WAX)) * world.stats.glow
end

-- The body and its flame, which shrinks with the wax and trails behind.
function candle.draw_body(it, x, y, animation)
  gfx.with({ pal = COSTUMES[it.player] }, spr.draw, spr.anim("wick/" .. animation), x - 9, y - 15, it.faces_left)
  if it.wax == 0 then return end
  local size = it.wax < hero.LOW and 0.65 or 1
  spr.rdraw(spr.anim("flame"), it.faces_left and x + 0.5 or x - 0.5, y - 12, -it.dx * 0.2, size, size, 3.5, 11)
end

local function draw_pick(it, x, y)
  if it.swing == 0 then
    return spr.rdraw("pick", x + (it.faces_left and -4 or 4), y - 2, it.faces_left and 0.7 or -0.7, it.faces_left and -1 or 1, 1, 1, 6)
  end
  local ticks, side = hero.SWING_TICKS - it.swing, it.backhand and -1 or 1
  spr.rdraw("pick", x, y - 4, it.aim + side * juice.powOut3(-1.2, 1.4, math.min(1, ticks / 8)), 1, 1, -4, 6)
  if ticks < 9 then spr.rdraw(spr.anim("slash", ticks * tiny.dt, true), x, y - 4, it.aim, 1, side) end
end

function candle.draw(it, x, y)
  light.shadow(x, y, 6)
  if it.wax == 0 then return candle.draw_body(it, x, y, "out") end
  if it.safe % 8 > 5 then return end
  if it.swing == 0 then draw_pick(it, x, y) end
  candle.draw_body(it, x, y, it.safe > 50 and "hurt" or it.running and "run" or "idle")
  if it.swing > 0 then draw_pick(it, x, y) end
end

return candle
