-- The current level of world.ldtk, and everything in it.
local backdrop = require("backdrop")
local camera = require("camera")
local color = require("colors")
local ground = require("ground")
local hero = require("hero")
local particles = require("particles")
local sounds = require("sounds")

-- The kinds of entity, from back to front. A kind has `draw(thing, alpha)`, and may have `init(thing)`,
-- `update(thing)` and `touch(thing)`, which is called while the hero overlaps it.
local KINDS = {
  require("things.home"),
  require("things.flag"),
  require("things.mushroom"),
  require("things.log"),
  require("things.acorn"),
  require("things.beetle"),
  require("things.sign"),
}
local OVERHANG = 64 -- no thing is drawn farther than this from its x
local WATER_DEPTH = 10
local THORN_GRACE = 7 -- pixels that the feet may dip into a cell of thorns

local level = {}

-- Things are copies of the entities, so that a level starts afresh each time.
local function populate()
  level.info, level.entities = map.info(), map.entities()
  level.things, level.platforms = {}, {}
  for _, kind in ipairs(KINDS) do
    for entity in all(level.entities[kind.name]) do
      local thing = merge(entity, { kind = kind })
      if kind.init then kind.init(thing) end
      table.insert(level.things, thing)
      if thing.one_way then table.insert(level.platforms, thing) end
    end
  end
  cam2d.bounds(0, 0, level.info.width, level.info.height)
  backdrop.set_sky(level.info.fields.sky)
  sounds.music(level.info.fields.sky)
end

function level.respawn(cell)
  hero.spawn(cell)
  camera.cut()
end

function level.load(index)
  map.level(index)
  populate()
  particles.clear()
  level.respawn(level.entities.Start[1])
end

local function check_hazards()
  local x, y = hero.feet()
  if map.flag(x, y - THORN_GRACE) == ground.THORNS then hero.hurt() end
  if y > level.info.height - WATER_DEPTH / 2 then hero.hurt(color.foam) end
end

-- What goes on whether or not someone is playing.
function level.idle()
  -- Saving the level in LDtk makes new entities, and this shows them at once.
  if map.entities() ~= level.entities then populate() end
  for _, thing in ipairs(level.things) do
    if thing.kind.update then thing.kind.update(thing) end
  end
  particles.update()
end

function level.update()
  hero.update(level.platforms)
  hero.x = math.clamp(0, hero.x, level.info.width - hero.width)
  level.idle()
  for _, thing in ipairs(level.things) do
    local touch = not thing.gone and hero.state == "playing" and thing.kind.touch
    if touch and math.roverlap(hero, thing) then touch(thing) end
  end
  check_hazards()
  camera.update()
end

function level.draw(alpha)
  camera.follow(alpha)
  gfx.with({ camera = false }, backdrop.draw, camera.left, level.info.height - tiny.height - camera.top)
  map.draw()
  local left, right = camera.left - OVERHANG, camera.left + tiny.width + OVERHANG
  for _, thing in ipairs(level.things) do
    if thing.x > left and thing.x < right and not thing.gone then thing.kind.draw(thing, alpha) end
  end
  hero.draw(alpha)
  particles.draw(alpha)
  gfx.camera()
  backdrop.repeat_across(spr.anim("water/flow"), camera.left, level.info.height - WATER_DEPTH - camera.top)
end

return level
