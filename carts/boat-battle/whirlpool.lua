-- A whirlpool: a hollow in water3d's sea, a current, and arms of foam. It needs no other file.
local whirlpool = {}

local ARMS, DASHES, INWARD, AROUND = 12, 14, 3.5, 9

function whirlpool.open(x, z, radius, depth)
  water3d.hollow(x, z, radius, depth)
  return { x = x, z = z, radius = radius }
end

-- The water's velocity at a point, and how near the middle that is: 0 at the rim and outside, 1 in the eye.
function whirlpool.current(pool, x, z)
  local dx, dz = x - pool.x, z - pool.z
  local distance = math.sqrt(dx * dx + dz * dz)
  if distance >= pool.radius or distance == 0 then return 0, 0, distance == 0 and 1 or 0 end
  local grip = 1 - distance / pool.radius
  local strength = math.min(grip * 2, 1) / distance
  return (dz * AROUND - dx * INWARD) * strength, (-dx * AROUND - dz * INWARD) * strength, grip
end

local function on_arm(pool, arm, along, time)
  local angle = arm * 2 * math.pi / ARMS + time * 1.4 + (1 - along) * 5
  local x = pool.x + math.sin(angle) * along * pool.radius * 0.9
  local z = pool.z + math.cos(angle) * along * pool.radius * 0.9
  return x, water3d.height(x, z) + 0.15, z
end

-- The arms take `colors` in turn.
function whirlpool.draw(pool, time, colors)
  for arm = 1, ARMS do
    local color = colors[arm % #colors + 1]
    local x, y, z = on_arm(pool, arm, 1 / DASHES, time)
    for dash = 2, DASHES do
      local next_x, next_y, next_z = on_arm(pool, arm, dash / DASHES, time)
      if (dash + arm) % 5 ~= 0 then gfx3d.line(x, y, z, next_x, next_y, next_z, color) end
      x, y, z = next_x, next_y, next_z
    end
  end
end

return whirlpool
