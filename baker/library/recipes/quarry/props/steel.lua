-- Structural steel that the quarry's plant shares.
local steel = {}

-- Thin members are left out of the colliders, so that one can shoot through a lattice.
local thin = { solid = false }

function steel.bar(parts, from, to, side)
  parts:add(shape.beam { from = from, to = to, section = { side, side }, bevel = 0 }, thin)
end

function steel.girder(parts, from, to, side)
  parts:add(shape.beam { from = from, to = to, outline = outline.i_section({ side, side }, side / 9), bevel = 0 })
end

-- Crosses between two legs, each given by its foot and its head.
function steel.bracing(parts, left, right, storey, side)
  local storeys = math.max(1, math.floor((left[2] - left[1]):length() / storey + 0.5))
  for i = 1, storeys do
    local low, high = (i - 1) / storeys, i / storeys
    steel.bar(parts, mix(left[1], left[2], low), mix(right[1], right[2], high), side)
    steel.bar(parts, mix(right[1], right[2], low), mix(left[1], left[2], high), side)
    steel.bar(parts, mix(left[1], left[2], high), mix(right[1], right[2], high), 1.3 * side)
  end
end

-- Four braced legs on concrete feet, `foot` and `head` metres from the middle in X and Z.
function steel.tower(parts, height, foot, head, side)
  local legs = {}
  for i, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
    legs[i] = { vec(corner[1] * foot[1], 0, corner[2] * foot[2]), vec(corner[1] * head[1], height, corner[2] * head[2]) }
    steel.girder(parts, legs[i][1], legs[i][2], side)
    steel.footing(parts, legs[i][1], 3.5 * side)
  end
  for i = 1, 4 do
    steel.bracing(parts, legs[i], legs[i % 4 + 1], 2.2 * math.max(foot[1], 1.1), 0.35 * side)
  end
end

-- It reaches well down, so that it also stands on a slope.
function steel.footing(parts, at, side)
  parts:add(shape.box { size = { side, 1.6, side }, bevel = 0.03 },
    { at = at + vec(0, -0.5, 0), material = "concrete_formed", paint = "#ffffff", surface = "concrete" })
end

function steel.handrail(parts, from, to)
  local posts = math.max(1, math.floor((to - from):length() / 1.8 + 0.5))
  for i = 0, posts do
    local foot = mix(from, to, i / posts)
    steel.bar(parts, foot, foot + vec(0, 1.05, 0), 0.045)
  end
  for _, height in ipairs { 0.55, 1.05 } do
    steel.bar(parts, from + vec(0, height, 0), to + vec(0, height, 0), 0.04)
  end
end

-- A wall of corrugated sheets that faces +Z and stands on y = 0. The wind has had `lost` of them.
function steel.cladding(parts, random, width, height, lost)
  local columns, rows = math.ceil(width / 1.1), math.ceil(height / 2.4)
  for column = 1, columns do
    for row = 1, rows do
      local centre = { ((column - 0.5) / columns - 0.5) * width, (row - 0.5) / rows * height, 0.012 * row }
      local sheet = shape.corrugated { size = { width / columns, height / rows + 0.06 }, period = 0.27, depth = 0.04 }
      local keys = { at = centre, shade = random:range(0.8, 1.05), turn = { 0, 0, random:spread(0.5) } }
      if random:chance(0.3) then keys.material = "ruined_paint" end
      if not random:chance(lost) then parts:add(sheet, keys) end
    end
  end
end

-- A cylinder that lies along X.
function steel.drum(radius, length, segments)
  return shape.cylinder { radius = radius, height = length, segments = segments or 14, bevel = 0.06 * radius }:turned(0, 0, 90)
end

-- A hydraulic ram: a painted barrel, and a bright rod.
function steel.ram(parts, from, to, radius)
  local middle = mix(from, to, 0.58)
  parts:add(shape.tube { path = { from, middle }, radius = radius, smooth = false }, thin)
  parts:add(shape.tube { path = { middle, to }, radius = 0.55 * radius, smooth = false },
    { material = "galvanised_steel", paint = "#ffffff", solid = false })
end

-- A plate as seen from the side, given as [z, y] corners, and `width` across X.
function steel.profile(corners, width, bevel)
  return shape.extrusion { outline = corners, depth = width, bevel = bevel or 0.02 }:turned(-90)
end

return steel
