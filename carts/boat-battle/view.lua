-- What one screen shows: its cameras and panes. Online each screen has its own, so nothing here changes the game.
local Battle = require("battle")
local C = require("colors")
local hud = require("hud")
local world = require("world")
local view = {}

-- A frame may play several ticks, so it looks back this far for a jolt or a launch.
local LATELY = 3

-- Draws the world from `behind` a boat, with the camera swung round by `swing` and looking `aside` of it.
local function draw_from(battle, boat, width, height, alpha, swing, behind, aside)
  local time = tiny.t + (alpha - 1) * tiny.dt
  local x, y, z, yaw = juice.smooth(boat, alpha)
  local sin, cos = math.sin(yaw + swing), math.cos(yaw + swing)
  y = math.max(y, -2) * 0.6
  cam3d.chase(x - sin * behind, y + behind * 0.52, z - cos * behind, x + sin * 5 - cos * aside, y + 1.3, z + cos * 5 + sin * aside)
  world.draw(width, height, time)
  Battle.draw(battle, alpha, time)
  world.draw_rain(x + sin * 8, z + cos * 8, time, height / 180)
end

local function follow_jolts(boat, pane)
  if tiny.frame - boat.launched_at < LATELY then cam3d.cut(pane) end
  if tiny.frame - boat.jolted_at < LATELY then cam3d.shake(boat.jolt, pane) end
end

-- Circles one boat, for the title, the lobby and the winner.
function view.orbit(battle, boat, alpha, seconds, aside)
  local width, height = gfx.pane()
  follow_jolts(boat, 1)
  draw_from(battle, boat, width, height, alpha, 2.2 + (seconds + alpha * tiny.dt) * 0.2, 11, aside)
end

local function leader(battle)
  local best = battle.boats[1]
  for _, boat in ipairs(battle.boats) do
    if boat.score > best.score then best = boat end
  end
  return best
end

-- The numbers of the boats that this screen follows, a pane each. A spectator follows the leader.
local function followed(battle)
  if net.code() then
    local here = net.here()
    return #here > 0 and { table.unpack(here, 1, math.min(#here, 4)) } or { leader(battle).number }
  end
  -- At one keyboard, player 1 has the right half of it, and so of the screen.
  if battle.humans == 2 and not ctrl.connected(2) then return { 2, 1 } end
  return { table.unpack({ 1, 2, 3, 4 }, 1, battle.humans) }
end

function view.panes(battle, alpha, starting)
  local numbers = followed(battle)
  local panes = #numbers
  for pane, number in ipairs(numbers) do
    local boat = battle.boats[number] or battle.boats[1] -- A seat may be known here a moment before its boat is.
    local width, height = gfx.pane(pane, panes)
    follow_jolts(boat, pane)
    draw_from(battle, boat, width, height, alpha, 0, 8.5, 0)
    hud.pane(battle, boat, width, height, alpha, panes)
    if starting then hud.controls(number, width / 2, height / 4, C.white, "\n") end
    if panes > 1 then shape.rect(0, 0, width, height, C.ink) end
  end
  if panes == 3 then
    local width, height = gfx.pane(4, 4)
    shape.rectf(0, 0, width, height, C.navy)
    hud.chart(battle, 100, height / 2, 38, 0)
    hud.scores(battle, 20, height / 2 - 2 * #battle.boats)
  end
  gfx.pane()
  if panes == 4 and not starting then hud.chart(battle, 160, 90, 17, 0) end
end

return view
