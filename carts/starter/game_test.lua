-- Run these with: mote test

test("the hero jumps and lands again", function()
  local floor = game.hero.y
  tap("space")
  assert(game.hero.y < floor)
  wait_until(function() return game.hero.jumps == 0 end)
end)

test("running into the star scores", function()
  press("right")
  wait_until(function() return game.score == 1 end)
end)
