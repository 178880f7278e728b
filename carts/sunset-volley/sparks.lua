local GRAVITY = 0.07

local sparks = {}
local live = {}

function sparks.burst(x, y, count, color, speed)
  for _ = 1, count do
    local angle, push = math.random() * math.pi, speed * (0.3 + math.random())
    live[#live + 1] = {
      x = x, y = y, vx = math.cos(angle) * push, vy = -math.sin(angle) * push,
      life = math.random(14, 22) * math.max(speed, 1), color = color,
    }
  end
end

function sparks.update()
  for i, spark in rpairs(live) do
    spark.x, spark.y = spark.x + spark.vx, spark.y + spark.vy
    spark.vx, spark.vy, spark.life = spark.vx * 0.98, spark.vy + GRAVITY, spark.life - 1
    if spark.life <= 0 then table.remove(live, i) end
  end
end

function sparks.draw()
  for spark in all(live) do
    local size = spark.life > 12 and 2 or 1
    shape.rectf(spark.x, spark.y, size, size, spark.color)
  end
end

return sparks
