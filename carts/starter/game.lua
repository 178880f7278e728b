-- Change a number, save, and watch: the game goes on with your new code.
local SPEED, JUMP, GRAVITY = 2, 5, 0.25

-- A colour is an index into the palette, or a hex string for the nearest one.
local NIGHT, PLUM, LILAC, PINK, PEACH, WHITE = "#1d2b53", "#7e2553", "#83769c", "#ff77a8", "#ffccaa", "#fff1e8"
local GOLD, RED, SOIL, GRASS, MOSS = "#ffec27", "#ff004d", "#ab5236", "#00e436", "#008751"

-- Each letter is a pixel. For more art than this, draw a PNG and run: mote add art.png
local INKS = { n = NIGHT, w = WHITE, e = PEACH, p = PINK, r = RED }
local RABBIT = [[
....nn...nn....
...nwwn.nwwn...
...nwpn.nwpn...
...nwpn.nwpn...
...nwpn.nwpn...
...nwwnnnwwn...
..nwwwwwwwwwn..
.nwwwwwwwwwwwn.
.newwwnwwwwnwn.
.newwwnwwwwnwn.
.newppwwpwwwpn.
nnneewwwwwwwn..
nrrrrrrrrrrrn..
.nnnrrewwwwn...
.nwwnewwwwwn...
.nwenewwwwen...
..nnneennween..
....nnn..nnnn..]]

local W, H = tiny.width, tiny.height
local GROUND = H * 7 // 8

-- Boxes for map.move. You can jump up through those that are one_way.
ledges = {
  { x = -16, y = GROUND, width = W + 32, height = H },
  { x = W // 10, y = H * 11 // 16, width = W // 4, height = 6, one_way = true },
  { x = W * 21 // 32, y = H * 19 // 32, width = W // 4, height = 6, one_way = true },
  { x = W // 4, y = H * 7 // 16, width = W // 4, height = 6, one_way = true },
}
hero = { x = W // 2 - 6, y = GROUND - 14, width = 12, height = 14, fall = 0, jumps = 0, facing = 1, squash = 0, hop = 0 }
star = { x = W * 3 // 4, y = GROUND - 20, width = 12, height = 12 }
sparks, score = {}, 0

local function burst(x, y, color)
  for i = 1, 14 do
    local speed = 0.5 + math.random() * 2
    table.insert(sparks, { x = x, y = y, dx = math.cos(i) * speed, dy = math.sin(i) * speed, life = 24, color = color })
  end
end

-- Runs 60 times a second.
function _update()
  local direction = (ctrl.pressing(keys.right) and 1 or 0) - (ctrl.pressing(keys.left) and 1 or 0)
  if direction ~= 0 then hero.facing = direction end
  if (ctrl.pressed(keys.space) or ctrl.pressed(keys.up)) and hero.jumps < 2 then
    hero.fall, hero.jumps, hero.squash = -JUMP, hero.jumps + 1, -0.4
    burst(hero.x + 6, hero.y + 14, WHITE)
    sound.sfx(0)
  end
  hero.fall = hero.fall + GRAVITY
  if map.move(hero, direction * SPEED, hero.fall, { boxes = ledges, drop = ctrl.pressing(keys.down) }).bottom then
    if hero.fall > 2 then hero.squash = 0.4 end
    hero.fall, hero.jumps = 0, 0
  end
  hero.x, hero.squash = (hero.x + 6) % W - 6, hero.squash * 0.85
  hero.hop = hero.fall == 0 and math.abs(direction * math.sin(tiny.t * 14)) * 3 or 0

  if math.roverlap(hero, star) then
    score = score + 1
    burst(star.x + 6, star.y + 6, GOLD)
    sound.sfx(1)
    local ledge = math.rnd(ledges)
    star.x, star.y = math.clamp(4, ledge.x + math.random() * ledge.width, W - 16), ledge.y - math.random(20, 40)
  end
  for i, spark in rpairs(sparks) do
    spark.x, spark.y, spark.dy, spark.life = spark.x + spark.dx, spark.y + spark.dy, spark.dy + 0.06, spark.life - 1
    if spark.life == 0 then table.remove(sparks, i) end
  end
end

local function draw_hero()
  local stride, wide, tall = RABBIT:find("\n"), 1 + hero.squash, 1 - hero.squash
  for at, letter in RABBIT:gmatch("()(%a)") do
    local x, y = (at % stride - stride // 2) * hero.facing * wide, (at - #RABBIT - 2) // stride * tall
    shape.rectf(hero.x + 6.5 + x, hero.y + 14.5 - hero.hop + y, wide + 0.9, tall + 0.9, INKS[letter])
  end
end

local function draw_sky()
  for i, color in ipairs({ NIGHT, PLUM, PINK, PEACH }) do shape.rectf(0, (i - 1) * H / 5, W, H, color) end
  for i, pair in ipairs({ { NIGHT, PLUM }, { PLUM, PINK }, { PINK, PEACH } }) do
    shape.gradient(0, i * H / 5 - H / 16, W, H / 8, pair[1], pair[2])
  end
  shape.circlef(W * 0.54, H * 0.63, H / 8, WHITE)
  -- A column at a time: clouds, mountains, hills and a forest.
  for x = 0, W do
    for i, color in ipairs({ PINK, PEACH }) do
      local puff = math.perlin(x / 50, i * 2.6) * 50 - 27
      local thickness = puff + math.abs(math.sin(x / 5)) * math.min(puff, 4)
      if puff > 0 then shape.rectf(x, H * (0.14 + i * 0.18) // 1 - thickness // 1, 1, thickness + 1, color) end
    end
    local peak = H * 0.56 + math.abs(math.perlin(x / 70, 7.3) - 0.5) * H / 2 + math.perlin(x / 6) * 6
    shape.rectf(x, peak, 1, H, PINK)
    shape.rectf(x, peak + math.perlin(x / 9, 3.5) * 12, 1, H, LILAC)
    shape.rectf(x, H * 0.8 - math.perlin(x / 40, 1.5) * H / 10, 1, H, PLUM)
    shape.rectf(x, GROUND - 2 - math.perlin(x // 8 * 0.7) * 20 + math.abs(x % 8 - 4) * 3, 1, H, NIGHT)
  end
end

local function draw_ledge(ledge)
  for x = ledge.x, ledge.x + ledge.width - 1 do
    local depth = math.min(ledge.height, 14) + math.sin((x - ledge.x) / ledge.width * math.pi) * math.perlin(x / 4) * 22
    shape.rectf(x, ledge.y, 1, math.max(ledge.height, depth + 2), NIGHT)
    shape.rectf(x, ledge.y, 1, depth * 0.8, PLUM)
    shape.rectf(x, ledge.y, 1, depth * 0.3 + 6, SOIL)
    shape.rectf(x, ledge.y, 1, 4 + math.abs(x % 6 - 3), MOSS)
    shape.rectf(x, ledge.y - x * x % 11 // 5, 1, 2 + math.abs(x % 6 - 3), GRASS)
  end
end

-- The scenery stands still, so it is drawn once, into a sheet.
gfx.with({ target = "scenery" }, function()
  draw_sky()
  for ledge in all(ledges) do draw_ledge(ledge) end
end)

function _draw()
  gfx.with({ sheet = "scenery" }, spr.sdraw)
  for i = 1, 40 do
    if (tiny.frame + i * 37) % 200 > 20 then gfx.pset(i * i * 53 % 997 % W, i * 97 % (H // 4), WHITE) end
  end
  draw_hero()
  for spark in all(sparks) do shape.rectf(spark.x, spark.y, 1 + spark.life // 12, 1 + spark.life // 12, spark.color) end

  text.font("mote")
  local gold = { align = "center", scale = 2, color = GOLD, outline = NIGHT }
  text.draw("★", star.x + 6, star.y - 4 + math.sin(tiny.t * 4) * 2, gold)
  text.draw(score == 0 and "Star Hop" or "★ " .. score, W / 2, H / 16, gold)
  local help = "← → run   " .. ctrl.label("south") .. " jump ×2"
  text.draw(help, W / 2, H - 1, { align = "center", valign = "bottom", width = W, color = WHITE, outline = NIGHT })
end
