-- The sprites of draw-sprites, each turning.
local balls = {}
for i = 1, 3000 do balls[i] = { x = i * 7 % 240, y = i * 13 % 240, dx = i % 5 - 2.5, dy = i % 7 - 3.5 } end

function _update()
  for _, ball in ipairs(balls) do
    ball.x, ball.y = ball.x + ball.dx, ball.y + ball.dy
    if ball.x < 0 or ball.x > 240 then ball.dx = -ball.dx end
    if ball.y < 0 or ball.y > 240 then ball.dy = -ball.dy end
  end
end

function _draw()
  gfx.cls(2)
  for i, ball in ipairs(balls) do spr.rdraw(i % 4, ball.x + 8, ball.y + 8, i + tiny.frame * 0.05) end
end
