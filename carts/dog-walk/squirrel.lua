-- A squirrel sits near a tree, bolts for it when the dog comes, and scolds from the trunk for a moment.
local park = require("park")
local stage = require("stage")

local SCARE_DISTANCE = 44
local SPEED = 130 -- Pixels a second.
local SCOLD_SECONDS = 2

local squirrel = {}

-- A tree that can be run to in a straight line, and is far enough for a chase.
function squirrel.refuge(x, y)
  for _, tree in ipairs(park.trees) do
    local distance = math.dst(x, y, tree.x, tree.y)
    local function clear_at(part)
      return park.is_clear(juice.linear(x, tree.x, part), juice.linear(y, tree.y, part), 10)
    end
    if distance > 70 and distance < 120 and clear_at(0.25) and clear_at(0.5) and clear_at(0.7) then return tree end
  end
end

local function flee(it)
  local tree = it.tree
  it.scared, it.moving, it.flip = true, true, tree.x < it.x
  tiny.wait(juice.tween(it, { x = tree.x, y = tree.y + 3 }, math.dst(it.x, it.y, tree.x, tree.y) / SPEED))
  it.moving, it.climb = false, 4
  juice.tween(it, { climb = 16 }, 0.3)
  tiny.wait(SCOLD_SECONDS)
  it.gone = true
end

function squirrel.update(it, dog)
  if not it.scared and dog:distance(it) < SCARE_DISTANCE then tiny.run(flee, it) end
end

function squirrel.draw(it, alpha)
  local x, y = juice.smooth(it, alpha)
  if it.climb then
    gfx.queue(y, spr.rdraw, spr.anim("squirrel_run"), x + 3, y - it.climb, -math.pi / 2)
  else
    stage.put(it.moving and spr.anim("squirrel_run") or spr.anim("squirrel_sit", tiny.t / 4), x, y, it.flip)
  end
end

return squirrel
