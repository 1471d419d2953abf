-- A lattice wind pump, which still lifts brine for nobody. Its wheel faces +Z.
local steel = require "steel"

local height = param.number("height", 10, 5, 18, "of the hub")
local radius = param.number("radius", 2, 1, 4, "of the wheel")

local BLADES = 18

function build(parts, random)
  local iron = parts:with { material = "ruined_paint", paint = "#b9b9b2", surface = "metal" }
  steel.tower(iron, height - 0.4, { 1.3, 1.3 }, { 0.16, 0.16 }, 0.11)
  steel.bar(iron, vec(0, 0, 0), vec(0, height, 0), 0.05)
  iron:add(shape.cylinder { radius = 0.2, height = 1.8 }, { at = { 0, 0.4, 0 }, paint = "#5a9aa3" })
  iron:add(shape.box { size = { 1.3, 0.05, 1.3 } }, { at = { 0, height - radius - 0.3, 0 }, material = "wood_weathered" })
  iron:add(shape.rounded_box { size = { 0.4, 0.6, 0.9 }, radius = 0.15 }, { at = { 0, height, 0.1 } })

  local vane = iron:at { 0, height, 0 }
  steel.bar(vane, vec(0, 0, 0), vec(0, 0, -1.5 * radius), 0.06)
  vane:add(steel.profile({ { -1.6 * radius, -0.6 }, { -0.75 * radius, -0.2 }, { -0.75 * radius, 0.2 }, { -1.6 * radius, 0.6 } }, 0.02, 0),
    { material = "bleached_paint", paint = "#a5412a" })

  local wheel = iron:at { 0, height, 0.7 }:node("wheel", { motion = "spin", axis = { 0, 0, 1 }, period = 5 }):with { solid = false }
  local blade = shape.extrusion { outline = { { -0.08, 0.36 * radius }, { 0.08, 0.36 * radius }, { 0.14 * radius, radius }, { -0.14 * radius, radius } }, depth = 0.012 }
  for i = 1, BLADES do
    local spoke = wheel:at({ 0, 0, 0 }, 0, 0, 360 * i / BLADES)
    if random:chance(0.88) then spoke:add(blade, { turn = { 28, 0, 0 }, material = "bleached_paint" }) end
    if i % 3 == 0 then steel.bar(spoke, vec(0, 0, 0), vec(0, 0.8 * radius, 0), 0.035) end
  end
  for _, share in ipairs { 0.42, 0.8 } do
    wheel:add(shape.arc { radius = share * radius, width = 0.035, depth = 0.035, to = 360, segments = BLADES })
  end
end
