-- The squirrel: a box that runs and jumps. Speeds are in pixels a tick.
local color = require("colors")
local ground = require("ground")
local particles = require("particles")
local sounds = require("sounds")

local RUN_SPEED = 2.1
local GROUND_GRIP, AIR_GRIP = 0.3, 0.2
local JUMP_SPEED = 5.3
local GRAVITY, FALL_GRAVITY, MAX_FALL = 0.24, 0.32, 5.5
local CUT_GRAVITY = 0.7 -- once the button is let go, so that a tap is a hop
local COYOTE_TICKS = 6 -- a jump still works this long after running off an edge
local BUFFER_TICKS = 7 -- and this long before landing
local HARD_LANDING = 3
local PIVOT_X, PIVOT_Y = 17, 24 -- between the feet, in hero.aseprite

local hero = { width = 10, height = 16 }

function hero.feet()
  return hero.x + hero.width / 2, hero.y + hero.height
end

-- Stands the hero in a cell of the level, which is also where it comes back after a mishap.
function hero.spawn(cell)
  hero.checkpoint = cell
  hero.x, hero.y = cell.x + (cell.width - hero.width) / 2, cell.y + cell.height - hero.height
  hero.dx, hero.dy, hero.facing, hero.stretch, hero.size = 0, 0, 1, 0, 1
  hero.coyote, hero.buffer = 0, 0
  hero.floor = ground.EARTH -- what it stands on: a value of the map, a platform, or nil in the air
  hero.state = "playing" -- or "hurt", or "home"
  juice.snap(hero)
end

-- Taller and thinner for a moment, or the reverse if the amount is negative.
local function stretch(amount)
  hero.stretch = amount
  juice.tween(hero, { stretch = 0 }, 0.2, juice.powOut2)
end

local function kick_dust(count)
  local x, y = hero.feet()
  particles.dust(x, y, count)
end

-- Throws the hero upward. If `can_cut`, it rises all the way only while the button is held.
function hero.launch(speed, can_cut)
  hero.dy, hero.can_cut = -speed, can_cut
  hero.floor, hero.coyote, hero.buffer = nil, 0, 0
  stretch(0.3)
end

function hero.hurt(ink)
  if hero.state ~= "playing" then return end
  hero.state, hero.dy = "hurt", -3.5
  local x, y = hero.feet()
  particles.burst(x, y - hero.height / 2, 18, ink or color.orange)
  cam2d.shake(4)
  ctrl.rumble(0.7, 0.2)
  sounds.hurt()
end

local function run()
  local direction = (ctrl.pressing("right") and 1 or 0) - (ctrl.pressing("left") and 1 or 0)
  local grip = hero.floor and GROUND_GRIP or AIR_GRIP
  hero.dx = hero.dx + math.clamp(-grip, direction * RUN_SPEED - hero.dx, grip)
  if direction == 0 then return end
  hero.facing = direction
  if hero.floor and tiny.frame % 10 == 0 then kick_dust(1) end
end

local function jump()
  hero.coyote = hero.floor and COYOTE_TICKS or hero.coyote - 1
  hero.buffer = ctrl.pressed("jump") and BUFFER_TICKS or hero.buffer - 1
  if hero.coyote <= 0 or hero.buffer <= 0 then return end
  hero.launch(JUMP_SPEED, true)
  kick_dust(4)
  sounds.jump()
end

local function fall()
  local gravity = GRAVITY
  if hero.dy > 0 then
    gravity = FALL_GRAVITY
  elseif hero.can_cut and not ctrl.pressing("jump") then
    gravity = CUT_GRAVITY
  end
  hero.dy = math.min(hero.dy + gravity, MAX_FALL)
end

local function move(platforms, drop)
  local blocks = { solid = ground.EARTH, one_way = ground.PLANK, boxes = platforms, drop = drop }
  hero.feet_before = hero.y + hero.height
  local hit = map.move(hero, hero.dx, hero.dy, blocks)
  if hit.bottom and hero.dy > HARD_LANDING then
    stretch(-0.3)
    kick_dust(5)
    sounds.land()
  end
  if hit.left or hit.right then hero.dx = 0 end
  if hit.top or hit.bottom then hero.dy = 0 end
  -- At rest on a whole pixel, it keeps in step with a platform between ticks too.
  if hero.dx == 0 then hero.x = math.floor(hero.x + 0.5) end
  hero.floor = hit.bottom
end

function hero.update(platforms)
  if hero.state == "hurt" then
    hero.dy = hero.dy + FALL_GRAVITY
    hero.y = hero.y + hero.dy
  elseif hero.state == "playing" then
    local drop = hero.floor == ground.PLANK and ctrl.pressing("down") and ctrl.pressed("jump")
    run()
    if drop then hero.coyote = 0 else jump() end
    fall()
    move(platforms, drop)
  end
end

local function pose()
  if hero.state == "hurt" then return "hero/hurt" end
  if not hero.floor then return hero.dy < 0 and "hero/jump" or "hero/fall" end
  return hero.dx == 0 and "hero/idle" or "hero/run"
end

function hero.draw(alpha)
  local x, y = juice.smooth(hero, alpha)
  local scale_x, scale_y = hero.facing * (1 - hero.stretch), 1 + hero.stretch
  spr.rdraw(spr.anim(pose()), math.floor(x + hero.width / 2), math.floor(y + hero.height), 0,
    scale_x * hero.size, scale_y * hero.size, PIVOT_X, PIVOT_Y)
end

return hero
