-- To see your own model, put its name here and in "models" in _tiny.json.
local model = mesh3d.load("plane.obj")
local floor = mesh3d.cylinder(1.15, 0.1, 20, 32)
yaw, tilt = 0.6, 0.45

function _update()
  local stick = ctrl.stick()
  yaw = yaw + (stick.x == 0 and 0.4 or stick.x * 3) * tiny.dt
  tilt = math.clamp(0.1, tilt + stick.y * 2 * tiny.dt, 1.5)
end

function _draw()
  shape.gradient(0, 0, 320, 180, 31, 32)
  cam3d.look(0, 0.2 + 2 * math.sin(tilt), 2 * math.cos(tilt), 0, 0.2, 0)
  gfx3d.draw(floor, 0, -0.05, 0)
  gfx3d.shadows(0)
  gfx3d.push(0, 0, 0, yaw, 0, 0, 1 / model.radius)
  gfx3d.draw(model, -model.x, model.height / 2 - model.y, -model.z)
  gfx3d.pop()
  text.font("mote")
  text.print(model.triangles .. " triangles. " .. (ctrl.device() == "keyboard" and "Arrows turn it." or "The stick turns it."), 4, 4, 1)
end
