-- One walk: the rules that tie the walker, the dog and the park together.
local color = require("colors")
local Dog = require("dog")
local ground = require("ground")
local Leash = require("leash")
local light = require("light")
local park = require("park")
local particles = require("particles")
local sounds = require("sounds")
local temptations = require("temptations")
local Walker = require("walker")

local LEASH_LENGTH = 46
local BREATH_SECONDS = 3.5 -- Between whistles.
local LAMPS_LIT = 0.8 -- How far through the walk.
local HOME_DISTANCE = 30

local HEARTS = { sprite = "heart", count = 4, speed = 1.2, height = 14, rise = 1.2, ticks = 50 }
local NOTES = { sprite = "note", count = 3, speed = 1, height = 26, rise = 0.8 }
local YUCK = { sprite = "yuck", count = 9, speed = 1.4, height = 8, rise = 0.9, ticks = 40 }
local EARTH = { sprite = "clod", count = 2, speed = 1.3, rise = 2, gravity = 0.14 }
local BONE = { sprite = "bone", height = 6, rise = 3.4, gravity = 0.05, ticks = 60 }

local walk = { SECONDS = 80, FULL_JOY = 100 }

function walk.begin(x, y)
  walk.walker, walk.dog = Walker.new(x, y), Dog.new(x + 22, y + 8)
  walk.leash = Leash.new(walk.walker, walk.dog, LEASH_LENGTH, park.move)
  walk.joy, walk.shown_joy, walk.seconds = 0, 0, 0
  walk.had = { scent = 0, mound = 0, squirrel = 0, rubbish = 0 }
  temptations.all = {}
  particles.clear()
  cam2d.bounds(0, 0, ground.width, ground.height)
  cam2d.cut()
end

function walk.is_happy() return walk.joy >= walk.FULL_JOY end
function walk.is_dusk() return walk.seconds >= walk.SECONDS end
function walk.is_home() return walk.is_happy() and walk.walker:distance(park.gate) < HOME_DISTANCE end

function walk.whistle()
  local walker = walk.walker
  if walker.breath < 1 then return end
  walker.breath = 0
  juice.tween(walker, { breath = 1 }, BREATH_SECONDS)
  walk.dog:call()
  particles.burst(walker.x, walker.y, NOTES)
  sounds.whistle()
end

function walk.celebrate()
  walk.dog:jump()
  particles.burst(walk.dog.x, walk.dog.y, HEARTS)
end

local function finish(it)
  local kind, was_happy = it.kind, walk.is_happy()
  it.gone = true
  walk.had[kind.name] = walk.had[kind.name] + 1
  walk.joy = math.clamp(0, walk.joy + kind.joy, walk.FULL_JOY)
  juice.tween(walk, { shown_joy = walk.joy }, 0.5, juice.powOut2)
  if kind.joy < 0 then
    particles.burst(it.x, it.y, YUCK)
    cam2d.shake(3)
    ctrl.rumble(0.6, 0.2)
    return sounds.yuck()
  end
  if kind.name == "mound" then particles.burst(it.x, it.y, BONE) end
  walk.celebrate()
  if walk.is_happy() and not was_happy then sounds.happy() else sounds.joy(walk.joy / walk.FULL_JOY) end
end

local function enjoy(it)
  if it.progress % 14 == 0 then sounds[it.kind.name]() end
  if it.progress % 5 == 0 and it.kind.name == "mound" then particles.burst(it.x, it.y, EARTH) end
  it.progress = it.progress + 1
  if it.progress * tiny.dt >= it.kind.seconds then finish(it) end
end

-- What goes on whether or not the clock is running.
function walk.stroll(steer_x, steer_y)
  local walker, dog, leash = walk.walker, walk.dog, walk.leash
  walker:update(steer_x, steer_y, dog, leash.taut)
  dog:update(walker)
  leash:hold(dog.want and dog.want.kind.pull or 0)
  leash:swing(walker:hand(dog), dog:collar())
  particles.update()
end

function walk.update(steer_x, steer_y)
  local dog = walk.dog
  local wanted = dog.want
  walk.seconds = math.min(walk.SECONDS, walk.seconds + tiny.dt)
  walk.stroll(steer_x, steer_y)
  if dog.want and dog.want ~= wanted then sounds.notice(dog.want.kind) end
  if dog.busy then enjoy(dog.want) end
  temptations.update(walk.walker, dog)
end

-- The camera looks `headroom` pixels above the walker's feet. Returns the park's point at the top left of the screen.
function walk.draw(alpha, headroom)
  local x, y = juice.smooth(walk.walker, alpha)
  local left, top = cam2d.follow(x, y - headroom)
  local props, lateness = park.props_in_view(left, top), walk.seconds / walk.SECONDS
  light.tint(lateness)
  ground.draw(left, top)
  light.cast_shadows(props, { walk.walker, walk.dog }, alpha, left, top)
  if lateness > LAMPS_LIT then light.shine_lamps(props, left, top) end

  park.draw(props, lateness > LAMPS_LIT)
  temptations.draw(alpha)
  walk.leash:draw(alpha, color.red, color.wine)
  walk.walker:draw(alpha)
  walk.dog:draw(alpha)
  particles.draw(alpha)
  gfx.flush()

  walk.dog:draw_thought(alpha)
  gfx.camera()
  return left, top
end

return walk
