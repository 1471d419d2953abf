-- The crushing plant: a clad screen house on an open frame, with a deck that stairs lead to.
local steel = require "steel"
local stairs = prop "stairs"

local lost = param.number("lost", 0.16, 0, 1, "the share of its sheets that are gone")

local WIDTH, DEPTH = 9, 7
local DECK, EAVES, RIDGE = 3.6, 11, 12.8
local HOUSE = 6.6 -- where the cladding starts
local X, Z = WIDTH / 2, DEPTH / 2

local function add_frame(frame)
  for _, z in ipairs { -Z, Z } do
    for _, x in ipairs { -X, 0, X } do
      steel.girder(frame, vec(x, 0, z), vec(x, EAVES, z), 0.32)
      steel.footing(frame, vec(x, 0, z), 0.9)
    end
    for _, y in ipairs { DECK - 0.2, HOUSE, 8.8, EAVES } do steel.girder(frame, vec(-X, y, z), vec(X, y, z), 0.26) end
    steel.bracing(frame, { vec(-X, DECK, z), vec(-X, EAVES, z) }, { vec(0, DECK, z), vec(0, EAVES, z) }, 3.4, 0.1)
  end
  for _, x in ipairs { -X, 0, X } do
    for _, y in ipairs { DECK - 0.2, HOUSE, EAVES } do steel.girder(frame, vec(x, y, -Z), vec(x, y, Z), 0.26) end
    for _, z in ipairs { -Z, Z } do steel.bar(frame, vec(x, EAVES, z), vec(x, RIDGE, 0), 0.14) end
  end
end

local function add_house(walls, random)
  for side = 0, 3 do
    local long = side % 2 == 0
    local wall = walls:at({ 0, HOUSE, 0 }, 90 * side):at { 0, 0, (long and Z or X) + 0.2 }
    steel.cladding(wall, random, (long and WIDTH or DEPTH) + 0.4, EAVES - HOUSE, lost)
  end
  local slope = math.deg(math.atan(Z, RIDGE - EAVES))
  for _, yaw in ipairs { 0, 180 } do
    local roof = walls:at({ 0, 0, 0 }, yaw):at({ 0, EAVES - 0.1, Z + 0.55 }, 0, -slope)
    steel.cladding(roof:with { material = "ruined_paint" }, random, WIDTH + 1, 4.6, lost / 2)
  end
  walls:add(steel.profile({ { -Z, EAVES }, { Z, EAVES }, { 0, RIDGE } }, 0.05, 0), { at = { X + 0.2, 0, 0 }, mirror = "x" })
end

-- A square funnel, with its mouth at y = 0.
local function hopper(side, outlet, height)
  local stations = { { at = { 0, 0, -height }, scale = { outlet, outlet } }, { at = { 0, 0, -0.6 }, scale = { side, side } }, { scale = { side, side } } }
  return shape.loft { outline = outline.rectangle { 1, 1 }, stations = stations }:turned(0, -90):creased(20)
end

local function add_machinery(machine)
  local jaw = machine:at { -X / 2, DECK, -0.6 }
  jaw:add(hopper(3.9, 1.1, 2.4), { at = { 0, 4.1, 0 }, material = "ruined_paint" })
  jaw:add(steel.profile({ { -1.3, 0 }, { 1.3, 0 }, { 1.3, 1 }, { 0.7, 1.8 }, { -1.3, 1.8 } }, 1.7, 0.06))
  jaw:add(shape.box { size = { 1.9, 0.1, 2.7 } }, { at = { 0, 0.3, 0 }, count = 3, step = { 0, 0.35, 0 }, solid = false })
  for _, x in ipairs { -1.15, 1.15 } do
    local wheel = jaw:at({ x, 1.25, 0.4 }, 90):with { paint = "#a5412a", solid = false }
    wheel:add(shape.arc { radius = 1.05, width = 0.2, depth = 0.3, to = 360, segments = 24, bevel = 0.02 })
    for spoke = 0, 2 do wheel:add(shape.box { size = { 1.8, 0.14, 0.1 } }, { turn = { 0, 0, 60 * spoke + 15 } }) end
  end
  machine:add(hopper(2.6, 0.8, 1.5), { at = { -X / 2, DECK - 0.2, -0.6 }, material = "ruined_paint" })
  machine:add(shape.tube { path = { { X - 1, HOUSE + 1, -Z - 0.2 }, { X - 1, HOUSE + 1, -Z - 0.9 }, { X - 1, RIDGE + 2, -Z - 0.9 } },
    radius = 0.35, segments = 12, smooth = false }, { material = "rusted_steel", paint = "#ffffff" })
end

local function add_deck(frame)
  local x, z, stair = X + 0.2, Z + 0.2, 1.4
  frame:add(shape.box { size = { 2 * x, 0.08, 2 * z }, bevel = 0 }, { at = { 0, DECK - 0.04, 0 }, paint = "#ddd6c6" })
  local corners = { vec(X - 0.5 - stair, DECK, z), vec(-x, DECK, z), vec(-x, DECK, -z), vec(x, DECK, -z), vec(x, DECK, z) }
  for i = 1, #corners - 1 do
    local from, to = corners[i], corners[i + 1]
    steel.handrail(frame:with { paint = "#d3a02c" }, from, to)
    frame:collider { at = mix(from, to, 0.5) + vec(0, 0.55, 0), surface = "chain_link",
      size = { math.abs(to.x - from.x) + 0.06, 1.1, math.abs(to.z - from.z) + 0.06 } }
  end
  frame:add(shape.sphere { radius = 0.09, segments = 8 }, { at = { X / 2, HOUSE - 0.25, 0 }, material = "lamp_warm", paint = "#ffffff", solid = false, shadow = false })
  frame:lamp { at = { X / 2, HOUSE - 0.5, 0 }, colour = "#ffdcb0", intensity = 14, range = 7 }
  local run = 1.45 * DECK
  frame:at { X - 0.4 - stair / 2, 0, z + run / 2 }:prop(stairs, { rise = DECK, run = run, width = stair })
end

function build(parts, random)
  local frame = parts:with { material = "ruined_paint", paint = "#bfd0c6", surface = "metal" }
  add_frame(frame)
  add_house(frame:with { material = "bleached_paint", paint = "#e4e2d6" }, random)
  add_machinery(frame:with { material = "bleached_paint", paint = "#5a9aa3" })
  add_deck(frame)
end
