-- One run through the levels: its clock, its acorns and the saved best times. Times are in ticks.
local ACORN_TICKS = 30 -- an acorn stops the clock for this long

local race = { best = floppy.get("best") or {} }

-- Saves a time if it is the best under that name, and says whether it was.
local function record(name, ticks)
  -- Read them again first: the game may be open in another tab, with better times.
  race.best = floppy.get("best") or race.best
  if ticks >= (race.best[name] or math.huge) then return false end
  race.best[name] = ticks
  floppy.put("best", race.best)
  return true
end

function race.begin()
  race.finished = {}
end

-- Level 0 is the title's scenery, so the race starts at 1.
function race.next_level()
  local index = #race.finished + 1
  return index < map.count() and index or nil
end

function race.begin_leg(name, acorn_count)
  race.leg = { name = name, ticks = 0, frozen = 0, acorns = 0, acorn_count = acorn_count }
end

function race.tick()
  local leg = race.leg
  if leg.frozen > 0 then leg.frozen = leg.frozen - 1 else leg.ticks = leg.ticks + 1 end
end

function race.take_acorn()
  race.leg.acorns, race.leg.frozen = race.leg.acorns + 1, race.leg.frozen + ACORN_TICKS
end

function race.finish_leg()
  race.leg.is_record = record(race.leg.name, race.leg.ticks)
  table.insert(race.finished, race.leg)
  if race.next_level() then return end
  local ticks = 0
  for _, leg in ipairs(race.finished) do ticks = ticks + leg.ticks end
  race.total = { ticks = ticks, is_record = record("total", ticks) }
end

return race
