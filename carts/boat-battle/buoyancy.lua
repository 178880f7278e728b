-- Floats anything that has x, y, z and yaw on water3d's sea. Call it once a tick. It needs no other file.
local buoyancy = {}

local SPRING, DAMPING, GRAVITY, TILT_RATE = 70, 9, 22, 0.14

-- `nose_up` and `lean` are radians added to the water's own tilt.
function buoyancy.float(body, nose_up, lean)
  local depth = water3d.height(body.x, body.z) - body.y
  local rise = body.rise or 0
  rise = rise + math.max(depth * SPRING - rise * DAMPING, -GRAVITY) * tiny.dt
  body.rise, body.y = rise, body.y + rise * tiny.dt

  local along_x, along_z = water3d.slope(body.x, body.z)
  local sin, cos = math.sin(body.yaw), math.cos(body.yaw)
  local pitch = -math.atan(along_x * sin + along_z * cos) - (nose_up or 0)
  local roll = math.atan(along_x * cos - along_z * sin) + (lean or 0)
  body.pitch = (body.pitch or pitch) + (pitch - (body.pitch or pitch)) * TILT_RATE
  body.roll = (body.roll or roll) + (roll - (body.roll or roll)) * TILT_RATE
end

return buoyancy
