-- Places are in cells of the level, as LDtk shows them. A level that you change needs its route changed too.
local CELL = 16

local function hero() return game.require("hero") end
local function race() return game.require("race") end
local function level() return game.require("level") end
local function column() return hero().feet() / CELL - 0.5 end

-- Drawing is much of a tick's cost, and one picture in ten is enough to catch an error in it.
local function draw_seldom(module)
  local draw = module.draw
  function module.draw(alpha)
    if game.tiny.frame % 10 == 0 then draw(alpha) end
  end
end

-- Skips the title, and the levels before this one.
local function start(index)
  draw_seldom(level())
  draw_seldom(game.require("scenes.play"))
  race().begin()
  for i = 1, index - 1 do race().finished[i] = { name = "Skipped", ticks = 600, acorns = 0, acorn_count = 0 } end
  game.scene = "play"
  game.require("scenes.play").enter()
  wait()
end

local function place(cx, cy)
  level().respawn({ x = cx * CELL, y = cy * CELL, width = CELL, height = CELL })
  wait()
end

local function steer(target, arrived)
  wait_until(function()
    assert(hero().state ~= "hurt", "hurt at column " .. column() .. " on the way to " .. target)
    local gap = target - column() - hero().dx * 0.3
    if gap > 0.1 then press("right") else release("right") end
    if gap < -0.1 then press("left") else release("left") end
    return hero().state == "home" or arrived()
  end)
end

local function run(target)
  steer(target, function() return math.abs(target - column()) < 0.4 end)
end

local function land(target)
  steer(target, function() return hero().floor end)
end

local function jump(target)
  land(column())
  press("space")
  wait()
  land(target)
  release("space")
  wait()
end

local function leap(from, to)
  run(from)
  jump(to)
end

-- Steers on to a mushroom, until it throws the hero.
local function bounce(target)
  steer(target, function() return hero().dy < -7 and math.abs(target - column()) < 1 end)
end

-- Stands until the nth log's left end is at a cell.
local function await_log(n, cx, cy)
  release("left")
  release("right")
  local log = level().platforms[n]
  wait_until(function() return math.abs(log.x - cx * CELL) < 8 and (not cy or math.abs(log.y - cy * CELL) < 8) end)
end

local function reach_home(cx)
  run(cx)
  expect(hero().state, "home")
end

test("the title waits for a key", function()
  wait(60)
  expect_screen("title")
  tap("space")
  wait_until(function() return game.scene == "play" end, 30)
end)

test("a held jump clears three cells, and a tap about one", function()
  local function height_of_jump(ticks_held)
    local floor, highest = hero().y, hero().y
    press("south")
    for tick = 1, 50 do
      wait()
      if tick == ticks_held then release("south") end
      highest = math.min(highest, hero().y)
    end
    return (floor - highest) / CELL
  end
  start(1)
  expect(height_of_jump(30), 3.5, 0.2)
  expect(height_of_jump(1), 1.3, 0.2)
end)

test("a jump works just after an edge, but no later", function()
  start(1)
  for ticks_late, works in pairs({ [4] = true, [8] = false }) do
    place(32, 12)
    steer(35, function() return not hero().floor end)
    wait(ticks_late)
    tap("space")
    expect(hero().dy < 0, works)
  end
end)

test("a jump pressed just before landing is kept", function()
  start(1)
  place(4, 12)
  wait(6)
  press("space")
  wait()
  assert(hero().dy > 0)
  wait_until(function() return hero().dy < 0 end, 7)
end)

test("a plank holds the hero until down and jump", function()
  start(1)
  place(98, 9)
  wait(5)
  expect(hero().y, 9 * CELL)
  press("down")
  hold("space", 15)
  assert(hero().y > 10 * CELL)
end)

test("a beetle is flattened from above, and hurts from the side", function()
  start(1)
  place(46, 12)
  wait_until(function() return hero().dy < 0 end, 20)
  expect(hero().state, "playing")
  start(1)
  place(44, 13)
  wait_until(function() return hero().state == "hurt" end, 60)
end)

test("thorns send the hero back to the flag within a second", function()
  start(1)
  place(53, 13)
  steer(59, function() return column() > 58 end)
  wait_until(function() return hero().state == "hurt" end, 20)
  release("right")
  wait_until(function() return hero().state == "playing" end, 40)
  expect(column(), 54)
end)

test("an acorn stops the clock for half a second", function()
  start(1)
  local before = race().leg.ticks
  place(22, 9)
  wait(39)
  expect({ race().leg.acorns, race().leg.ticks - before }, { 1, 10 })
end)

test("retrying brings back the acorns and the clock", function()
  start(1)
  place(22, 9)
  tap("r")
  wait_until(function() return column() == 4 end, 20)
  expect({ race().leg.acorns, race().leg.ticks }, { 0, 0 })
  place(22, 9)
  expect(race().leg.acorns, 1)
end)

test("a slower time leaves the best alone, even one from another tab", function()
  start(1)
  game.floppy.put("best", { Morning_Meadow = 5 })
  place(116, 12)
  reach_home(119)
  expect(game.floppy.get("best"), { Morning_Meadow = 5 })
end)

test("Morning Meadow can be finished, and its time is saved", function()
  start(1)
  leap(12, 16) leap(19, 22) leap(32, 37) leap(39, 43) leap(45, 49) jump(54) leap(58, 63)
  bounce(66) land(70) leap(76, 80) leap(82, 86) leap(88, 92) leap(96, 99) jump(102) leap(105, 110)
  reach_home(119)
  expect(game.floppy.get("best"), { Morning_Meadow = race().leg.ticks })
end)

test("Amber Lake can be finished", function()
  start(2)
  run(9.5) await_log(1, 12) jump(13) await_log(1, 17) leap(19, 23) leap(26, 29) leap(30, 35) leap(36, 41)
  leap(42, 47) leap(48.5, 53) jump(58) run(60) await_log(2, 62, 16) jump(63) await_log(2, 62, 11) jump(67)
  run(73) bounce(77) bounce(83) bounce(89) land(95)
  run(101) await_log(3, 103) jump(104.5) await_log(3, 108) leap(110, 114.5) await_log(4, 118) leap(120, 123)
  jump(127) leap(129, 133)
  reach_home(136)
end)

test("Moonlit Climb can be finished, and ends the race", { saves = { best = { total = 9999 } } }, function()
  start(3)
  leap(9, 14) leap(15, 20) leap(21, 26) leap(27.5, 32) jump(35) leap(35.5, 40) run(43) jump(43) jump(43) jump(43)
  jump(46) run(60) await_log(1, 62) jump(63.5) await_log(1, 67) leap(69, 73) jump(77.5)
  bounce(79) land(82) jump(87) await_log(2, 90) jump(91.5) await_log(2, 94) leap(96, 100)
  reach_home(107)
  wait_until(function() return game.scene == "results" end)
  expect(game.floppy.get("best").total, 1200 + race().leg.ticks)
end)
