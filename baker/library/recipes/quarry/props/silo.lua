-- A loading silo on legs, under which lorries were filled.
local steel = require "steel"
local ladder = prop "ladder"

local radius = param.number("radius", 2.6, 1, 5, "metres")
local height = param.number("height", 14, 9, 24, "to its roof")

local CLEARANCE, COURSE = 3.6, 1.6 -- under the spout; and the height of a ring of plates

function build(parts, random)
  local frame = parts:with { material = "ruined_paint", paint = "#bfd0c6", surface = "metal" }
  local shell = frame:with { material = "bleached_paint", paint = "#ece6d6" }
  local waist = CLEARANCE + radius
  shell:add(shape.lathe { segments = 24, profile = { { 0, CLEARANCE }, { 0.35, CLEARANCE }, { radius, waist } } }, { material = "ruined_paint" })
  local courses = math.floor((height - waist) / COURSE)
  for i = 1, courses do
    local low, high = mix(waist, height, (i - 1) / courses), mix(waist, height, i / courses)
    shell:add(shape.lathe { segments = 24, profile = { { radius, low }, { radius, high } } },
      { shade = random:range(0.85, 1.05), paint = i == courses - 1 and "#a5412a" or nil, turn = { 75 * i, 0, 0 } })
    frame:add(shape.cylinder { radius = radius + 0.06, height = 0.08, segments = 24, bevel = 0 }, { at = { 0, high, 0 }, solid = false })
  end
  shell:add(shape.cone { radius = radius + 0.1, top_radius = 0.5, height = 1, segments = 24 }, { at = { 0, height + 0.5, 0 }, material = "ruined_paint" })
  local corner = 0.73 * radius
  for quarter = 0, 3 do
    local side = frame:at({ 0, 0, 0 }, 90 * quarter)
    steel.girder(side, vec(corner, 0, corner), vec(corner, waist + 0.8, corner), 0.3)
    steel.footing(side, vec(corner, 0, corner), 0.9)
    steel.bracing(side, { vec(-corner, 3, corner), vec(-corner, waist, corner) }, { vec(corner, 3, corner), vec(corner, waist, corner) }, 4, 0.09)
  end
  frame:at { 0, waist - 2, radius + 0.05 }:prop(ladder, { height = height - waist + 2, cage = true })
end
