-- A belt conveyor in a lattice gallery. It starts at the origin and climbs toward -Z.
local steel = require "steel"

local run = param.number("run", 30, 8, 120, "along the ground")
local rise = param.number("rise", 9, 0, 40, "of its head above its tail")
local tail = param.number("tail", 1.4, 0.8, 12, "the height of its tail")
local overhang = param.number("overhang", 5, 0, 12, "past the last trestle")
local span = param.number("span", 11, 4, 30, "between trestles")

local WIDTH, DEPTH, BAY = 1.5, 1.25, 1.6
local WALKWAY = 0.8

local function add_truss(gallery, length)
  local bays = math.floor(length / BAY)
  for _, x in ipairs { -WIDTH / 2, WIDTH / 2 } do
    for _, y in ipairs { -DEPTH, 0 } do
      steel.bar(gallery, vec(x, y, 0), vec(x, y, -length), 0.12)
    end
    for bay = 1, bays do
      local near, far = -(bay - 1) * length / bays, -bay * length / bays
      local up = bay % 2 * DEPTH
      steel.bar(gallery, vec(x, -up, near), vec(x, up - DEPTH, far), 0.07)
      steel.bar(gallery, vec(x, -DEPTH, far), vec(x, 0, far), 0.06)
      if x > 0 then steel.bar(gallery, vec(-x, -DEPTH, near), vec(x, -DEPTH, far), 0.06) end
    end
  end
  gallery:collider { at = { 0, -DEPTH / 2, -length / 2 }, size = { WIDTH, DEPTH, length }, surface = "chain_link" }
end

local function add_belt(gallery, random, length)
  local rubber = gallery:with { material = "rubber", paint = "#ffffff", shade = 1.6, surface = "soft" }
  local trough = { { -0.6, 0.34 }, { -0.25, 0.16 }, { 0.25, 0.16 }, { 0.6, 0.34 }, { 0.6, 0.37 }, { 0.24, 0.19 }, { -0.24, 0.19 }, { -0.6, 0.37 } }
  rubber:add(shape.extrusion { outline = trough, depth = length }, { at = { 0, 0, -length / 2 } })
  rubber:add(shape.box { size = { 1.1, 0.03, length }, bevel = 0 }, { at = { 0, -0.5, -length / 2 }, solid = false })
  local hood = shape.arc { radius = 0.76, width = 0.025, depth = 1.9, segments = 7 }
  for z = 1, length - 2, 2 do
    steel.bar(gallery, vec(-0.72, 0.1, -z), vec(0.72, 0.1, -z), 0.09)
    if noise(vec(z / 7, run, 0)) > -0.1 and random:chance(0.85) then
      gallery:add(hood, { at = { 0, 0.1, -z }, turn = { 0, 0, random:spread(3) }, solid = false,
        material = random:pick { "bleached_paint", "ruined_paint" }, paint = "#cfcabd" })
    end
  end
end

local function add_walkway(gallery, length)
  local outer = WIDTH / 2 + WALKWAY
  gallery:add(shape.box { size = { WALKWAY, 0.06, length }, bevel = 0 },
    { at = { outer - WALKWAY / 2, -0.1, -length / 2 }, paint = "#ddd6c6" })
  for z = 0, length, 2 * BAY do
    steel.bar(gallery, vec(WIDTH / 2, -DEPTH, -z), vec(outer, -0.12, -z), 0.06)
  end
  steel.handrail(gallery:with { paint = "#d3a02c" }, vec(outer, -0.1, 0), vec(outer, -0.1, -length))
end

local function add_head(head)
  local hood = { { 1.4, -0.4 }, { -0.2, -1.9 }, { -0.9, -1.9 }, { -1.2, 0.3 }, { -0.5, 1.05 }, { 1.4, 0.75 } }
  head:add(steel.profile(hood, WIDTH + 0.2), { material = "ruined_paint" })
  head:add(steel.drum(0.3, 0.9), { at = { -WIDTH / 2 - 0.55, 0.1, 0.3 }, paint = "#5a9aa3" })
  head:add(shape.cone { radius = 0.3, top_radius = 0.42, height = 1.1 }, { at = { 0, -2.4, -0.55 }, material = "rubber", paint = "#ffffff" })
end

local function add_trestle(frame, along)
  local height = tail + rise * along / run - DEPTH
  local splay = WIDTH / 2 + 0.11 * height
  local legs = {}
  for i, side in ipairs { -1, 1 } do
    legs[i] = { vec(side * splay, 0, -along), vec(side * WIDTH / 2, height, -along) }
    steel.girder(frame, legs[i][1], legs[i][2], 0.24)
    steel.footing(frame, legs[i][1], 0.8)
  end
  -- The lowest storey is open, to walk through.
  if height > 4 then
    for _, leg in ipairs(legs) do leg[1] = mix(leg[1], leg[2], 2.4 / height) end
    steel.bar(frame, legs[1][1], legs[2][1], 0.11)
    steel.bracing(frame, legs[1], legs[2], 2.6, 0.08)
  end
end

function build(parts, random)
  local frame = parts:with { material = "ruined_paint", paint = "#bfd0c6", surface = "metal" }
  local length = math.sqrt(run ^ 2 + rise ^ 2)
  local gallery = frame:at({ 0, tail, 0 }, 0, math.deg(math.atan(rise, run)))
  add_truss(gallery, length)
  add_belt(gallery, random, length)
  add_walkway(gallery, length)
  add_head(frame:at { 0, tail + rise, -run })
  for along = run - overhang, 3, -span do add_trestle(frame, along) end
end
