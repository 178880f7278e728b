local color = require("colors")
local daily = require("daily")
local scene = require("scene")
local sounds = require("sounds")
local ui = require("ui")
local village = require("scenes.village")
local words = require("words")
local world = require("world")

local title = {}

local MENU_TOP, ROW_HEIGHT, MENU_WIDTH = 106, 14, 120
local selected, record = 1, nil

local function start(seed)
  world.seed = seed
  scene.show("name")
end

local function menu()
  return {
    { label = words.get("daily"), act = function() start(daily.seed()) end },
    { label = words.get("random"), act = function() start(math.random(999999)) end },
    { label = words.get(ui.player_count() == 1 and "alone" or "together"), act = function() ctrl.players(3 - ctrl.players()) end },
    { label = words.other_language(), act = words.switch },
  }
end

function title.enter()
  selected, record = 1, daily.record()
  sounds.music("night")
end

function title.update()
  local items = menu()
  local step = ui.pressed("down") and 1 or ui.pressed("up") and -1
  if step then
    selected = (selected + step - 1) % #items + 1
    sounds.note("move")
  end
  local tap = ctrl.touched(0)
  if tap then
    local row = (tap.y - MENU_TOP) // ROW_HEIGHT + 1
    if not items[row] or math.abs(tap.x - tiny.width / 2) > MENU_WIDTH / 2 then return end
    selected = row
  end
  if ui.confirmed() then
    sounds.note("choose")
    items[selected].act()
  end
end

function title.draw()
  local middle = tiny.width / 2
  village.draw_night("idle")
  local top = juice.bounceOut(-70, 16, math.min(1, scene.age / 50))
  for radius = 34, 14, -10 do
    gfx.with({ blend = "light" }, shape.circlef, middle - 10, top + 8, radius + math.sin(tiny.t * 4 + radius), color.umber)
  end
  spr.draw("logo", middle - 85, top)
  spr.draw(spr.anim("fire"), middle - 18, top - 5)
  ui.say(words.get("subtitle"), middle, 82, { color = color.sand })
  for row, item in ipairs(menu()) do
    local y = MENU_TOP + (row - 1) * ROW_HEIGHT + 2
    ui.say(item.label, middle, y, { color = row == selected and color.yellow or color.silver })
    if row == selected then spr.draw(spr.anim("flame"), middle - text.width(item.label) / 2 - 12, y - 2) end
  end
  if record then ui.say(words.get("record", record), middle + 20, 168, { color = color.mist }) end
end

return title
