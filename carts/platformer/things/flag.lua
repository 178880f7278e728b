-- A checkpoint. Passing over it counts, so that it cannot be jumped by mistake.
local color = require("colors")
local hero = require("hero")
local particles = require("particles")
local sounds = require("sounds")

local REACH = 96 -- pixels above its foot

local flag = { name = "Flag" }

function flag.init(it)
  it.y, it.height = it.y + it.height - REACH, REACH
end

function flag.touch(it)
  if it.raised then return end
  it.raised, hero.checkpoint = true, it
  particles.burst(it.x + it.width / 2, it.y + it.height - 26, 14, color.pink)
  sounds.flag()
end

function flag.draw(it)
  spr.draw(spr.anim(it.raised and "flag/up" or "flag/down"), it.x, it.y + it.height - 32)
end

return flag
