#pragma once

#include <vector>

#include "common/cache/level/level.hpp"

// The indoor volumes and roof holes that a building brings, in its model's extras.
namespace salt::inline kit::geometry {

std::vector<Room> roomsOf(const Value& extras);
void addRoom(Value& extras, const Room& room);
/// Upright, and turned as its own X axis is.
Room transformed(const Room& room, const mat4& transform);

/// Where a person would have a roof overhead and walls on most sides, such as in a hut or a tunnel
/// but not under an arch or a canopy.
std::vector<Bounds> findRooms(const std::vector<Collider>& colliders);

std::vector<Bounds> roofHolesOf(const Value& extras);
void addRoofHole(Value& extras, const Bounds& column);

}  // namespace salt::inline kit::geometry
