test("it opens playing a tune", function()
  wait(50)
  expect(game.song.step, 7)
  assert(game.song.latest.playing)
  expect_screen("opening")
end)

test("a cleared song falls silent, and a pad sounds as it is lit", function()
  tap("east")
  wait(60)
  assert(not game.song.latest.playing)
  click(30, 35)
  assert(game.song.pads[2][2] and game.song.latest.playing)
end)

test("the cursor reaches the knobs, and the tempo knob speeds the song up", function()
  tap("up")
  tap("left")
  tap("south")
  expect(game.song.knobs, { 1, 1, 1, 2 })
  wait_until(function() return game.song.step == 16 end)
  wait(4 * 6)
  expect(game.song.step, 4)
end)

test("a new tune has one note at a time, and keeps the drums", function()
  tap("west")
  for step = 1, 16 do
    local lit = 0
    for row = 1, 7 do lit = lit + (game.song.pads[row][step] and 1 or 0) end
    assert(lit <= 1)
  end
  assert(game.song.pads[10][1])
end)

test("a tap on its button clears the song", function()
  expect(game.song.pads[10][1], true)
  click(150, 154)
  expect(game.song.pads[10][1], false)
end)
