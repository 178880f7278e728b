test("the model stands in the middle of the screen", function()
  local red = 0
  for x = 100, 220 do
    for y = 50, 130 do
      if gfx.pget(x, y) == 24 then red = red + 1 end
    end
  end
  expect(red > 100, true)
end)

test("the arrows turn it, and never tip the camera over", function()
  local yaw = game.yaw
  hold("left", 10)
  expect(game.yaw, yaw - 0.5, 0.01)
  hold("up", 60)
  expect(game.tilt, 1.5)
end)
