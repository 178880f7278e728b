-- The tree at the end of a level. The entity is its door.
local color = require("colors")
local hero = require("hero")
local particles = require("particles")
local sounds = require("sounds")

local CONFETTI = { color.yellow, color.pink, color.lime, color.cream, color.red }

local home = { name = "Home" }

function home.touch(it)
  local middle, floor = it.x + it.width / 2, it.y + it.height
  hero.state = "home"
  juice.tween(hero, { x = middle - hero.width / 2, y = floor - hero.height, size = 0 }, 0.4, juice.powIn2)
  sounds.home()
  tiny.run(function()
    for _, ink in ipairs(CONFETTI) do
      tiny.wait(0.18)
      particles.burst(middle + math.random(-48, 48), floor - math.random(30, 90), 24, ink)
    end
  end)
end

function home.draw(it)
  local width, height = spr.size("home")
  spr.draw("home", it.x + (it.width - width) / 2, it.y + it.height - height)
end

return home
