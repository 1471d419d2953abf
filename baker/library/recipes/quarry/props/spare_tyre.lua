-- A haul truck's tyre, lying where it was dropped.
local tyre = require "tyre"

function build(parts)
  tyre(parts:at { 0, 0.34, 0 }, 1.15, 0.72, false)
end
