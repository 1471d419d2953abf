-- A steel set that holds up the tunnel's roof, across Z. It may carry a lamp.
local lit = param.flag("lit", false, "whether it has a lamp")

local RADIUS, SPRING = 2.3, 2

function build(parts)
  local iron = parts:at({ 0, 0, 0 }, 90):with { material = "ruined_paint", paint = "#b9b9b2", surface = "metal", solid = false }
  iron:add(shape.arc { radius = RADIUS + 0.08, width = 0.16, depth = 0.16, segments = 12 }, { at = { 0, SPRING, 0 } })
  iron:add(shape.box { size = { 0.16, SPRING, 0.16 } }, { at = { RADIUS, SPRING / 2, 0 }, mirror = "x" })
  for degrees = -50, 50, 20 do
    iron:at({ 0, SPRING, 0 }, 0, 0, degrees):add(shape.box { size = { 0.24, 0.05, 1.3 } }, { at = { 0, RADIUS + 0.1, 0 }, material = "wood_weathered" })
  end
  if lit then
    local top = SPRING + RADIUS - 0.1
    iron:add(shape.cone { radius = 0.22, top_radius = 0.04, height = 0.18 }, { at = { 0, top - 0.1, 0 }, shadow = false })
    iron:add(shape.sphere { radius = 0.08, segments = 8 }, { at = { 0, top - 0.22, 0 }, material = "lamp_warm", shadow = false })
    parts:lamp { at = { 0, top - 0.45, 0 }, colour = "#ffdcb0", intensity = 3.5, range = 7 }
  end
end
