-- Views for the title and for pictures. Their heights count from the pit's floor.
return function(put, plan)
  local pit, old, crusher = plan.pit, plan.old_pit, plan.crusher
  local function camera(name, at, look_at, field_of_view, travel)
    put.camera(name, { at = at, look_at = look_at, field_of_view = field_of_view, travel = travel, absolute = true })
  end
  camera("title", vec(-9, 12.5, pit.south + 6), crusher + vec(-5, 7.5, 0), 62, vec(-3, 0.3, -1))
  camera("floor", plan.sump + vec(7, 1.6, 6), crusher + vec(-6, 8, 0), 62, vec(0, 0, -2))
  camera("machines", vec(pit.west + 11, 1.6, pit.north + 26), vec(pit.west + 19, 5, pit.north + 13), 62)
  camera("portal", vec(pit.east - 17, 1.6, plan.adit + 3), vec(pit.east, 4, plan.adit), 56)
  camera("tunnel", vec(pit.east + 8, 1.6, plan.adit + 1), vec(old.west, 2, plan.adit), 64)
  camera("brine", plan.lagoon + vec(3, 1.5, 10), plan.lagoon + vec(-9, 4, -5), 60)
  camera("bench", plan.ramp_top + vec(4, 1.7, 2), plan.heap, 60)
  camera("overview", vec(-20, 52, 96), vec(4, 0, -10), 50, vec(6, 0, 0))
end
