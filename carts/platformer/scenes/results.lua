-- The times of a whole run.
local color = require("colors")
local level = require("level")
local race = require("race")
local ui = require("ui")

local LEFT, RIGHT, TOP, ROW = 48, 272, 46, 14

local results = {}

function results.enter()
  level.load("Title")
end

function results.update()
  level.idle()
  return ui.confirmed() and "title"
end

local function draw_row(name, result, y)
  ui.bold(name, LEFT, y, { align = "left" })
  ui.bold(ui.time(result.ticks), RIGHT, y, { align = "right", color = result.is_record and color.yellow or color.cream })
end

function results.draw()
  local bottom = TOP + #race.finished * ROW + 4
  local panel = { x = LEFT - 10, y = TOP - 8, width = RIGHT - LEFT + 20, height = bottom - TOP + 23 }
  local heading = race.total.is_record and "New best time!" or "Home at last!"
  shape.rectf(panel, color.soil)
  shape.rect(panel, color.wood)
  ui.bold(heading, tiny.width / 2, 16, { scale = 2, color = color.yellow })
  for i, leg in ipairs(race.finished) do
    local y = TOP + (i - 1) * ROW
    draw_row(leg.name, leg, y)
    spr.draw("acorn", RIGHT - 108, y - 5)
    ui.bold(leg.acorns .. "/" .. leg.acorn_count, RIGHT - 91, y, { align = "left" })
  end
  draw_row("Total", race.total, bottom)
  ui.prompt("to go on", 163)
end

return results
