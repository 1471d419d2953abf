-- Adds an earthmover's tyre that lies about Y; with `hub`, on its wheel.
local LUGS = 22

return function(parts, radius, width, hub)
  local rubber = parts:with { material = "rubber", paint = "#ffffff", paintable = false, shade = 1.9, surface = "soft" }
  local half, bead, crown = width / 2, 0.47 * radius, 0.94 * radius
  local section = { { bead, -0.8 * half }, { 0.62 * radius, -half }, { 0.84 * radius, -half }, { crown, -0.75 * half },
    { crown, 0.75 * half }, { 0.84 * radius, half }, { 0.62 * radius, half }, { bead, 0.8 * half }, { bead, -0.8 * half } }
  rubber:add(shape.lathe { profile = section, segments = LUGS })
  local lug = shape.box { size = { 0.16 * radius, 0.92 * half, 0.17 * radius }, bevel = 0 }
  for i = 0, 2 * LUGS - 1 do
    local side = i % 2 * 2 - 1
    rubber:at({ 0, 0, 0 }, 180 * i / LUGS):add(lug, { at = { 0, side * 0.52 * half, 0.91 * radius }, turn = { 0, 0, side * 14 }, solid = false })
  end
  if hub then
    local dish = { { bead + 0.04, 0.75 * half }, { bead + 0.04, 0.9 * half }, { bead - 0.05, 0.9 * half }, { bead - 0.12, 0.2 * half },
      { 0.26 * radius, 0.2 * half }, { 0.22 * radius, 0.8 * half }, { 0, 0.8 * half } }
    parts:add(shape.lathe { profile = dish, segments = 16 }, { solid = false })
  end
end
