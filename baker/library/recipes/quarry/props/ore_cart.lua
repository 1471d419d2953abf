-- A side-tipping tub for the narrow-gauge line, which runs along X.
local steel = require "steel"

local GAUGE, WHEEL = 0.76, 0.2

function build(parts)
  local iron = parts:with { material = "rusted_steel", shade = 1.3, surface = "metal" }
  local tub = { { -0.72, 1.45 }, { -0.2, 0.6 }, { 0.2, 0.6 }, { 0.72, 1.45 } }
  local hollow = { { -0.74, 1.55 }, { -0.18, 0.64 }, { 0.18, 0.64 }, { 0.74, 1.55 } }
  iron:add(steel.profile(tub, 1.6, 0):minus(steel.profile(hollow, 1.52, 0)), { material = "ruined_paint", paint = "#5a9aa3", shade = 1 })
  iron:add(shape.box { size = { 2, 0.14, 0.66 } }, { at = { 0, 0.44, 0 } })
  for _, z in ipairs { -1, 1 } do
    steel.bar(iron, vec(-0.84, 1.44, 0.71 * z), vec(0.84, 1.44, 0.71 * z), 0.07)
    for _, x in ipairs { -1, 1 } do
      steel.bar(iron, vec(0.86 * x, 0.5, 0.3 * z), vec(0.86 * x, 1, 0), 0.07)
      iron:add(steel.drum(WHEEL, 0.08):turned(90), { at = { 0.45 * x, WHEEL + 0.12, z * GAUGE / 2 }, solid = false })
    end
  end
end
