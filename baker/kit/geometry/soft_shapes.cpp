#include "baker/kit/geometry/soft_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/geometry/solids.hpp"
#include "common/math/exact.hpp"

namespace salt::inline kit::geometry {
namespace {

constexpr float kTarpCorner = 0.05F;  // metres
constexpr float kHemHeight = 0.2F;
constexpr float kTentSlope = 1.1F;

/// Sharp crests with round valleys between, 0 to 1.
float ridges(vec3 point, std::uint32_t seed) {
    const float crest = std::max(1 - 1.6F * std::abs(noise(point, seed)), 0.0F);
    return crest * crest;
}

}  // namespace

Mesh softened(Mesh mesh, const Deformation& deformation) {
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position = deformation(vertex.position);
    }
    return weldedNormals(std::move(mesh));
}

Mesh sandbag(vec3 size, float load, float droop, std::uint32_t seed) {
    const vec3 half = size / 2.0F;
    return softened(roundedBox(size, 0.42F * size.y, 1, {5, 1, 3}), [&](vec3 point) {
        const vec3 unit = point / half;
        const float end = unit.x * unit.x;
        const float pinch = 1 - 0.72F * end * end * end;
        const float belly = 1.12F - 0.3F * unit.z * unit.z;
        const float lumps = noise(point * 9.0F, seed);
        const float pucker = end * noise({unit.x, 0, point.z * 24}, seed + 1);
        const float squash = 1 - 0.15F * load;
        const float y = point.y * pinch * belly * squash * (1 + 0.2F * lumps);
        return vec3(point.x * (1 + 0.07F * unit.z * unit.z),
                    half.y * squash + y + 0.012F * pucker - droop * end,
                    point.z * (1 + 0.12F * load + 0.1F * lumps) * (1 - 0.1F * end));
    });
}

Deformation crushing(vec3 size, float amount, std::uint32_t seed) {
    Random random(seed);
    const float acrossX = random.chance(0.5F) ? 0.4F : -0.4F;
    const float acrossZ = random.chance(0.5F) ? 0.4F : -0.4F;
    const vec2 struck(acrossX * size.x, acrossZ * size.z);
    return [=](vec3 point) {
        const vec2 plan(point.x, point.z);
        const float up = point.y / size.y;
        const float near = std::max(1 - glm::distance(plan, struck) / (0.9F * size.x), 0.0F);
        const float crumple = noise(point * 11.0F, seed);
        const float buckle = 4 * up * (1 - up) * (0.04F + near * (0.2F + 0.25F * crumple));
        const vec2 spread = plan * (1 + amount * buckle);
        return vec3(spread.x, point.y * (1 - amount * near * (0.5F + 0.15F * crumple)), spread.y);
    };
}

Tarp::Tarp(vec3 size, std::vector<Bounds> crates, std::vector<float> lashings, std::uint32_t seed)
    : size_(size), crates_(std::move(crates)), lashings_(std::move(lashings)), seed_(seed) {}

float Tarp::heightAt(vec2 place) const {
    constexpr float kClearance = 0.035F;
    constexpr float kMargin = 0.08F;  // over a cell, so that no triangle cuts a crate's edge
    float height = 0.4F * size_.y;
    for (const Bounds& crate : crates_) {
        const vec2 nearest =
            glm::clamp(place, vec2(crate.min.x, crate.min.z), vec2(crate.max.x, crate.max.z));
        const float away = std::max(glm::distance(place, nearest) - kMargin, 0.0F);
        // Steep at the edge, then flatter, as cloth hangs.
        height = std::max(height, crate.max.y + kClearance - kTentSlope * away / (1 + 0.9F * away));
    }
    return height;
}

float Tarp::freedomAt(float x) const {
    float freedom = 1;
    for (const float lashing : lashings_) {
        freedom = std::min(freedom, glm::smoothstep(0.05F, 0.28F, std::abs(x - lashing)));
    }
    return freedom;
}

vec3 Tarp::drape(vec3 point) const {
    const vec2 plan(point.x, point.z);
    const vec2 core = vec2(size_.x, size_.z) / 2.0F - kTarpCorner;
    const vec2 outward = (plan - glm::clamp(plan, -core, core)) / kTarpCorner;
    const float up = point.y / size_.y;
    const float freedom = freedomAt(point.x);
    // Folds hang from the top edge, wander a little, and open toward the hem.
    const float wander = 0.35F * noise(point * 1.3F, seed_);
    const float fold =
        ridges({point.x * 3.4F + wander, up * 0.5F, point.z * 3.4F + wander}, seed_ + 1);
    const float strain = ridges({point.x * 2 + up * 3, up * 3, point.z * 2 - up * 3}, seed_ + 2);
    const float billow =
        freedom * ((1 - up) * (0.01F + 0.15F * fold) + 0.04F * strain * (1 - up * up));
    const float wrinkle = ridges({point.x * 2.2F + 3 * wander, 7, point.z * 4.5F}, seed_ + 3);
    const float top = heightAt(plan) + 0.04F * freedom * wrinkle;
    const float hem =
        kHemHeight + freedom * (0.07F * noise({plan * 1.7F, 3}, seed_) + 0.04F * fold);
    const vec2 place = plan + outward * billow;
    return {place.x, glm::mix(hem, top, up), place.y};
}

Mesh Tarp::mesh(float cell) const {
    const ivec3 cells = glm::clamp(ivec3(size_ / (cell * vec3(1, 1.6F, 1))), 1, 64);
    const vec3 sunk = size_ + vec3(0, 2 * kTarpCorner, 0);
    const Mesh whole = moved(roundedBox(sunk, kTarpCorner, 1, cells), {0, size_.y - sunk.y / 2, 0});
    return softened(clippedAt(whole, {0, -1, 0}, 0), [&](vec3 point) { return drape(point); });
}

std::vector<vec3> Tarp::pathOver(float x) const {
    const vec2 bend(size_.z / 2 - kTarpCorner, size_.y - kTarpCorner);
    std::vector<vec2> half = {{size_.z / 2, 0}, {size_.z / 2, bend.y / 2}};
    for (const float angle : {0.0F, kPi / 4}) {
        half.push_back(bend + kTarpCorner * vec2(exact::cos(angle), exact::sin(angle)));
    }
    std::vector<vec3> path;
    for (const vec2 point : half) {
        path.push_back(drape({x, point.y, point.x}));
    }
    for (const float z : spreadEvenly(2 + static_cast<int>(size_.z / 0.07F), 2 * bend.x)) {
        path.push_back(drape({x, size_.y, -z}));
    }
    for (std::size_t index = half.size(); index-- > 0;) {
        path.push_back(drape({x, half[index].y, -half[index].x}));
    }
    return path;
}

}  // namespace salt::inline kit::geometry
