-- A pair of barred leaves that close the tunnel. They swing away from +Z.
local steel = require "steel"

local LEAF, HEIGHT = 2.2, 3.1

function build(parts)
  local iron = parts:with { material = "ruined_paint", paint = "#a5412a", surface = "metal" }
  for name, side in pairs { left = -1, right = 1 } do
    local leaf = iron:at { side * LEAF, 0, 0 }:node(name, { motion = "swing", angle = -85 * side, period = 2.5 })
    local edge = -side * (LEAF - 0.05)
    for _, y in ipairs { 0.25, 1.2, HEIGHT - 0.4 } do steel.bar(leaf, vec(0, y, 0), vec(edge, y, 0), 0.08) end
    for bar = 0, 12 do
      local x = edge * bar / 12
      steel.bar(leaf, vec(x, 0.2, 0), vec(x, HEIGHT - 0.5 + 0.8 * bar / 12, 0), bar % 12 == 0 and 0.09 or 0.035)
    end
    steel.bar(leaf, vec(0, 0.25, 0), vec(edge, HEIGHT - 0.4, 0), 0.05)
    leaf:collider { at = { edge / 2, HEIGHT / 2 + 0.1, 0 }, size = { LEAF, HEIGHT, 0.1 }, surface = "chain_link" }
  end
end
