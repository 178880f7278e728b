// A small game that keeps every kind of state: closures, waiting coroutines, iterators, handles, and every device's.
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { cartridgeOf } from "./game.ts";

const SOURCE = `
local Thing = {}
Thing.__index = Thing
Thing.__add = function(a, b) return coroutine.yield(a.x + b.x) end
enemies, marks = {}, {}
local sounds, box = {}, mesh3d.box(1, 1, 1, 8)
local words = ("one two three "):rep(99):gmatch("%a+")
local made = load("local n = ... return function() n = n + 1 return n end")(10)
local waiting = {
  coroutine.wrap(function() while true do pcall(function() coroutine.yield(math.sin(tiny.t)) end) end end),
  coroutine.wrap(function() while true do table.sort({ 3, 1, 2 }, function(a, b) coroutine.yield(a) return a < b end) end end),
  coroutine.wrap(function() while true do ("abc"):gsub(".", coroutine.yield) end end),
  coroutine.wrap(function() while true do for key in pairs({ a = 1, b = 2, [9] = 3 }) do coroutine.yield(key) end end end),
  coroutine.wrap(function() while true do local _ = enemies[1] + enemies[#enemies] end end),
}

function _update()
  local enemy = setmetatable({ x = math.random(60), y = math.rnd(40) / 3 }, Thing)
  table.insert(enemies, enemy)
  if #enemies > 5 then marks[table.remove(enemies, math.random(5))] = nil end
  marks[enemy] = tostring(enemy)
  juice.tween(enemy, { y = 0 }, 0.1)
  tiny.run(function() tiny.wait(0.05) enemy.late = ctrl.pressing(keys.x) end)
  sounds[tiny.frame % 4] = sound.play({ note = "C4", duration = math.random(6) / 60 })
  for _, each in pairs(sounds) do each.volume = each.playing and each.volume / 2 or 1 end
  cam2d.bounds(0, 0, 200 + tiny.frame, 200)
  cam2d.shake(2)
  if tiny.frame % 7 == 0 then floppy.put("best", tiny.frame) gfx.fade(math.random()) end
  gfx.target("trail", 16, 16) gfx.pset(math.random(15), math.random(15), 3) gfx.target()
  console.log(words(), made(), next(marks) ~= nil, floppy.get("best"), waiting[tiny.frame % #waiting + 1]())
end

function _draw(alpha)
  gfx.cls()
  cam3d.chase(3, 2, 5 + tiny.t, 0, 0, 0)
  gfx3d.draw(box)
  cam2d.follow(juice.smooth(enemies[1], alpha))
  for _, enemy in ipairs(enemies) do shape.circlef(enemy.x, enemy.y, 2 + math.random(2), 7) end
end`;

export function busyGame(): Cartridge {
  return cartridgeOf(SOURCE);
}
