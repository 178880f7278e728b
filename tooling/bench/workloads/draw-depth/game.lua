-- The sprites of draw-sprites, animated by name and drawn in order of depth.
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
  for i, ball in ipairs(balls) do
    spr.queue(ball.y, spr.anim("ball/spin", tiny.t + i * 0.03), ball.x, ball.y, ball.dx < 0)
  end
  gfx.flush()
end
