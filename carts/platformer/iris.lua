-- A transition: a circle closes, something changes in the dark, and it opens again.
local color = require("colors")

local CLOSE_SECONDS, OPEN_SECONDS = 0.25, 0.35

local iris = { openness = 1, closing = false }

-- Calls `change(argument)` once the screen is covered. Does nothing while another change is on its way.
function iris.wipe(change, argument)
  if iris.closing then return end
  iris.closing = true
  tiny.run(function()
    tiny.wait(juice.tween(iris, { openness = 0 }, CLOSE_SECONDS, juice.powOut2))
    iris.closing = false
    change(argument)
    juice.tween(iris, { openness = 1 }, OPEN_SECONDS, juice.powIn2)
  end)
end

function iris.draw(x, y)
  if iris.openness == 1 then return end
  local radius = iris.openness * math.dst(0, 0, tiny.width, tiny.height)
  -- The circle goes into the stencil, and the dark is painted outside it.
  gfx.with({ mode = 2 }, shape.circlef, x, y, radius, color.ink)
  gfx.with({ mode = 4 }, shape.rectf, 0, 0, tiny.width, tiny.height, color.ink)
end

return iris
