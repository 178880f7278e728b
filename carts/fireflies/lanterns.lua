-- Lanterns drift across the lake until they are lit, then rise and stay in the sky.
local color = require("colors")

local LANES = { 116, 134, 125 }
local DRIFT = 0.2
local GAP = 84
local RISE_TICKS = 260
local MOST_NEEDED = 9

local lanterns = {}

local function launch(x, score)
  lanterns.launched = lanterns.launched + 1
  local needs = math.min(MOST_NEEDED, math.random(2, 4) + math.floor(score / 2))
  table.insert(lanterns.afloat, { x = x, y = LANES[lanterns.launched % #LANES + 1], needs = needs, shake = 0 })
end

function lanterns.begin()
  lanterns.afloat, lanterns.aloft, lanterns.launched = {}, {}, 0
  for i = 2, 0, -1 do launch(30 + i * GAP, 0) end
end

function lanterns.update(score)
  local afloat = lanterns.afloat
  -- The current quickens when few are left, so that nobody waits for one.
  local speed = #afloat < 3 and DRIFT * 3 or DRIFT
  for _, lantern in ipairs(afloat) do lantern.x, lantern.shake = lantern.x + speed, math.max(0, lantern.shake - 1) end
  if afloat[1] and afloat[1].x > tiny.width + 10 then table.remove(afloat, 1) end
  if #afloat == 0 or afloat[#afloat].x > GAP - 10 then launch(-10, score) end
  for _, lantern in ipairs(lanterns.aloft) do
    lantern.risen = math.min(1, lantern.risen + 1 / RISE_TICKS)
    lantern.x = lantern.x + math.sin(tiny.t * 0.9 + lantern.from) * 0.07
    lantern.y = juice.sine(lantern.from, lantern.to, lantern.risen)
  end
end

function lanterns.touched_by(x, y)
  for _, lantern in ipairs(lanterns.afloat) do
    if math.dst(x, y, lantern.x, lantern.y - 8) < 11 then return lantern end
  end
end

function lanterns.light(lantern)
  for i, other in ipairs(lanterns.afloat) do
    if other == lantern then table.remove(lanterns.afloat, i) end
  end
  table.insert(lanterns.aloft, { x = lantern.x, from = lantern.y - 8, y = lantern.y - 8, to = math.random(14, 56), risen = 0 })
end

local function size(lantern)
  return juice.powIn2(1, 0.4, lantern.risen)
end

function lanterns.glow(reach)
  for _, lantern in ipairs(lanterns.aloft) do shape.circlef(lantern.x, lantern.y, 21 * size(lantern) * reach, 1) end
end

-- Those that have risen are part of the sky, so the lake reflects them.
function lanterns.draw_distant()
  for _, lantern in ipairs(lanterns.aloft) do
    if lantern.risen == 1 then spr.draw("distant", lantern.x - 2, lantern.y - 3) end
  end
end

local function draw_afloat(lantern, carried)
  local x = lantern.x + (lantern.shake > 0 and math.sin(tiny.frame * 1.5) or 0)
  local y = lantern.y + math.sin(tiny.t * 2 + lantern.y)
  local ripple = 8 + (tiny.t * 3 + lantern.y) % 4
  shape.rectf(x - ripple, lantern.y + 1, ripple * 2, 1, color.violet)
  shape.rectf(x - ripple / 2, lantern.y + 3, ripple, 1, color.indigo)
  spr.draw("lantern", x - 7, y - 16)
  text.draw(lantern.needs, x - 2, y - 13, { color = carried >= lantern.needs and color.lime or color.cream, shadow = color.night })
end

function lanterns.draw(carried)
  for _, lantern in ipairs(lanterns.afloat) do draw_afloat(lantern, carried) end
  for _, lantern in ipairs(lanterns.aloft) do
    if lantern.risen < 1 then
      spr.rdraw(spr.anim("lit"), lantern.x, lantern.y, math.sin(tiny.t * 2 + lantern.from) * 0.12, size(lantern))
    end
  end
end

return lanterns
