-- Change a number, save, and watch: the game goes on with your new code.
local SPEED = 2
local JUMP = 5.5
local GRAVITY = 0.25
local SPARKS = 14

-- A colour is an index into the palette, or a hex string for the nearest one.
local SKY, HILL, GRASS, SOIL = "#1d2b53", "#7e2553", "#00e436", "#ab5236"
local HERO, GOLD, WHITE = "#ff77a8", "#ffec27", "#fff1e8"

local W, H = tiny.width, tiny.height
local GROUND = H * 7 // 8

-- Boxes for map.move. You can jump up through those that are one_way.
ledges = {
  { x = -W, y = GROUND, width = 3 * W, height = H },
  { x = W // 10, y = H * 11 // 16, width = W // 4, height = 6, one_way = true },
  { x = W * 6 // 10, y = H * 10 // 16, width = W // 4, height = 6, one_way = true },
  { x = W * 3 // 8, y = H * 7 // 16, width = W // 4, height = 6, one_way = true },
}
hero = { x = W // 2 - 6, y = GROUND - 12, width = 12, height = 12, fall = 0, jumps = 0, facing = 1, squash = 0 }
coin = { x = W * 3 // 4, y = GROUND - 16, width = 10, height = 10 }
sparks = {}
score = 0

local function burst(x, y, color)
  for _ = 1, SPARKS do
    local angle, speed = math.random() * 2 * math.pi, 0.5 + math.random() * 2
    table.insert(sparks, { x = x, y = y, dx = math.cos(angle) * speed, dy = math.sin(angle) * speed, life = 24, color = color })
  end
end

local function move_hero()
  local direction = 0
  if ctrl.pressing(keys.left) then direction = direction - 1 end
  if ctrl.pressing(keys.right) then direction = direction + 1 end
  if direction ~= 0 then hero.facing = direction end

  if (ctrl.pressed(keys.space) or ctrl.pressed(keys.up)) and hero.jumps < 2 then
    hero.fall, hero.jumps, hero.squash = -JUMP, hero.jumps + 1, -4
    if hero.jumps == 2 then burst(hero.x + 6, hero.y + 12, WHITE) end
    sound.sfx(0)
  end

  hero.fall = hero.fall + GRAVITY
  local hit = map.move(hero, direction * SPEED, hero.fall, { boxes = ledges, drop = ctrl.pressing(keys.down) })
  if hit.bottom then
    if hero.fall > 2 then hero.squash = 4 end
    hero.fall, hero.jumps = 0, 0
  end
  hero.x = (hero.x + 6) % W - 6
  hero.squash = hero.squash * 0.85
end

local function collect_coin()
  if not math.roverlap(hero, coin) then return end
  score = score + 1
  burst(coin.x + 5, coin.y + 5, GOLD)
  sound.sfx(1)
  local ledge = math.rnd(ledges)
  coin.x = math.clamp(4, ledge.x + math.random() * ledge.width, W - 14)
  coin.y = ledge.y - math.random(16, 40)
end

-- Runs 60 times a second.
function _update()
  move_hero()
  collect_coin()
  for i, spark in rpairs(sparks) do
    spark.x, spark.y = spark.x + spark.dx, spark.y + spark.dy
    spark.dy, spark.life = spark.dy + GRAVITY / 4, spark.life - 1
    if spark.life == 0 then table.remove(sparks, i) end
  end
end

local function draw_scenery()
  gfx.cls(SKY)
  for i = 1, 40 do
    if (tiny.frame + i * 37) % 200 > 12 then gfx.pset(i * i * 53 % W, i * 97 % GROUND, WHITE) end
  end
  for i = 0, 3 do
    shape.circlef(W * i / 3, GROUND + H / 8, H / 4 + i % 2 * H / 12, HILL)
  end
  for ledge in all(ledges) do
    shape.rectf(ledge, SOIL)
    shape.rectf(ledge.x, ledge.y, ledge.width, 3, GRASS)
  end
end

local function draw_hero()
  local squash = math.floor(hero.squash / 2 + 0.5)
  local top = hero.y + squash * 2
  shape.rectf(hero.x - squash, top, hero.width + squash * 2, hero.height - squash * 2, HERO)
  shape.rectf(hero.x + 3 + hero.facing * 2, top + 3, 2, 3, SKY)
  shape.rectf(hero.x + 7 + hero.facing * 2, top + 3, 2, 3, SKY)
end

function _draw()
  draw_scenery()
  shape.circlef(coin.x + 5, coin.y + 5 + math.sin(tiny.t * 4) * 2, 4, GOLD)
  draw_hero()
  for spark in all(sparks) do
    shape.rectf(spark.x, spark.y, 1 + spark.life // 12, 1 + spark.life // 12, spark.color)
  end
  print("coins: " .. score, 6, 6, GOLD)
  local steering = ctrl.device() == "keyboard" and "arrows" or "stick"
  print(steering .. ": run\n" .. ctrl.label("south") .. ": jump (twice!)", 6, 14, WHITE)
end
