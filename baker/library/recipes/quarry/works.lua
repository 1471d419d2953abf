-- What the company left behind: its plant, the tunnel, the machines and the yard by the gate.
local site = require "site"

local function add_plant(level, put, plan)
  local crusher, heap, silo = plan.crusher, plan.heap, plan.silo
  put.place("crusher", { mesh = "crusher", at = crusher, attached = true })

  local function conveyor(name, from, to, keys)
    local yaw, run = site.bearing(from, to)
    keys.script, keys.run, keys.tail, keys.rise = "props/conveyor.lua", run, from.y, to.y - from.y
    level:set("mesh." .. name, keys)
    put.place(name, { mesh = name, at = { from.x, 0, from.z }, absolute = true, yaw = yaw, attached = true })
  end
  conveyor("stacker", crusher + vec(4.6, 7.6, 0), heap + vec(0, 4.6, 0), { overhang = 9.5, span = 30 })
  conveyor("trunk", crusher + vec(-4.6, 8.6, -1), silo + vec(0, 18, 0), { overhang = 6, span = 11.5 })
  put.place("silos", { mesh = "silo", at = silo + vec(0, 0, -6), absolute = true, count = 3, step = { 0, 0, 6 }, yaw = 70, yaw_jitter = 40, attached = true })
end

local function add_tunnel(put, plan)
  local west, east, z = plan.pit.east - 1.3, plan.old_pit.west + 1.3, plan.adit
  local function fix(name, x, keys)
    keys.at, keys.absolute, keys.attached = { x, 0, z }, true, true
    put.place(name, keys)
  end
  fix("portal_west", west, { mesh = "portal", yaw = -90 })
  fix("portal_east", east, { mesh = "portal", yaw = 90 })
  fix("tunnel_gate", west + 1.2, { mesh = "gate", yaw = -90 })
  fix("adit", (west + east) / 2, { mesh = "adit" })
  fix("adit_floor", (west + east) / 2, { mesh = "adit_floor" })
  fix("arches", west + 7, { mesh = "arch", count = 3, step = { 6.3, 0, 0 } })
  fix("lit_arches", west + 10.15, { mesh = "lit_arch", count = 2, step = { 6.3, 0, 0 } })
  fix("track", 15, { mesh = "track" })
  fix("carts", -2, { mesh = "ore_cart", count = 3, step = { -2.15, 0, 0 } })
  fix("far_cart", east + 4.5, { mesh = "ore_cart" })
  put.indoors("tunnel", { min = { math.min(west * plan.side, east * plan.side), -1, z - 3 }, max = { math.max(west * plan.side, east * plan.side), 5, z + 3 } })
end

local function add_machines(put, plan, random)
  local pit, gate = plan.pit, plan.gate * vec(1, 0, 1)
  local face = vec(pit.west + 12, 0, pit.north + 13)
  put.place("excavator", { mesh = "excavator", at = face + vec(1, 0, 0), yaw = random:range(205, 225), lean = 1 })
  put.place("dumper", { mesh = "dumper", at = face + vec(11.5, 0, 2), yaw = random:range(-50, -35), lean = 1 })
  put.place("tipped_dumper", { mesh = "tipped_dumper", at = gate + vec(16, 0, -10), yaw = random:range(-70, -50), lean = 1 })
end

local function add_brine_works(put, plan)
  local gate = plan.gate * vec(1, 0, 1)
  put.place("wind_pump", { mesh = "wind_pump", at = plan.lagoon + vec(-9.5, 0, -8), yaw = -30 })
  put.place("far_pump", { mesh = "wind_pump", at = gate + vec(-34, 0, 14), yaw = -30 })
  -- A pipe runs along its own X, which a mirror does not turn round.
  local about = plan.side < 0 and 180 or 0
  put.place("lagoon_main", { mesh = "pipeline", at = plan.lagoon + vec(-9, 0, -6.5), absolute = true, yaw = about - 38, attached = true })
  put.place("sump_main", { mesh = "pipeline", at = plan.sump + vec(-9, 0, -4), absolute = true, yaw = about - 8, attached = true })
  put.place("pump_house", { mesh = "shed", at = vec(plan.old_pit.west + 5, 0, plan.adit + 10), yaw = 80, attached = true })
  put.place("powder_store", { mesh = "shed", at = plan.ramp_top + vec(-8, 0, -2.9), absolute = true, paint = "#c9623f", attached = true })
end

local function add_yard(put, plan)
  local gate = plan.gate * vec(1, 0, 1)
  put.place("fence_west", { like = "fences", at = gate + vec(-7.5, 0, 2), count = 13, step = { -6, 0, 0 } })
  put.place("fence_east", { like = "fences", at = gate + vec(7.5, 0, 2), count = 12, step = { 6, 0, 0 } })
  put.place("gate_arm", { mesh = "raised_arm", at = gate + vec(-4.2 * plan.side, 0, 1) })
  put.place("weigh_house", { mesh = "guard_booth", at = gate + vec(6.6, 0, -3), yaw = -90, paint = "#d8d2c2" })
  put.place("workshop", { mesh = "shed", at = gate + vec(15, 0, -1.5), yaw = 180, paint = "#c9623f", attached = true })
  put.place("name_board", { mesh = "name_board", at = gate + vec(-8, 0, -6), yaw = 25 })
  put.place("warning", { mesh = "warning_sign", at = gate + vec(-5.4, 0, -20), yaw = 15, roll = 4 })
  put.place("poles", { mesh = "utility_pole", at = gate + vec(-10, 0, 6), count = 6, step = { -24, 0, 3 }, yaw = 90, attached = true })
end

-- Heaps of things to hide behind. Each is strewn on free ground near its spot.
local function add_clutter(put, plan)
  local pit, old = plan.pit, plan.old_pit
  local spots = {
    blocks = { plan.crusher + vec(16, 0, -6), plan.crusher + vec(-9, 0, 9), vec(old.east - 6, 0, old.south - 7), plan.gate + vec(9, 0, -15) },
    tyres = { plan.crusher + vec(10, 0, 5), vec(pit.east - 5, 0, plan.adit - 7), plan.gate + vec(-9, 0, -12) },
    drums = { plan.crusher + vec(-7, 0, -5), plan.ramp_top + vec(-2, 0, -4), vec(old.west + 4, 0, plan.adit - 6), plan.gate + vec(11, 0, -5) },
    rocks = { vec(pit.west + 5, 0, pit.north + 27), vec(pit.west + 5, 0, pit.north + 18), vec(pit.east - 4, 0, pit.south - 4), vec(old.east - 9, 0, old.north + 5) },
  }
  for kind, list in pairs(spots) do
    for i, spot in ipairs(list) do put.place(kind .. i, { like = kind, at = spot * vec(1, 0, 1) }) end
  end
end

return function(level, put, plan, random)
  add_plant(level, put, plan)
  add_tunnel(put, plan)
  add_machines(put, plan, random)
  add_brine_works(put, plan)
  add_yard(put, plan)
  add_clutter(put, plan)
end
