-- What is heard in the quarry, and what the player sets off.
return function(put, plan)
  local west, east, z = plan.pit.east - 1.3, plan.old_pit.west + 1.3, plan.adit
  local tunnel = { at = { (west + east) / 2, -0.5, z }, size = { east - west, 5, 5.5 }, absolute = true }

  put.zone("open", { sounds = { "wind_dry" } })
  put.zone("scrub", { at = plan.gate + vec(0, -3, -4), absolute = true, size = { 130, 20, 34 }, sounds = { "wind_dry", "insects" } })
  put.zone("tunnel", { at = tunnel.at, size = tunnel.size, absolute = true, sounds = { "drips" }, reverb = 0.85 })

  put.sound("crusher", { sound = "metal_groan", at = plan.crusher + vec(0, 9, 0), every = { 7, 18 }, range = 70 })
  put.sound("pump", { sound = "metal_groan", at = plan.lagoon + vec(-9.5, 10, -8), every = { 4, 9 }, gain = -6, range = 40 })
  put.sound("face", { sound = "pebbles", at = { -18, 0, plan.pit.north }, size = { 50, 6, 4 }, every = { 9, 22 }, range = 45 })
  put.sound("crows", { sound = "crow", every = { 14, 40 }, distance = { 30, 70 }, heard = "outdoors" })

  put.trigger("tunnel_gate", {
    at = { west + 0.4, 0, z }, absolute = true, radius = 2.6, when = "use", once = true, prompt = "Open the gate",
    move = "tunnel_gate", sound = "door_swing", line = "DRIVER: That tunnel comes out in the old pit. The pump relay is there.",
  })
  put.trigger("brine", {
    at = { east + 3, 0, z }, absolute = true, radius = 3, once = true,
    line = "DRIVER: The brine's only knee deep, but you won't run in it.",
  })
end
