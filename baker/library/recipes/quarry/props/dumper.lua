-- A rigid haul truck of some sixty tonnes. It heads along +Z.
local steel = require "steel"
local tyre = require "tyre"

local tip = param.number("tip", 0, 0, 50, "degrees by which the body is raised")

local WHEEL, TREAD = 1.15, 0.72 -- a tyre's radius and width
local FRONT, REAR = 2.3, -1.9   -- the axles
local DECK = 2.65
local WIDTH = 4.4

local function add_wheels(paint)
  for _, side in ipairs { paint, paint:mirrored "x" } do
    for _, at in ipairs { { 1.8, FRONT }, { 1.85, REAR }, { 1.05, REAR } } do
      tyre(side:at({ at[1], WHEEL - 0.07, at[2] }, 0, 0, -90), WHEEL, TREAD, true)
    end
  end
end

local function add_chassis(paint, dark)
  dark:add(shape.box { size = { 1.3, 0.8, 6.4 }, bevel = 0.05 }, { at = { 0, 1.35, 0.3 } })
  dark:add(steel.drum(0.45, 2.6), { at = { 0, WHEEL, REAR } })
  dark:add(steel.drum(0.2, 3), { at = { 0, WHEEL, FRONT } })
  paint:add(shape.rounded_box { size = { 0.9, 1.1, 1.5 }, radius = 0.2 }, { at = { 1.35, 1.4, 0.2 }, mirror = "x" })
  paint:add(shape.box { size = { WIDTH, 0.16, 2.7 }, bevel = 0.03 }, { at = { 0, DECK, 2.65 } })
  paint:add(steel.profile({ { 2, 1.2 }, { 4.05, 1.2 }, { 4.05, DECK }, { 2, DECK } }, 1.9, 0.06))
  paint:add(shape.box { size = { WIDTH - 0.3, 0.42, 0.45 }, bevel = 0.05, dents = 5 }, { at = { 0, 1, 4.05 } })
  dark:add(shape.box { size = { 1.5, 1.15, 0.04 } }, { at = { 0, 1.92, 4.05 }, shade = 0.2 })
  paint:add(shape.box { size = { 1.5, 0.05, 0.1 }, bevel = 0 }, { at = { 0, 1.45, 4.09 }, count = 7, step = { 0, 0.16, 0 }, solid = false })
  for _, side in ipairs { paint, paint:mirrored "x" } do
    side:add(shape.cylinder { radius = 0.11, height = 0.1 }, { at = { 1.15, 1, 4.27 }, turn = { 0, 90, 0 }, count = 2,
      step = { 0.3, 0, 0 }, material = "aluminium", paintable = false, solid = false })
    for _, x in ipairs { 1.45, 1.95 } do steel.bar(side, vec(x, 0.5, 4.35), vec(x, DECK + 1, 3.95), 0.05) end
    for rung = 0, 6 do
      local at = mix(vec(1.45, 0.6, 4.34), vec(1.45, DECK, 4.08), rung / 6)
      steel.bar(side, at, at + vec(0.5, 0, 0), 0.04)
    end
    steel.handrail(side, vec(0, DECK, 3.95), vec(1.45, DECK, 3.95))
  end
  steel.handrail(paint, vec(-2.15, DECK, 3.95), vec(-2.15, DECK, 1.5))
  dark:add(shape.cylinder { radius = 0.27, height = 0.85 }, { at = { -1, DECK + 0.5, 3.1 }, count = 2, step = { -0.62, 0, 0 } })
end

local function add_cab(cab)
  cab:add(steel.profile({ { -0.85, 0 }, { 0.85, 0 }, { 0.85, 0.65 }, { 0.68, 1.55 }, { -0.85, 1.55 } }, 1.6, 0.06))
  local glass = cab:with { material = "window", paint = "#ffffff", paintable = false, solid = false }
  glass:add(steel.profile({ { -0.7, 0.72 }, { 0.7, 0.72 }, { 0.57, 1.4 }, { -0.7, 1.4 } }, 1.62, 0))
  glass:add(steel.profile({ { 0, 0.72 }, { 0.85, 0.72 }, { 0.72, 1.4 }, { 0, 1.4 } }, 1.36, 0))
  cab:add(shape.box { size = { 1.65, 0.75, 0.07 } }, { at = { 0, 1.05, -0.15 }, solid = false })
end

-- About its hinge.
local function add_body(body)
  local floor = { { -1.7, 0.75 }, { 3.5, -0.25 }, { 3.95, 2.15 }, { 6.7, 2.3 }, { 6.7, 2.45 }, { 3.75, 2.33 }, { 3.38, -0.08 }, { -1.7, 0.87 } }
  local wall = { { -1.7, 0.75 }, { 3.5, -0.25 }, { 3.95, 2.3 }, { 3.2, 2.3 }, { 2.8, 1.85 }, { -0.9, 1.7 } }
  body:add(steel.profile(floor, WIDTH - 0.2), { material = "ruined_paint" })
  for _, side in ipairs { body, body:mirrored "x" } do
    local x = WIDTH / 2
    side:add(steel.profile(wall, 0.12), { at = { x - 0.06, 0, 0 } })
    local rim = { vec(x, 0.8, -1.7), vec(x, 1.7, -0.9), vec(x, 1.85, 2.8), vec(x, 2.3, 3.2), vec(x, 2.42, 6.7) }
    for i = 1, #rim - 1 do side:add(shape.beam { from = rim[i], to = rim[i + 1], section = { 0.26, 0.2 }, bevel = 0.03 }, { solid = false }) end
    for z = -0.6, 3.1, 0.9 do
      local foot = 0.75 - (z + 1.7) / 5.2
      side:add(shape.beam { from = { x, foot - 0.12, z }, to = { x, 1.75, z + 0.25 }, section = { 0.24, 0.24 }, bevel = 0.04 }, { solid = false })
      steel.bar(side, vec(0, foot - 0.08, z), vec(x, foot - 0.08, z), 0.2)
    end
  end
end

function build(parts)
  local paint = parts:with { material = "bleached_paint", paint = "#dba62e", paintable = true, surface = "metal" }
  local dark = parts:with { material = "ruined_paint", paint = "#3a3733", surface = "metal" }
  local hinge = vec(0, 2.05, -2.6)
  add_wheels(paint)
  add_chassis(paint, dark)
  add_cab(paint:at { 1.3, DECK, 2.55 })
  add_body(paint:at(hinge, 0, -tip))
  local lifted = hinge + vec(0, math.sin(math.rad(tip)), math.cos(math.rad(tip))) * 2.8
  for _, x in ipairs { -0.8, 0.8 } do steel.ram(dark, vec(x, 1.1, -0.3), lifted + vec(x, 0, 0), 0.14) end
end
