local function walk() return game.require("walk") end
local function temptations() return game.require("temptations") end
local function gap(a, b) return math.dst(a.x, a.y, b.x, b.y) end

local function slide(thing, dx, dy)
  thing.x, thing.y = thing.x + dx, thing.y + dy
end

-- Starts a walk on the path by the pond, with nothing in the park but one temptation to the east, if it is named.
local function start_with(name, distance)
  tap("space")
  local all, at = temptations().all, game.require("park").pondside
  walk().begin(at.x, at.y)
  for _, it in ipairs(all) do
    if it.kind.name == name then
      it.x, it.y, temptations().all = at.x + distance, at.y, { it }
      return it
    end
  end
end

test("the title waits for a button", function()
  wait(50)
  expect(game.screen, "title")
  expect_screen("title")
  tap("south", 1)
  expect(game.screen, "play")
end)

test("the leash holds whatever its ends do, and comes to rest when they stop", function()
  local a, b, rng = { x = 0, y = 0, z = 10 }, { x = 20, y = 0, z = 7 }, math.rng(1)
  local leash = game.require("leash").new(a, b, 40, slide)
  for _ = 1, 100 do
    local jerk = 10 ^ rng.random(0, 3)
    slide(a, rng.random(-jerk, jerk), rng.random(-jerk, jerk))
    slide(b, rng.random(-jerk, jerk), rng.random(-jerk, jerk))
    leash:hold(rng.random())
    leash:swing(a, b)
    assert(gap(a, b) < 40.001, "stretched to " .. gap(a, b))
    for _, knot in ipairs(leash.knots) do assert(gap(knot, b) < 40.001 and knot.z >= 0, "a knot flew off") end
  end
  for _ = 1, 90 do leash:swing(a, b) end
  for i = 2, #leash.knots - 1 do
    local knot = leash.knots[i]
    expect({ knot.x, knot.y, knot.z }, { knot.last_x, knot.last_y, knot.last_z }, 0.01)
  end
end)

test("an even tug of war stands still, without a tremble", function()
  local a, b = { x = 0, y = 0 }, { x = 40, y = 0 }
  local leash = game.require("leash").new(a, b, 40, slide)
  for _ = 1, 120 do
    slide(a, -2, 0)
    slide(b, 2, 0)
    leash:hold(0.5)
    expect({ a.x, b.x }, { 0, 40 }, 1e-9)
  end
end)

test("a dog that is caught behind something holds the walker back", function()
  local a, b = { x = 50, y = 0 }, { x = 0, y = 0 }
  game.require("leash").new(a, b, 40, function(thing, dx, dy) if thing == a then slide(a, dx, dy) end end):hold(0)
  expect({ a.x, b.x }, { 40, 0 }, 1e-9)
end)

test("the pond stops the walker, who faces the way she is steered", function()
  start_with()
  local walker = walk().walker
  walker.y = 305
  hold("up", 20)
  expect({ walker.y, walker.direction }, { 290, "n" })
  stick(-0.7, -0.7)
  wait()
  expect({ walker.direction, walker.flip }, { "se", true })
end)

test("the walker slips round a lamp post", function()
  start_with()
  local walker = walk().walker
  walker.x, walker.y = 312, 305
  hold("up", 25)
  assert(walker.y < 293, "stuck at " .. walker.y)
end)

test("a sniff makes the dog happier", function()
  local scent = start_with("scent", 35)
  wait_until(function() return scent.gone end, 120)
  expect(walk().joy, 7)
end)

test("a squirrel is chased up its tree", function()
  local squirrel = start_with("squirrel", 70)
  squirrel.tree = { x = squirrel.x + 90, y = squirrel.y }
  stick(1, 0)
  wait_until(function() return squirrel.gone end, 200)
  expect(walk().joy, 15)
end)

test("she drags the walker to rubbish, and is sorry", function()
  local rubbish = start_with("rubbish", 70)
  local from = walk().walker.x
  walk().joy = 50
  wait_until(function() return rubbish.gone end, 150)
  assert(walk().walker.x > from + 10)
  expect(walk().joy, 35)
end)

test("a whistle calls her off, and needs breath", function()
  local rubbish = start_with("rubbish", 70)
  wait(10)
  expect(walk().dog.want, rubbish)
  tap("space")
  wait(30)
  local breath = walk().walker.breath
  tap("space")
  assert(walk().walker.breath > breath, "whistled twice")
  expect(walk().dog.want, nil)
  expect(gap(walk().dog, walk().walker), 20, 7)
end)

test("a happy dog at the gate wins, and the best time is kept", { saves = { best = 50 } }, function()
  tap("space")
  temptations().all = {}
  hold("up", 20)
  expect(game.screen, "play")
  walk().joy, walk().seconds = 100, 30
  wait()
  expect(game.screen, "won")
  expect(game.floppy.get("best"), 30, 0.1)
end)

test("a better time from another tab stays", function()
  tap("space")
  temptations().all = {}
  hold("up", 20)
  game.floppy.put("best", 20)
  walk().joy, walk().seconds = 100, 30
  wait()
  expect({ game.screen, game.floppy.get("best") }, { "won", 20 })
end)

test("dusk ends the walk, and a key starts another", function()
  start_with()
  walk().seconds = walk().SECONDS
  tap("space")
  tap("space")
  expect({ game.screen, game.best }, { "lost" })
  wait(50)
  expect_screen("dusk")
  tap("space")
  assert(game.screen == "play" and walk().seconds < 1)
end)
