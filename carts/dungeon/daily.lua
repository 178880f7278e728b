-- Everybody gets the same mine on the same day, and the day's best score is saved.
local daily = {}

-- The date as a number, such as 20270105. It is in UTC, so that it turns at once all over the world.
function daily.seed()
  return tonumber(os.date("!%Y%m%d"))
end

function daily.record()
  local record = floppy.get("record")
  if record and record.seed == daily.seed() then return record end
end

-- Returns whether this is a new record.
function daily.submit(seed, name, score)
  local record = daily.record()
  if seed ~= daily.seed() or score <= (record and record.score or 0) then return false end
  floppy.put("record", { seed = seed, name = name, score = score })
  return true
end

return daily
