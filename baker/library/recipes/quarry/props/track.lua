-- Narrow-gauge rails along X, on sleepers that the salt has half buried.
local length = param.number("length", 30, 2, 120, "metres")

local GAUGE, SLEEPER = 0.76, 0.75

function build(parts, random)
  local loose = parts:with { solid = false }
  loose:add(shape.beam { from = { -length / 2, 0.08, GAUGE / 2 }, to = { length / 2, 0.08, GAUGE / 2 }, outline = outline.i_section({ 0.055, 0.09 }, 0.02), bevel = 0 },
    { material = "rusted_steel", mirror = "z" })
  for x = -length / 2 + 0.3, length / 2, SLEEPER do
    loose:add(shape.box { size = { 1.35, 0.1, 0.17 }, bevel = 0 },
      { at = { x, random:range(-0.03, 0), random:spread(0.05) }, turn = { 90 + random:spread(3), 0, random:spread(1.5) },
        material = "wood_weathered", shade = random:range(0.8, 1.3), shadow = false })
  end
end
