#include "baker/library/plants/wood.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/geometry/lod.hpp"
#include "baker/kit/geometry/sweeps.hpp"
#include "common/math/exact.hpp"

namespace salt::library::plants {
namespace {

using namespace geometry;
using Branch = std::vector<Joint>;

/// Leonardo's rule: a limb's cross-section is the sum of its branches'.
constexpr float kPipeExponent = 0.5F;
constexpr float kBarkTile = 0.6F;        // metres
constexpr float kThinnestSolid = 0.05F;  // metres of radius
constexpr float kTaper = 0.06F;          // metres of radius along one collider
constexpr float kFlareHeight = 3;        // in radii
constexpr float kFlare = 1.65F;          // how much wider it is under the ground
constexpr int kMostSides = 12;

/// Without the joints that lie within `error` of the rest (Douglas and Peucker).
Branch simplified(const Branch& branch, float error) {
    Branch kept = {branch.front()};
    std::vector<std::size_t> ends = {branch.size() - 1};
    for (std::size_t first = 0; !ends.empty();) {
        const Joint& from = branch[first];
        const Joint& to = branch[ends.back()];
        std::size_t worst = first;
        float most = error;
        for (std::size_t index = first + 1; index < ends.back(); ++index) {
            const Joint& joint = branch[index];
            const float share =
                (joint.travelled - from.travelled) / (to.travelled - from.travelled);
            const float off =
                glm::distance(joint.position, glm::mix(from.position, to.position, share)) +
                2 * std::abs(joint.radius - glm::mix(from.radius, to.radius, share));
            worst = off > most ? index : worst;
            most = std::max(most, off);
        }
        if (worst != first) {
            ends.push_back(worst);
            continue;
        }
        kept.push_back(to);
        first = ends.back();
        ends.pop_back();
    }
    return kept;
}

void addTube(Mesh& mesh, const Branch& branch, float error) {
    const float girth = kTau * branch.front().radius;
    const int sides = std::clamp(
        static_cast<int>(2.2F * std::sqrt(branch.front().radius / error) + 1), 3, kMostSides);
    // Whole tiles round what is thick enough to show a seam.
    const float around = girth < kBarkTile / 2 ? girth : std::round(girth / kBarkTile) * kBarkTile;
    vec3 side(0.8F, 0, 0.6F);
    for (std::size_t index = 0; index < branch.size(); ++index) {
        const Joint& joint = branch[index];
        const vec3 axis = unitOr(branch[std::min(index + 1, branch.size() - 1)].position -
                                     branch[std::max<std::size_t>(index, 1) - 1].position,
                                 joint.direction);
        side = unitOr(side - axis * glm::dot(side, axis), {0, 1, 0});
        const float foot = std::max(0.0F, 1 - joint.position.y / (kFlareHeight * joint.radius));
        for (int corner = 0; corner <= sides; ++corner) {
            const float share = static_cast<float>(corner) / static_cast<float>(sides);
            const float angle =
                kTau * static_cast<float>(corner % sides) / static_cast<float>(sides);
            const vec3 out = side * exact::cos(angle) + glm::cross(axis, side) * exact::sin(angle);
            // Ribs wind up the trunk, and spread into roots at its foot.
            const float rib = 0.6F * exact::sin(3 * angle + 1.3F * joint.travelled) +
                              0.4F * exact::sin(5 * angle - 2.1F * joint.travelled);
            const float swell = sides < 6 ? 1.1F : 1 + rib * (0.07F + 0.2F * std::min(foot, 1.0F));
            mesh.addVertex({joint.position + out * (joint.radius * swell),
                            out,
                            {share * around, -joint.travelled},
                            vec3(0.92F + 0.08F * rib - 0.25F * std::min(foot, 1.0F))});
        }
    }
    mesh.joinGrid(sides + 1, static_cast<int>(branch.size()));
}

Mesh tubesWithin(const std::vector<Branch>& branches, float error, bool isBare) {
    // Twigs go first, and the main limbs only when they are far thinner than a pixel.
    const float limb = (isBare ? 0.17F : 0.3F) * branches.front().front().radius / kFlare;
    const float thinnest = std::clamp(limb, 0.08F * error, (isBare ? 0.16F : 0.35F) * error);
    Mesh mesh;
    for (Branch branch : branches) {
        // A trunk that shows at all keeps its top, or the highest leaves would float.
        const bool isTrunk = branch.front().parent < 0 && branch.front().radius > 4 * thinnest;
        const auto isTooThin = [&](const Joint& joint) {
            return joint.radius < thinnest && !isTrunk;
        };
        const auto end = std::ranges::find_if(branch, isTooThin);
        if (end - branch.begin() >= 2) {
            branch.erase(end == branch.end() ? end : end + 1, branch.end());
            // They stand for the twigs that are left out, too.
            for (Joint& joint : branch) {
                joint.radius = std::max(joint.radius, 0.12F * error);
            }
            branch.back().radius *= 0.3F;
            addTube(mesh, simplified(branch, error + 0.004F), error);
        }
    }
    return mesh;
}

}  // namespace

int Wood::grow(int from, vec3 to, const Growth& growth, Random& random) {
    const Joint start = joints_[from];
    const float length = glm::distance(start.position, to);
    const vec3 straight = unitOr(to - start.position, start.direction);
    // A Bezier curve, which leaves along its parent.
    const vec3 second =
        start.position +
        unitOr(straight + 0.7F * growth.haste * start.direction, straight) * (length / 3);
    const vec3 third = to - unitOr(straight + vec3(0, growth.rise, 0), straight) * (length / 3);
    const int steps = std::max(2, static_cast<int>(std::round(length / growth.step)));
    vec3 stray(0);
    for (int step = 1; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const float u = 1 - t;
        const vec3 kink = random.direction();
        stray = 0.8F * stray + (kink - straight * glm::dot(kink, straight)) *
                                   (0.6F * growth.gnarl * length / static_cast<float>(steps));
        const vec3 position = start.position * (u * u * u) + second * (3 * u * u * t) +
                              third * (3 * u * t * t) + to * (t * t * t) + stray;
        const Joint parent = joints_[from];
        joints_.push_back({position, from, unitOr(position - parent.position, straight),
                           parent.travelled + glm::distance(position, parent.position) + 1e-4F});
        from = static_cast<int>(joints_.size()) - 1;
    }
    return from;
}

int Wood::reach(vec3 to, const Growth& growth, Random& random) {
    const auto costOf = [&](const Joint& joint) {
        const float length = glm::distance(joint.position, to);
        const float turn = length - glm::dot(joint.direction, to - joint.position);
        return length + 0.3F * turn + growth.haste * joint.travelled +
               1000 * std::max(growth.lowestFork - joint.travelled, 0.0F);
    };
    const auto best = std::ranges::min_element(joints_, {}, costOf);
    return grow(static_cast<int>(best - joints_.begin()), to, growth, random);
}

void Wood::thicken(float rootRadius, float tipRadius) {
    std::vector<float> carried(joints_.size(), 0);
    for (std::size_t index = joints_.size(); index-- > 1;) {
        Joint& parent = joints_[joints_[index].parent];
        carried[index] += joints_[index].travelled - parent.travelled;
        carried[joints_[index].parent] += carried[index];
        if (parent.heir < 0 || carried[index] > carried[parent.heir]) {
            parent.heir = static_cast<int>(index);
        }
    }
    for (std::size_t index = 0; index < joints_.size(); ++index) {
        Joint& joint = joints_[index];
        const float foot =
            std::clamp(1 - joint.position.y / (kFlareHeight * rootRadius), 0.0F, 1.2F);
        joint.radius = std::max(rootRadius * exact::pow(carried[index] / carried[0], kPipeExponent),
                                tipRadius) *
                       (1 + 0.45F * foot * foot);
    }
}

std::vector<Branch> Wood::branches() const {
    std::vector<Branch> branches;
    for (std::size_t index = 1; index < joints_.size(); ++index) {
        const Joint& parent = joints_[joints_[index].parent];
        const bool goesOn = parent.heir == static_cast<int>(index);
        if (goesOn && parent.parent >= 0) {
            continue;
        }
        Branch& branch = branches.emplace_back(1, parent);
        if (!goesOn) {
            branch.front().radius = std::min(1.25F * joints_[index].radius, 0.85F * parent.radius);
        }
        for (int at = static_cast<int>(index); at >= 0; at = joints_[at].heir) {
            branch.push_back(joints_[at]);
        }
    }
    return branches;
}

void Wood::addTo(const PartList& parts, bool isBare) const {
    const std::vector<Branch> all = branches();
    Part& part = parts.add(tubesWithin(all, kLodErrors.front() * 0.8F, isBare));
    for (const float error : kAllLodErrors) {
        part.coarse(error, tubesWithin(all, error, isBare));
    }
}

void Wood::addColliders(const PartList& parts) const {
    for (Branch branch : branches()) {
        branch.erase(std::ranges::find_if(
                         branch, [](const Joint& joint) { return joint.radius < kThinnestSolid; }),
                     branch.end());
        std::erase_if(branch, [](const Joint& joint) { return joint.position.y < 0; });
        if (branch.size() < 2 ||
            branch.back().travelled - branch.front().travelled < 3 * branch.front().radius) {
            continue;
        }
        const Branch kept = simplified(branch, 0.03F + branch.front().radius / 6);
        for (std::size_t index = 1; index < kept.size(); ++index) {
            const Joint& from = kept[index - 1];
            const Joint& to = kept[index];
            // A box does not taper, so what does takes several.
            const float boxes = std::ceil((std::abs(from.radius - to.radius) + 1e-3F) / kTaper);
            const float length = glm::distance(from.position, to.position);
            const PartList limb = parts.within(frameBetween(from.position, to.position));
            for (int box = 0; box < static_cast<int>(boxes); ++box) {
                const float share = (static_cast<float>(box) + 0.5F) / boxes;
                const float width = 1.85F * glm::mix(from.radius, to.radius, share);
                limb.collider({0, 0, (share - 0.5F) * length}, {width, width, length / boxes},
                              SurfaceType::Wood);
            }
        }
    }
}

}  // namespace salt::library::plants
