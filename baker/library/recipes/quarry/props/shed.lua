-- A lean-to of corrugated iron, open toward +Z, with a sunshade's worth of roof left.
local steel = require "steel"

local width = param.number("width", 5, 2, 12, "along X")

local DEPTH, BACK, FRONT = 3.2, 2.4, 3.1

function build(parts, random)
  local timber = parts:with { material = "wood_weathered", shade = 1.3, surface = "wood" }
  local iron = parts:with { material = "bleached_paint", paint = "#7fb0b0", paintable = true, surface = "metal" }
  for _, x in ipairs { -width / 2, width / 2 } do
    timber:add(shape.beam { from = { x, -0.5, -DEPTH / 2 }, to = { x, BACK, -DEPTH / 2 }, section = { 0.14, 0.14 } })
    timber:add(shape.beam { from = { x, -0.5, DEPTH / 2 }, to = { x, FRONT, DEPTH / 2 }, section = { 0.14, 0.14 } })
    steel.bar(timber, vec(x, BACK, -DEPTH / 2), vec(x, FRONT, DEPTH / 2), 0.12)
    steel.bar(timber, vec(x, FRONT - 0.8, DEPTH / 2), vec(0.7 * x, FRONT, DEPTH / 2), 0.08)
  end
  for _, z in ipairs { -0.5, 0, 0.5 } do
    local y = mix(BACK, FRONT, z + 0.5)
    steel.bar(timber, vec(-width / 2 - 0.3, y, z * DEPTH), vec(width / 2 + 0.3, y, z * DEPTH), 0.1)
  end
  steel.cladding(iron:at({ 0, 0, -DEPTH / 2 - 0.1 }, 180), random, width, BACK, 0.1)
  steel.cladding(iron:at({ -width / 2 - 0.1, 0, 0 }, -90), random, DEPTH, BACK, 0.2)
  local pitch = math.deg(math.atan(DEPTH, FRONT - BACK))
  steel.cladding(iron:at({ 0, BACK, -DEPTH / 2 - 0.4 }, 0, pitch), random, width + 0.7, DEPTH + 0.9, 0.15)
end
