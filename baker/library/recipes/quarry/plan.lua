-- Lays the quarry out. The seed chooses the pits' outlines and which way round they lie, and all
-- else is placed from those.
local site = require "site"
local ground = require "ground"
local works = require "works"
local mission = require "mission"
local life = require "life"
local cameras = require "cameras"

local variant = param.integer("variant", 0, 0, 1000000, "another plan, from the same textures and sounds")

---@param level Level
function lay_out(level, random)
  if variant > 0 then
    random = stream("variant" .. variant)
    level:set("level.terrain.seed", random:integer(0, 1000000))
  end
  local plan = site.draw(random)
  local put = site.mirrored(level, plan.side)
  local ends = { -66 * plan.side, 79 * plan.side }
  table.sort(ends)
  level:set("level.extent", { min = { ends[1], -2, plan.pit.north - 12 }, max = { ends[2], 28, plan.gate.z + 3 } })
  ground(level, put, plan)
  works(level, put, plan, random)
  mission(level, put, plan, random)
  life(put, plan)
  cameras(put, plan)
end
