local function set_sail(players)
  for player = 3, players do tap("north", player) end -- Picks up a gamepad.
  for _ = 2, players do tap("right") end
  tap("south")
  game.stage_time = 3 -- Skips the countdown.
  wait_until(function() return game.stage == "battle" end)
  return game.battle.boats[1], game.battle.boats[2]
end

test("the title picks how many boats are human", function()
  set_sail(3)
  expect(game.battle.boats[3].human, true)
  expect(game.battle.boats[4].human, false)
end)

test("the title offers no boat that nobody could steer, and names the keys that work", function()
  tap("right")
  expect({ game.players, ctrl.label("fire", 1), ctrl.label("fire", 2) }, { 2, "K", "F" })
  tap("right")
  expect({ game.players, ctrl.label("fire", 1) }, { 1, "Z" })
end)

test("a boat floats, and steers to the right", function()
  local boat = set_sail(1)
  local yaw = boat.yaw
  hold("right", 40)
  expect(boat.yaw < yaw - 0.8, true)
  expect(boat.y, water3d.height(boat.x, boat.z), 0.5)
end)

test("a shell sinks a boat on its last legs, which scores and comes back", function()
  local boat, rival = set_sail(4)
  rival.x, rival.z, rival.yaw, rival.health, rival.safe = boat.x - 12, boat.z, boat.yaw, 1, 0
  wait(20)
  tap("south")
  wait_until(function() return rival.sinking end, 90)
  expect(boat.score, 1)
  rival.sinking = 2.4
  wait_until(function() return not rival.sinking end)
  expect(rival.health, 4)
end)

test("the whirlpool swallows a boat that stops in it", function()
  local boat = set_sail(4)
  boat.x, boat.z = 3, 0
  press("down")
  wait_until(function() return boat.sinking end, 300)
  expect(boat.sunk_by, nil)
end)

test("bots fire, and the fifth sinking ends the battle", function()
  set_sail(1)
  for _, boat in ipairs(game.battle.boats) do
    boat.x, boat.z, boat.score, boat.health, boat.safe = boat.x * 0.15 - 10, boat.z * 0.15 + 25, 4, 1, 0
  end
  wait_until(function() return game.stage == "over" end, 300)
  expect(game.battle.winner.score, 5)
end)
