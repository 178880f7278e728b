-- One level, against the clock.
local color = require("colors")
local hero = require("hero")
local iris = require("iris")
local level = require("level")
local race = require("race")
local ui = require("ui")

local HURT_SECONDS, HOME_SECONDS = 0.25, 2.2
local BANNER_HIDDEN, BANNER_SHOWN = -40, 34

local play = {}
local banner = { y = BANNER_HIDDEN }
local pause -- the wait after a mishap, or at home

local function announce(heading, detail)
  if banner.task then banner.task.stop() end
  banner.heading, banner.detail, banner.y = heading, detail, BANNER_HIDDEN
  banner.task = tiny.run(function()
    juice.tween(banner, { y = BANNER_SHOWN }, 0.4, juice.swingOut)
    tiny.wait(1.8)
    juice.tween(banner, { y = BANNER_HIDDEN }, 0.3, juice.powIn2)
  end)
end

local function best_time()
  local best = race.best[race.leg.name]
  return best and "Best " .. ui.time(best) or ""
end

function play.enter()
  pause = nil
  level.load(race.next_level())
  race.begin_leg(level.info.name, #(level.entities.Acorn or {}))
  announce(level.info.name, best_time())
end

local function respawn()
  pause = nil
  level.respawn(hero.checkpoint)
end

local function finish()
  race.finish_leg()
  announce(ui.time(race.leg.ticks), race.leg.is_record and "New best!" or best_time())
  pause = tiny.run(tiny.wait, HOME_SECONDS)
end

function play.update()
  if iris.closing then return level.idle() end
  level.update()
  if hero.state == "home" then
    if not pause then finish() end
    return pause.done and (race.next_level() and "play" or "results")
  end
  race.tick()
  if ctrl.pressed("retry") then return "play" end
  if hero.state == "hurt" then
    pause = pause or tiny.run(tiny.wait, HURT_SECONDS)
    if pause.done then iris.wipe(respawn) end
  end
end

function play.draw()
  local leg, middle = race.leg, tiny.width / 2
  spr.draw("acorn", 3, 2)
  ui.bold(leg.acorns .. "/" .. leg.acorn_count, 20, 7, { align = "left" })
  spr.draw("clock", middle - 29, 5)
  ui.bold(ui.time(leg.ticks), middle - 15, 7, { align = "left", color = leg.frozen > 0 and color.yellow or color.cream })
  ui.bold(banner.heading, middle, banner.y, { scale = 2 })
  ui.say(banner.detail, middle, banner.y + 20, { color = color.yellow })
end

return play
