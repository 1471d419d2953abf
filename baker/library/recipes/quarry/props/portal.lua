-- The concrete mouth of the tunnel. It faces +Z, and reaches back into the rock.
local steel = require "steel"

local name = param.text("name", "No 2 LEVEL", "over the arch")

local BORE, SPRING = 2.3, 2 -- the arch's radius, and where it starts
local WIDTH, HEIGHT, DEPTH = 8.4, 6.25, 5

function build(parts)
  local concrete = parts:with { material = "concrete_formed", shade = 1.45 }
  local face = { { -WIDTH / 2, -0.5 }, { -BORE, -0.5 } }
  for degrees = 180, 0, -15 do
    face[#face + 1] = { BORE * math.cos(math.rad(degrees)), SPRING + BORE * math.sin(math.rad(degrees)) }
  end
  for _, corner in ipairs { { BORE, -0.5 }, { WIDTH / 2, -0.5 }, { WIDTH / 2, HEIGHT }, { -WIDTH / 2, HEIGHT } } do face[#face + 1] = corner end
  concrete:add(shape.extrusion { outline = face, depth = DEPTH }, { at = { 0, 0, -DEPTH / 2 } })
  concrete:add(shape.box { size = { 2 * BORE + 0.2, 0.5, DEPTH }, bevel = 0.02 }, { at = { 0, -0.24, -DEPTH / 2 }, material = "haul_road", shade = 1 })
  concrete:add(shape.box { size = { WIDTH + 0.4, 0.35, 0.9 }, bevel = 0.04, dents = 6 }, { at = { 0, HEIGHT, -0.25 } })
  concrete:add(shape.arc { radius = BORE + 0.5, width = 0.5, depth = 0.3, segments = 12, bevel = 0.03 }, { at = { 0, SPRING, 0.05 }, solid = false })
  for _, side in ipairs { concrete, concrete:mirrored "x" } do
    side:add(shape.box { size = { 0.5, SPRING + 0.4, 0.3 }, bevel = 0.03 }, { at = { BORE + 0.25, SPRING / 2 - 0.2, 0.05 }, material = "hazard_stripes", shade = 1.2 })
    side:at({ WIDTH / 2 - 0.35, 0, 0 }, 20):add(steel.profile({ { -1, -0.5 }, { 2.6, -0.5 }, { 2.6, 0.9 }, { 0, HEIGHT - 1.2 }, { -1, HEIGHT - 1.2 } }, 0.6, 0.04))
  end
  parts:label { kind = "text:" .. name, at = { 0, 5.35, 0 }, size = { 3.6, 0.62 }, depth = 0.05 }
end
