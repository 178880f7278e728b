-- Short-lived specks, and numbers that float up.
local color = require("colors")

local sparks = {}

function sparks.begin()
  sparks.all = {}
end

function sparks.burst(x, y, count, ink)
  for _ = 1, count do
    local angle, speed = math.random() * 2 * math.pi, 0.3 + math.random() * (0.6 + count / 20)
    local dx, dy = math.cos(angle) * speed, math.sin(angle) * speed
    table.insert(sparks.all, { x = x, y = y, dx = dx, dy = dy, ticks = math.random(18, 40), ink = ink })
  end
end

function sparks.label(x, y, words, ink)
  table.insert(sparks.all, { x = x, y = y, dx = 0, dy = -0.8, ticks = 50, ink = ink, words = words })
end

function sparks.update()
  for i = #sparks.all, 1, -1 do
    local spark = sparks.all[i]
    spark.x, spark.y = spark.x + spark.dx, spark.y + spark.dy
    spark.dx, spark.dy, spark.ticks = spark.dx * 0.94, spark.dy * 0.94, spark.ticks - 1
    if spark.ticks == 0 then table.remove(sparks.all, i) end
  end
end

function sparks.draw()
  for _, spark in ipairs(sparks.all) do
    if spark.words then
      text.draw(spark.words, spark.x, spark.y, { align = "center", color = spark.ink, outline = color.night })
    else
      gfx.pset(spark.x, spark.y, spark.ticks > 25 and color.cream or spark.ink)
    end
  end
end

return sparks
