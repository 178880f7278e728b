-- Run these with: mote test
local world, scene, cave, dialogue

-- Each test has a new game, and so new modules.
local function wick_test(name, options, body)
  test(name, options, function()
    world, scene = game.require("world"), game.require("scene")
    cave, dialogue = game.require("mine.cave"), game.require("dialogue")
    body()
  end)
end

local function skip_talk()
  while dialogue.is_open() do tap("south", 1) end
end

local function start(name)
  tap("south")
  type_text((name or "") .. "\n")
  wait()
  skip_talk()
  return world.heroes[1]
end

-- The first cell on the shortest way to a goal, through anything but rock.
local function next_cell(hero, goal)
  local from_x, from_y = cave.cell_of(hero.x, hero.y)
  local queue, seen = { { cave.cell_of(goal.x, goal.y) } }, {}
  for cell in all(queue) do
    for step in all({ { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }) do
      local cx, cy = cell[1] + step[1], cell[2] + step[2]
      if cx == from_x and cy == from_y then return cell[1], cell[2] end
      local inside = cx > 0 and cy > 0 and cx < cave.columns and cy < cave.rows
      if inside and not seen[cy * 100 + cx] and cave.at(cx, cy) ~= cave.ROCK then
        seen[cy * 100 + cx] = true
        table.insert(queue, { cx, cy })
      end
    end
  end
end

local function nearest(hero, is_of_interest)
  local best
  for thing in all(world.things) do
    if is_of_interest(thing) and (not best or world.distance(hero, thing) < world.distance(hero, best)) then best = thing end
  end
  return best
end

-- Plays a few ticks as a reckless player would: straight for the goal, swinging all the way.
local function play_on(hero)
  skip_talk()
  local goal = nearest(hero, function(thing) return thing.wanted or thing.breed and thing.breed.name == "queen" end) or hero
  local foe = nearest(hero, function(thing) return thing.breed and world.distance(hero, thing) < 26 end)
  local cx, cy = next_cell(hero, goal)
  if foe then goal = foe elseif cx then goal = game.vec2.create(cave.middle_of(cx, cy)) end
  local angle = world.angle(hero, goal)
  stick(math.cos(angle), -math.sin(angle), hero.player)
  hold("south", 5, hero.player)
end

wick_test("the title", {}, function()
  wait(60)
  expect_screen("title")
end)

wick_test("a typed name is spoken to, and kept", {}, function()
  tap("south")
  type_text("Zoëy\b\n")
  expect(dialogue.pages[1].says:match("^%S+"), "Zoë!")
  expect(game.floppy.get("name"), "Zoë")
end)

wick_test("a gamepad accepts the last name", { saves = { name = "Ada" } }, function()
  tap("south", 1)
  tap("south", 1)
  expect({ scene.name, world.name }, { "play", "Ada" })
end)

wick_test("a tap on the title changes the language", {}, function()
  click(160, 154)
  expect(game.floppy.get("language"), "Français")
  choose("English")
  expect(game.require("words").get("daily"), "Today’s mine")
end)

wick_test("French has every text that English has", {}, function()
  local function compare(english, french, path)
    for key, value in pairs(english) do
      assert(french[key], path .. key .. " is missing")
      if type(value) == "table" then compare(value, french[key], path .. key .. ".") end
    end
  end
  compare(game.data.load("data/languages/en.json"), game.data.load("data/languages/fr.json"), "")
end)

wick_test("today's mine is the same every time", {}, function()
  local function survey()
    local cells = {}
    for i = 0, cave.columns * cave.rows - 1 do cells[i + 1] = cave.at(i % cave.columns, i // cave.columns) or 0 end
    return table.concat(cells)
  end
  start()
  local today = survey()
  expect(world.seed, 20000101)
  choose("Start again")
  expect(survey(), today)
  choose("Quit to title")
  tap("down")
  start()
  assert(survey() ~= today)
end)

wick_test("earth can be dug through, and rock cannot", {}, function()
  local hero = start()
  local cx, cy = cave.cell_of(hero.x, hero.y)
  cave.set(cx + 1, cy, cave.EARTH)
  cave.set(cx + 2, cy, cave.ROCK)
  press("right")
  hold("south", 120)
  expect({ cave.cell_of(hero.x, hero.y) }, { cx + 1, cy })
end)

wick_test("a second player joins, and lights a friend who has gone out", {}, function()
  local first = start()
  game.ctrl.players(2)
  wait()
  local second = world.heroes[2]
  hold("right", 20, 2)
  first.wax = 0
  wait(10)
  expect(first.wax, 0)
  hold("left", 30, 2)
  assert(first.wax > 0 and second.wax > 0)
end)

wick_test("running out of wax ends the run, and saves the day's record", {}, function()
  start("Ada").wax, world.score = 1, 120
  wait_until(function() return scene.name == "ending" end)
  expect(game.floppy.get("record"), { seed = 20000101, name = "Ada", score = 120 })
end)

wick_test("with wax to spare, a player clears a floor, beats the queen and brings the ember home", {}, function()
  local hero = start()
  -- So that the first hatch leads to the lair, and the fight is short.
  world.depth, world.stats.power = 3, 4
  while scene.name == "play" do
    assert(world.ticks < 60 * 120, "lost on floor " .. world.depth)
    hero.wax = 100
    play_on(hero)
  end
  expect(world.outcome, "won")
end)
