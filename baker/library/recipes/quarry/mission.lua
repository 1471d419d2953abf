-- Where the relays, the supplies and the machines are. mission.toml has the waves and the words.
local DECK = 3.6 -- of the crusher

local function flat(point) return point * vec(1, 0, 1) end

-- The cabinet stands just beyond the spot from which it is cut, which lies toward `yaw`.
local function add_relay(put, name, spot, yaw)
  local behind = vec(math.sin(math.rad(yaw)), 0, math.cos(math.rad(yaw))) * -1.2
  put.marker(name, { kind = "relay", at = spot, yaw = yaw })
  put.place(name, { mesh = "relay_cabinet", at = spot + behind, yaw = yaw, marker = name, attached = true })
end

return function(level, put, plan, random)
  local pit, old, crusher, top, gate = plan.pit, plan.old_pit, plan.crusher, flat(plan.ramp_top), flat(plan.gate)
  level:set("level.spawn", { at = { plan.side * (gate.x - 7), 0, gate.z - 16 }, yaw = plan.side * 28 })
  put.marker("gate", { kind = "exit", at = gate + vec(0, 0, -1), radius = 3 })

  add_relay(put, "relay_crusher", crusher + vec(2.4 * plan.side, DECK, -1.6), 0)
  add_relay(put, "relay_bench", top + vec(-8, 0, -2), 0)
  local shore = random:pick { { vec(old.east - 4.5, 0, old.south - 13), -90 }, { plan.lagoon + vec(-6, 0, -8.5), 0 } }
  add_relay(put, "relay_pump", shore[1], shore[2])

  local supplies = {
    gate = gate + vec(4, 0, -9), road = vec(pit.west + 15, 0, pit.south - 17), crusher = crusher + vec(-1, 0, 1),
    portal = vec(pit.east - 5, 0, plan.adit - 3), bench = top + vec(-5, 0, -3), brine = vec(old.west + 6, 0, plan.adit - 3),
    shore = shore[1] + vec(1, 0, 2.5),
  }
  for name, spot in pairs(supplies) do
    put.marker("ammo_" .. name, { kind = "ammo", at = spot })
    put.place("ammo_" .. name, { mesh = "open_ammo", at = spot, yaw_jitter = 40, lean = 1, solid = false, attached = true })
  end

  local entrances = {
    road = vec(-17, 0, pit.south + 8), face = vec(pit.west + 14, 0, pit.north + 21), ramp = top + vec(4, 0, 1),
    corner = vec(pit.east - 5, 0, pit.north + 12), heap = vec(plan.heap.x - 9, 0, pit.south - 5), yard = gate + vec(6, 0, -12),
    pans = vec(old.west + 5, 0, old.south - 5), lagoon = vec(old.east - 5, 0, old.north + 10), pump = vec(old.west + 5, 0, old.north + 11),
  }
  for name, spot in pairs(entrances) do put.marker("enemy_" .. name, { kind = "enemy", at = spot }) end

  local patrols = {
    road = { "hound", entrances.road, supplies.road },
    floor = { "hound", crusher + vec(9, 0, 4), entrances.corner },
    face = { "hound", entrances.face, crusher + vec(-8, 0, 3) },
    bench = { "hound", entrances.ramp, top + vec(18, 0, 5.5) },
    brine = { "hound", entrances.pans, entrances.pump },
    plant_air = { "gull", crusher + vec(-10, 0, 12), crusher + vec(14, 0, -10) },
    brine_air = { "gull", plan.pan, plan.lagoon },
  }
  for name, patrol in pairs(patrols) do
    put["mission.patrol"](name, { species = patrol[1], route = { patrol[2], patrol[3] } })
  end
end
