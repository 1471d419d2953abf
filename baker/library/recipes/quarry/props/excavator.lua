-- A tracked excavator, with its bucket at rest on the ground. Its tracks run along Z.
local steel = require "steel"

local slew = param.number("slew", 25, -180, 180, "degrees that the house is turned")
local reach = param.number("reach", 8.5, 6, 10, "to the bucket")

local TRACK, SPROCKET = 3.9, 0.55 -- between the axles; and their radius
local SHOE = 0.24
local RING = 1.3 -- the height on which the house turns

local function add_track(track)
  local shoe = shape.box { size = { 0.75, 0.06, SHOE - 0.03 }, bevel = 0 }
    :joined(shape.box { size = { 0.75, 0.07, 0.04 }, bevel = 0 }:moved { 0, 0.05, 0 })
  local shoes = track:with { material = "rusted_steel", paint = "#ffffff", solid = false }
  for _, half in ipairs { 0, 180 } do
    local run = shoes:at({ 0, SPROCKET, 0 }, 0, half)
    run:add(shoe, { at = { 0, SPROCKET, -TRACK / 2 }, count = math.floor(TRACK / SHOE) + 1, step = { 0, 0, SHOE } })
    for i = 1, 6 do run:at({ 0, 0, TRACK / 2 }, 0, 180 * i / 7):add(shoe, { at = { 0, SPROCKET, 0 } }) end
    run:add(steel.drum(SPROCKET - 0.06, 0.4), { at = { 0, 0, TRACK / 2 } })
  end
  track:add(shape.box { size = { 0.5, 0.45, TRACK - 0.7 }, bevel = 0.08 }, { at = { 0, SPROCKET, 0 }, solid = false })
  shoes:add(steel.drum(0.14, 0.56, 8), { at = { 0, 0.18, -1.25 }, count = 6, step = { 0, 0, 0.5 } })
  track:collider { at = { 0, SPROCKET, 0 }, size = { 0.75, 2 * SPROCKET, TRACK + SPROCKET }, surface = "metal" }
end

local function add_house(house, dark)
  dark:add(shape.box { size = { 3.2, 0.25, 4.6 }, bevel = 0.03 }, { at = { 0, 0.12, -0.6 } })
  house:add(shape.box { size = { 3.15, 1.25, 2.3 }, bevel = 0.1, dents = 4 }, { at = { 0, 0.87, -1.3 } })
  dark:add(shape.rounded_box { size = { 3.2, 1.35, 1.1 }, radius = 0.3 }, { at = { 0, 0.72, -2.8 } })
  house:add(shape.box { size = { 0.9, 0.85, 1.7 }, bevel = 0.08 }, { at = { -1.1, 0.67, 0.7 } })
  dark:add(shape.box { size = { 3.18, 0.05, 1.1 }, bevel = 0 }, { at = { 0, 0.6, -1.5 }, count = 6, step = { 0, 0.12, 0 }, solid = false })
  dark:add(shape.tube { path = { { -0.7, 1.5, -1.7 }, { -0.7, 2.2, -1.7 }, { -0.7, 2.4, -2 } }, radius = 0.08 }, { solid = false })
  steel.handrail(dark, vec(-1.5, 1.2, -0.2), vec(-1.5, 1.2, -2.3))
  local cab = house:at { 1.05, 0.25, 0.85 }
  cab:add(steel.profile({ { -0.9, 0 }, { 0.95, 0 }, { 1, 0.7 }, { 0.65, 1.8 }, { -0.9, 1.8 } }, 1.1, 0.06))
  local glass = cab:with { material = "window", paint = "#ffffff", paintable = false, solid = false }
  glass:add(steel.profile({ { -0.15, 0.75 }, { 0.86, 0.55 }, { 0.56, 1.66 }, { -0.15, 1.66 } }, 1.12, 0))
  glass:add(steel.profile({ { -0.78, 0.9 }, { -0.27, 0.8 }, { -0.27, 1.66 }, { -0.78, 1.66 } }, 1.12, 0))
  glass:add(steel.profile({ { 0, 0.74 }, { 1, 0.74 }, { 0.71, 1.66 }, { 0, 1.66 } }, 0.92, 0))
end

local function add_arm(arm, dark)
  local elbow, wrist = vec(0, 3.9, reach - 1.5), vec(0, 0.25, reach)
  local knee = vec(0, 3.9, 0.42 * elbow.z)
  arm:add(steel.profile({ { 0.2, 0.7 }, { 0.7, 0.4 }, { knee.z + 0.45, knee.y - 0.55 }, { elbow.z, elbow.y - 0.25 },
    { elbow.z + 0.1, elbow.y + 0.2 }, { knee.z + 0.5, knee.y + 0.5 }, { knee.z - 0.35, knee.y + 0.25 } }, 0.62, 0.04))
  arm:add(steel.profile({ { wrist.z - 0.2, wrist.y }, { wrist.z + 0.16, wrist.y }, { elbow.z + 0.65, elbow.y + 0.1 },
    { elbow.z - 0.1, elbow.y + 1.15 }, { elbow.z - 0.3, elbow.y + 1.05 }, { elbow.z - 0.2, elbow.y - 0.2 } }, 0.44, 0.04))
  for _, x in ipairs { -0.45, 0.45 } do steel.ram(arm, vec(x, 0.3, 1.6), knee + vec(x, -0.2, 0), 0.11) end
  steel.ram(arm, knee + vec(0, 0.6, 0.2), elbow + vec(0, 1.05, -0.2), 0.12)
  steel.ram(arm, elbow + vec(0, 0.1, 0.8), wrist + vec(0, 0.3, 0.6), 0.1)
  for _, pin in ipairs { elbow, wrist, knee + vec(0, -0.2, 0) } do dark:add(steel.drum(0.13, 1), { at = pin, solid = false }) end
  dark:add(shape.tube { path = { knee + vec(0.2, 0.5, 1), elbow + vec(0.36, 0.6, -0.3), elbow + vec(0.26, 0, 0.6) }, radius = 0.025, segments = 5 }, { mirror = "x", solid = false })

  local bucket = arm:at(wrist):with { material = "rusted_steel", paint = "#ffffff", paintable = false, shade = 1.3 }
  local back = { { -0.5, 0 }, { 0.45, 0.05 }, { 0.85, -0.6 }, { 0.65, -1.3 }, { 0.1, -1.55 }, { -1.1, -1.55 } }
  local inside = { { -0.6, -0.1 }, { 0.4, -0.05 }, { 0.76, -0.6 }, { 0.58, -1.24 }, { 0.1, -1.47 }, { -1.3, -1.5 } }
  bucket:add(steel.profile(back, 1.6, 0):minus(steel.profile(inside, 1.48, 0)))
  bucket:add(steel.profile({ { -1.5, -1.55 }, { -1, -1.55 }, { -1, -1.4 } }, 0.15, 0), { at = { -0.7, 0, 0 }, count = 5, step = { 0.35, 0, 0 }, solid = false })
end

function build(parts)
  local dark = parts:with { material = "ruined_paint", paint = "#3a3733", surface = "metal" }
  for _, x in ipairs { -1.3, 1.3 } do add_track(dark:at { x, 0, 0 }) end
  dark:add(shape.box { size = { 2.2, 0.5, 2 }, bevel = 0.1 }, { at = { 0, 0.75, 0 } })
  dark:add(shape.cylinder { radius = 0.85, height = 0.35, segments = 20 }, { at = { 0, RING - 0.15, 0 } })
  local turned = dark:at({ 0, RING, 0 }, slew)
  local paint = turned:with { material = "bleached_paint", paint = "#d0682a", paintable = true }
  add_house(paint, turned)
  add_arm(paint, turned)
end
