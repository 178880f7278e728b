-- The things that a dog wants, good and bad. When one is used up, another turns up out of sight.
local ground = require("ground")
local park = require("park")
local particles = require("particles")
local squirrel = require("squirrel")
local stage = require("stage")

-- She notices one from `lure` pixels away, drags the walker by `pull` (0 to 1), and needs `seconds` to get its `joy`.
local KINDS = {
  { name = "scent", count = 8, joy = 7, lure = 56, pull = 0.1, seconds = 0.9, pose = "sniff" },
  { name = "mound", count = 3, joy = 12, lure = 50, pull = 0.15, seconds = 1.6, pose = "sniff" },
  { name = "squirrel", count = 3, joy = 15, lure = 80, pull = 0.42, seconds = 0.9, pose = "sit", chased = true },
  { name = "rubbish", count = 7, joy = -15, lure = 68, pull = 0.38, seconds = 1, pose = "sniff" },
}
local SPACING = 44
local TRIES = 100
local PUFF = { sprite = "dust", count = 5, speed = 0.8, height = 3, rise = 0.4 }
local LEAVES = { sprite = "leaf", count = 7, speed = 1, height = 22, gravity = 0.03, ticks = 50 }

local temptations = { all = {} }
local rng

function temptations.nearest(body, accept)
  local best, best_distance = nil, math.huge
  for _, it in ipairs(temptations.all) do
    local distance = math.dst(body.x, body.y, it.x, it.y)
    if distance < best_distance and (not accept or accept(it, body)) then best, best_distance = it, distance end
  end
  return best, best_distance
end

function temptations.lures(it, dog, extra_distance)
  return not it.gone and tiny.t >= it.ignored_until and dog:distance(it) < it.kind.lure + (extra_distance or 0)
end

local function scatter(kind, walker, beyond)
  for _ = 1, TRIES do
    local x, y = rng.random(ground.width), rng.random(ground.height)
    local it = { kind = kind, x = x, y = y, progress = 0, ignored_until = 0 }
    local fits = walker:distance(it) > beyond and not park.is_behind_tree(x, y) and park.is_clear(x, y, 12)
    if fits and select(2, temptations.nearest(it)) > SPACING then
      it.tree = kind.chased and squirrel.refuge(x, y)
      if it.tree or not kind.chased then return table.insert(temptations.all, it) end
    end
  end
end

-- The same seed gives the same park.
function temptations.lay_out(seed, walker)
  rng = math.rng(seed)
  for _, kind in ipairs(KINDS) do
    for _ = 1, kind.count do scatter(kind, walker, kind.lure + 30) end
  end
end

function temptations.update(walker, dog)
  for i = #temptations.all, 1, -1 do
    local it = temptations.all[i]
    if it.tree then squirrel.update(it, dog) end
    if it.gone then
      particles.burst(it.x, it.y + 1, it.tree and LEAVES or PUFF)
      table.remove(temptations.all, i)
      scatter(it.kind, walker, tiny.width * 0.75)
    end
  end
end

function temptations.draw(alpha)
  for _, it in ipairs(temptations.all) do
    if it.tree then squirrel.draw(it, alpha) else stage.put(spr.anim(it.kind.name, tiny.t + it.x / 7), it.x, it.y) end
  end
end

return temptations
