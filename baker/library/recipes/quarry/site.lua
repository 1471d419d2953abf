-- The quarry's plan for one seed. It is drawn with the old pit to the east, and may be mirrored.
local site = {}

site.BENCH, site.PITCH = 6, 7.5 -- as pit.glsl cuts them
site.RIM = 12

function site.draw(random)
  local west, north, south = random:range(-50, -45), random:range(-38, -33), random:range(21, 23)
  local east, old_north = random:range(66, 70), random:range(-31, -26)
  local plan = {
    side = random:pick { 1, -1 },
    pit = { west = west, north = north, east = 10, south = south },
    old_pit = { west = 34, north = old_north, east = east, south = random:range(15, 18) },
    corners = { random:range(6, 11), random:range(3, 6), random:range(4, 8), random:range(5, 10) },
    adit = random:range(-7, -3),
    heap = vec(random:range(-4, -1), random:range(5, 5.8), south - random:range(9, 11)),
    sump = vec(random:range(-22, -19), 0, south - 9),
    lagoon = vec(east - 15, 0, old_north + 15),
    ramp_top = vec(random:range(-31, -24), site.BENCH, north - 4),
    gate = vec(random:range(8, 16), site.RIM, south + 32),
  }
  plan.crusher = vec(random:range(-25, -20), 0, plan.adit)
  plan.pan = vec(east - 17, 0, plan.old_pit.south - 8)
  plan.silo = vec(west - 30, 3 * site.BENCH, plan.adit - 8)
  return plan
end

-- Wraps a level, so that its tables are written as on the plan.
function site.mirrored(level, side)
  local function point(p)
    return #p == 2 and { side * p[1], p[2] } or { side * p[1], p[2], p[3] }
  end
  local function reflect(keys)
    for _, key in ipairs { "at", "look_at", "step", "travel" } do
      keys[key] = keys[key] and point(keys[key])
    end
    for _, key in ipairs { "points", "route" } do
      for i, p in ipairs(keys[key] or {}) do keys[key][i] = point(p) end
    end
    keys.yaw = keys.yaw and side * keys.yaw
    return keys
  end
  return setmetatable({}, { __index = function(_, section)
    return function(name, keys) level:set("level." .. section .. "." .. name, reflect(keys)) end
  end })
end

-- The yaw that turns a prop's -Z toward `to`, and how far that is on the plan.
function site.bearing(from, to)
  local x, z = to.x - from.x, to.z - from.z
  return math.deg(math.atan(-x, -z)), math.sqrt(x * x + z * z)
end

return site
