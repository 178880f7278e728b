-- What is drawn over the park during a walk: three meters, a hint, and an arrow to the next good thing.
local color = require("colors")
local park = require("park")
local stage = require("stage")
local temptations = require("temptations")
local walk = require("walk")

local METER_WIDTH = 72
local PAUSE_BUTTON_ROOM = 28 -- A phone has one in the top right corner.
local ARROW_MARGIN = 32

local hud = {}

function hud.say(words, y, ink, scale)
  text.draw(words, tiny.width / 2, y, {
    align = "center", width = 250, color = ink or color.cream, outline = color.ink, scale = scale,
  })
end

local function meter(icon, x, y, width, fullness, ink)
  shape.rectf(x, y - 3, width + 3, 7, color.ink)
  shape.rectf(x, y - 4, width + 2, 9, color.ink)
  shape.rectf(x, y - 2, math.ceil(width * fullness), 5, ink)
  shape.rectf(x, y - 2, math.ceil(width * fullness), 1, color.cream)
  stage.stamp(icon, x - 4, y + 1)
end

local function point_at(x, y)
  local dx, dy = x - tiny.width / 2, y - tiny.height / 2
  if math.abs(dx) < tiny.width / 2 and math.abs(dy) < tiny.height / 2 then return end
  local margin = ARROW_MARGIN + math.sin(tiny.t * 8) * 2
  local reach = math.max(math.abs(dx) / (tiny.width / 2 - margin), math.abs(dy) / (tiny.height / 2 - margin))
  spr.rdraw("arrow", tiny.width / 2 + dx / reach, tiny.height / 2 + dy / reach, math.atan2(dy, dx))
end

local function is_good(it) return it.kind.joy > 0 end

local function hint()
  local want = walk.dog.want
  if want and not is_good(want) then
    return walk.walker.breath == 1 and "Rubbish! Whistle with " .. ctrl.label("whistle") or "Rubbish! Pull her away"
  end
  if walk.is_happy() then return "One happy dog. Home to the gate!" end
  if want and want.kind.chased then return "Squirrel! Keep up with her" end
  if walk.seconds < 6 then return "Take Biscuit to something worth a sniff" end
end

function hud.draw(left, top)
  local daylight = 1 - walk.seconds / walk.SECONDS
  local flash = tiny.frame % 30 < 15
  local joy = walk.shown_joy / walk.FULL_JOY
  meter("heart", 14, 9, METER_WIDTH, joy, walk.is_happy() and flash and color.gold or color.pink)
  local breath = walk.walker.breath
  meter("note", 14, 20, METER_WIDTH / 3, breath, breath == 1 and color.cream or color.violet)
  local late = daylight < 0.2
  local x = tiny.width - METER_WIDTH - PAUSE_BUTTON_ROOM
  meter(late and "moon" or "sun", x, 9, METER_WIDTH, daylight, late and flash and color.pink or color.gold)

  local goal = walk.is_happy() and park.gate or temptations.nearest(walk.walker, is_good)
  if goal then point_at(goal.x - left, goal.y - top) end
  hud.say(hint() or "", tiny.height - 14)
end

return hud
