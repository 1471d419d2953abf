-- Sawn blocks of rock salt, stacked for a lorry that never came.
local across = param.integer("across", 2, 1, 6, "blocks along X")
local tiers = param.integer("tiers", 2, 1, 4, "at most")

local BLOCK = vec(1.5, 1.05, 1.15)

function build(parts, random)
  for tier = 0, tiers - 1 do
    for _, x in ipairs(spread(across - tier, (across - tier - 1) * (BLOCK.x + 0.15))) do
      local block = shape.box { size = BLOCK, bevel = 0.05, dents = 7, dent_radius = 0.4 }
      local place = parts:at({ x, 0.1 + tier * BLOCK.y, random:spread(0.12) }, random:spread(6))
      place:add(block, { at = { 0, BLOCK.y / 2, 0 }, material = "sawn_salt", shade = random:range(0.92, 1.1) })
      if tier == 0 then
        place:add(shape.box { size = { 0.14, 0.16, 1.5 } }, { at = { 0.45, -0.07, 0 }, mirror = "x", material = "wood_weathered", solid = false })
      end
    end
  end
end
