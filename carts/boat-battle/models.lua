-- The meshes. A boat is red, and gfx.pal paints it in its team's colour.
local C = require("colors")
local models = {}

-- Joins outlines of {x, z} points, from the keel up, into a closed hull with a deck.
local function hull(outline, layers, deck_color)
  local vertices, faces, count, deck = {}, {}, #outline, { color = deck_color }
  for level, layer in ipairs(layers) do
    local above = (level - 1) * count
    for i, point in ipairs(outline) do
      local sheer = math.max(point[2], 0) ^ 2 * layer.sheer
      vertices[above + i] = { point[1] * layer.beam, layer.y + sheer, point[2] * layer.length }
      local after = i % count + 1
      if level > 1 then
        faces[#faces + 1] = { above - count + i, above - count + after, above + after, above + i, color = layer.color }
      end
      deck[i] = above + i
    end
  end
  faces[#faces + 1] = deck
  return mesh3d.new({ vertices = vertices, faces = faces })
end

local OUTLINE = { { 0, 2.3 }, { 0.75, 1.3 }, { 1, 0 }, { 0.85, -1.7 }, { -0.85, -1.7 }, { -1, 0 }, { -0.75, 1.3 } }
models.hull = hull(OUTLINE, {
  { y = -0.5, beam = 0.55, length = 0.75, sheer = 0 },
  { y = 0.52, beam = 1, length = 1, sheer = 0.05, color = C.red },
  { y = 0.72, beam = 1.04, length = 1.03, sheer = 0.05, color = C.white },
  { y = 0.72, beam = 0.84, length = 0.9, sheer = 0.05, color = C.white },
}, C.deck)
models.golden_hull = hull(OUTLINE, {
  { y = -0.5, beam = 0.55, length = 0.75, sheer = 0 },
  { y = 0.3, beam = 0.95, length = 0.96, sheer = 0.06, color = C.gold },
  { y = 0.55, beam = 1.02, length = 1.02, sheer = 0.08, color = C.red },
  { y = 0.8, beam = 1.06, length = 1.05, sheer = 0.09, color = C.yellow },
  { y = 0.76, beam = 0.84, length = 0.9, sheer = 0.08, color = C.yellow },
}, C.wood)
models.mast = mesh3d.cylinder(0.08, 2.9, C.wood, 5)
models.figurehead = mesh3d.sphere(0.24, C.yellow, 6)
models.sail = mesh3d.new({
  vertices = {
    { -1.15, 0, 0.1 }, { 1.15, 0, 0.1 }, { -1.1, 0.55, 0.4 }, { 1.1, 0.55, 0.4 },
    { -1, 1, 0.4 }, { 1, 1, 0.4 }, { -0.85, 1.55, 0.1 }, { 0.85, 1.55, 0.1 },
  },
  faces = { { 1, 2, 4, 3 }, { 3, 4, 6, 5, color = C.red }, { 5, 6, 8, 7 } },
  color = C.sand,
  two_sided = true,
})
models.cabin = mesh3d.box(1.05, 0.5, 1, C.white)
models.windows = mesh3d.box(0.95, 0.26, 0.9, C.navy)
models.roof = mesh3d.box(1.2, 0.12, 1.2, C.red)
models.turret = mesh3d.cylinder(0.52, 0.45, C.slate, 8, 0.38)
models.barrel = mesh3d.cylinder(0.13, 1.2, C.navy, 6, 0.16)
models.flag = mesh3d.new({
  vertices = { { 0, 0, 0 }, { 0, 0.45, 0 }, { 0, 0.22, -0.85 } },
  faces = { { 1, 2, 3 } },
  color = C.red,
  two_sided = true,
})

models.shell = mesh3d.sphere(0.3, C.navy, 6)
models.crate = mesh3d.box(1.3, 1.3, 1.3, C.white)
models.cross = mesh3d.box(1, 1, 1, C.red)
models.buoy = mesh3d.cylinder(0.7, 1.8, C.orange, 6, 0.2)
models.lamp = mesh3d.box(0.5, 0.5, 0.5, C.white)

models.beach = mesh3d.cylinder(1.2, 2.4, C.sand, 11, 0.8)
models.hill = mesh3d.cylinder(0.62, 1, C.green, 7, 0.3)
models.bush = mesh3d.sphere(1, C.leaf, 6)
models.rock = mesh3d.cylinder(1, 2, C.silver, 5, 0.4)
models.trunk = mesh3d.cylinder(0.3, 1.7, C.deck, 5, 0.2)
models.frond = mesh3d.new({
  vertices = { { 0, 0, 0 }, { 0.6, 0.25, 1.3 }, { 0, 0.55, 1.3 }, { -0.6, 0.25, 1.3 }, { 0, -0.6, 2.9 } },
  faces = { { 1, 2, 3 }, { 1, 3, 4 }, { 2, 5, 3, color = C.green }, { 3, 5, 4 } },
  color = C.leaf,
  two_sided = true,
})
models.tower = mesh3d.cylinder(1, 1, C.white, 10, 0.9)
models.spire = mesh3d.cone(1.4, 1.3, C.red, 10)

return models
