local function night() return game.require("night") end

local function fly_toward(x, y)
  local leader = night().swarm.leader
  local dx, dy = x - leader.x, y - leader.y
  local distance = math.max(1, math.sqrt(dx * dx + dy * dy))
  stick(dx / distance, -dy / distance)
  wait()
end

local function gather(count)
  local swarm = night().swarm
  for _ = 1, 900 do
    if #swarm.followers >= count then return end
    fly_toward(swarm.wild[1].x, swarm.wild[1].y)
  end
  error("gathered only " .. #swarm.followers)
end

local function start_without_bats()
  tap("space")
  night().bats.ticks_to_next = math.huge
  wait(5)
end

test("the title waits for a key", function()
  wait(60)
  expect(game.screen, "title")
  expect_screen("title")
  tap("space")
  expect(game.screen, "play")
end)

test("the leader flies to a held pointer", function()
  start_without_bats()
  point(40, 30, true)
  wait(150)
  expect(night().swarm.leader.x, 40, 2)
  expect(night().swarm.leader.y, 30, 2)
end)

test("a lantern is lit only by a swarm that is large enough, and wins time", function()
  start_without_bats()
  local lantern = night().lanterns.afloat[3]
  while lantern.shake == 0 do fly_toward(lantern.x, lantern.y - 8) end
  expect(night().score, 0)
  gather(lantern.needs)
  night().seconds_left = 30
  for _ = 1, 300 do
    if night().score == 0 then fly_toward(lantern.x, lantern.y - 8) end
  end
  expect(night().score, 1)
  assert(night().seconds_left > 30)
end)

test("a bat scatters the swarm and costs time", function()
  start_without_bats()
  gather(3)
  local leader, before = night().swarm.leader, night().seconds_left
  table.insert(night().bats.all, { x = leader.x, y = leader.y, dx = 1, phase = 0 })
  wait()
  expect(#night().swarm.followers, 0)
  expect(night().seconds_left, before - 3, 0.1)
end)

test("a better score from another tab stays", function()
  start_without_bats()
  game.floppy.put("best", 9)
  night().score, night().seconds_left = 5, 0.5
  wait_until(function() return game.screen == "dawn" end)
  expect({ game.floppy.get("best"), game.best }, { 9, 9 })
end)

test("dawn ends the night and keeps the best score", { saves = { best = 2 } }, function()
  expect(game.best, 2)
  start_without_bats()
  night().score, night().seconds_left = 5, 0.5
  wait_until(function() return game.screen == "dawn" end)
  expect(game.floppy.get("best"), 5)
  wait(60)
  tap("space")
  expect({ game.screen, night().score }, { "play", 0 })
end)
