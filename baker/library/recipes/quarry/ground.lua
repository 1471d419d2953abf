-- The pits' outlines for pit.glsl, and the roads, pads and pools in them.
local site = require "site"

local function box(floor) return { floor.west, floor.north, floor.east, floor.south } end

local function add_roads(put, plan)
  local gate, south, west, top = plan.gate, plan.pit.south, plan.pit.west, plan.ramp_top
  local function road(name, width, points)
    put["terrain.road"](name, { points = points, width = width, shoulder = 2.6, material = "haul_road" })
  end
  road("haul", 7.5, {
    gate + vec(0, 0, 8), gate, gate + vec(-2, 0, -10), { gate.x - 13, 11.2, south + 13 }, { -17, 7.7, south + 8 },
    { west + 19, 4.6, south + 4 }, { west + 10, 2, south - 3 }, { west + 9, 0.3, south - 13 }, { west + 12, 0.05, south - 20 },
  })
  road("ramp", 6, {
    { 4, 0.05, top.z + 17 }, { 0, 0.3, top.z + 11 }, { top.x + 19, 2.2, top.z + 5.5 }, { top.x + 7, 5, top.z + 1.5 }, top,
  })
  road("highway", 7, { gate + vec(0, 0, 4), { gate.x + 6, gate.z + 40 }, { gate.x + 50, gate.z + 90 }, { 170, 190 } })
end

local function add_pads(put, plan)
  local function pad(name, at, size, material)
    put["terrain.pad"](name, { at = at, size = size, shoulder = 2, material = material })
  end
  pad("crusher", plan.crusher + vec(0, 0, 2), { 12, 15 })
  pad("drill", plan.ramp_top + vec(-5, 0, -1), { 13, 8 }, "haul_road")
  pad("yard", plan.gate + vec(11, 0, -8), { 20, 16 })
  pad("silos", plan.silo, { 9, 20 })
  for name, x in pairs { west = plan.pit.east + 1.2, east = plan.old_pit.west - 1.2 } do
    pad("portal_" .. name, { x + (name == "west" and -4 or 4), 0, plan.adit }, { 2, 6 })
    put["terrain.hole"](name, { at = { x, 0, plan.adit }, size = { 3.6, 5.6 } })
  end
end

return function(level, put, plan)
  local function oval(centre, radii) return { centre.x, centre.z, radii[1], radii[2] } end
  local basins = { sump = { 8, 4.5 }, lagoon = { 9.5, 8.5 }, pan = { 8, 3.6 } }
  local brine = { sump = "#2a969c", lagoon = "#c9707a", pan = "#4aa79c" }
  level:set("level.terrain", {
    side = plan.side, pit = box(plan.pit), old_pit = box(plan.old_pit), corners = plan.corners, adit = plan.adit,
    heap = { plan.heap.x, plan.heap.z, plan.heap.y },
  })
  for name, radii in pairs(basins) do
    level:set("level.terrain." .. name, oval(plan[name], radii))
    put.pool(name, { at = plan[name] + vec(0, -0.16, 0), absolute = true, size = { 2.9 * radii[1], 2.9 * radii[2] }, colour = brine[name] })
  end
  add_roads(put, plan)
  add_pads(put, plan)
end
