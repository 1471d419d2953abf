-- A brine main along X, on stakes. The salt has furred whatever stood in the water.
local length = param.number("length", 12, 3, 60, "metres")

local HEIGHT, RADIUS, JOINT = 0.75, 0.13, 3

function build(parts, random)
  local pipe = parts:with { material = "ruined_paint", paint = "#c9c2b0", surface = "metal" }
  local path = { { 0, -0.8, 0 }, { 0, HEIGHT, 0 }, { length, HEIGHT, 0 }, { length, -0.8, 0 } }
  pipe:add(shape.tube { path = path, radius = RADIUS, segments = 10, smooth = false })
  for x = 1, length - 0.5, JOINT do
    pipe:add(shape.cylinder { radius = 1.6 * RADIUS, height = 0.08, segments = 10 }, { at = { x + 0.5, HEIGHT, 0 }, turn = { 0, 0, 90 }, solid = false })
    for _, side in ipairs { -1, 1 } do
      local stake = parts:at({ x, -1, 0.55 * side }, 0, -side * random:range(17, 21)):with { solid = false }
      stake:add(shape.box { size = { 0.1, 2.2, 0.1 } }, { at = { 0.05 * side, 1.1, 0 }, material = "wood_weathered" })
      stake:add(shape.cone { radius = 0.26, top_radius = 0.07, height = 1.2, segments = 7, dents = 3 }, { at = { 0.05 * side, 0.6, 0 }, material = "salt_crust" })
    end
  end
end
