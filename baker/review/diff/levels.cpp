#include "baker/review/diff/comparison.hpp"

#include <algorithm>
#include <map>

#include "baker/kit/canvas/canvas.hpp"
#include "baker/pipeline/graph/causes.hpp"
#include "baker/review/collider_view.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/level.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::review::diff {
namespace {

constexpr int kPlanSide = 640;
constexpr std::size_t kMostNamed = 4;
constexpr vec3 kFloor(0.012F, 0.014F, 0.018F);
constexpr vec3 kKept(0.16F, 0.18F, 0.21F);
constexpr vec3 kAdded(0.05F, 0.6F, 0.9F);
constexpr vec3 kRemoved(0.9F, 0.07F, 0.05F);
constexpr vec3 kMoved(1, 0.7F, 0.08F);

/// The level from above, with -Z up the page.
class Plan {
  public:
    Plan(const Bounds& extent, const Level& level)
        : canvas_(ivec2(kPlanSide), 1.08F * std::max(extent.size().x, extent.size().z),
                  flat(extent.centre())) {
        canvas_.flood(canvas::solid(kFloor));
        for (const Placement& placement : level.placements) {
            draw(placement, kKept);
        }
    }

    void draw(const Placement& placement, vec3 colour, float opacity = 1) {
        const vec2 size = glm::max(flat(placement.bounds.size()), 3 * canvas_.pixelSize());
        const canvas::Path box = canvas::rectangle(flat(placement.bounds.centre()), size);
        if (std::max(size.x, size.y) < canvas_.size().x / 4) {
            canvas_.fill(box, canvas::solid(colour, 0.3F * opacity));
        }
        canvas_.fill(canvas::outline(box, 1.3F * canvas_.pixelSize()),
                     canvas::solid(colour, opacity));
    }

    void drawMove(const Placement& from, const Placement& to) {
        draw(from, kMoved, 0.3F);
        draw(to, kMoved);
        canvas_.fill(
            canvas::stroke({flat(from.position), flat(to.position)}, 2 * canvas_.pixelSize()),
            canvas::solid(kMoved));
    }

    Image<Rgba8> picture() const {
        Image<Rgba8> image(kPlanSide, kPlanSide);
        std::ranges::transform(canvas_.premultiplied().pixels, image.pixels.begin(),
                               [](vec4 pixel) { return displayed(pixel); });
        return image;
    }

  private:
    static vec2 flat(vec3 point) { return {point.x, point.z}; }

    canvas::Canvas canvas_;
};

/// A prop that changes its mesh counts as one removed and one added.
std::map<std::pair<std::string, std::string>, const Placement*> byName(const Level& level) {
    std::map<std::pair<std::string, std::string>, const Placement*> placements;
    for (const Placement& placement : level.placements) {
        placements[{placement.name, placement.mesh}] = &placement;
    }
    return placements;
}

/// By their owners, since no mesh's change would show them.
Value barriersOf(const Level& level) {
    constexpr std::string_view kPrefix = "barrier '";
    Value barriers = Value::table();
    for (const Collider& collider : level.colliders) {
        if (const std::string& owner = collider.owner; owner.starts_with(kPrefix)) {
            barriers.set(owner.substr(kPrefix.size(), owner.size() - kPrefix.size() - 1),
                         listColliders({&collider, 1}).items().front());
        }
    }
    return barriers;
}

void mention(std::vector<std::string>& parts, const char* what, std::vector<std::string> names) {
    const std::size_t count = names.size();
    if (count > 0) {
        names.resize(std::min(count, kMostNamed));
        parts.push_back(fmt::format("{} {} ({}{})", count, what, join(names, ", "),
                                    count > kMostNamed ? ", ..." : ""));
    }
}

}  // namespace

Comparison compareLevels(const Version& before, const Version& after, const Options& options) {
    Value oldDocument = parseJson(asText(before.contents), before.path);
    Value newDocument = parseJson(asText(after.contents), after.path);
    const Level a = readLevel(oldDocument);
    const Level b = readLevel(newDocument);
    Bounds extent = a.extent;
    extent.add(b.extent);
    Plan changes(extent, b);
    auto unmatched = byName(a);
    std::vector<std::string> added;
    std::vector<std::string> removed;
    std::vector<std::string> moved;
    float farthest = 0;
    for (const auto& [name, placement] : byName(b)) {
        const auto old = unmatched.extract(name);
        if (old.empty()) {
            added.push_back(placement->name);
            changes.draw(*placement, kAdded);
        } else if (const Placement& was = *old.mapped();
                   was.position != placement->position || was.yaw != placement->yaw) {
            const float swing = std::abs(std::remainder(was.yaw - placement->yaw, kTau)) *
                                glm::length(was.bounds.size()) / 2;
            farthest = std::max(farthest, glm::distance(was.position, placement->position) + swing);
            moved.push_back(placement->name);
            changes.drawMove(was, *placement);
        }
    }
    for (const auto& [name, placement] : unmatched) {
        removed.push_back(placement->name);
        changes.draw(*placement, kRemoved);
    }
    std::vector<std::string> parts;
    mention(parts, "added", added);
    mention(parts, "removed", removed);
    mention(parts, "moved", moved);
    if (const std::string was = describeColliders(a.colliders),
        now = describeColliders(b.colliders);
        was != now) {
        parts.push_back(fmt::format("colliders: {} -> {}", was, now));
    }
    oldDocument.set("barriers", barriersOf(a));
    newDocument.set("barriers", barriersOf(b));
    // These follow from the props and their meshes.
    for (const char* key : {"placements", "colliders", "labels", "occluders"}) {
        oldDocument.erase(key);
        newDocument.erase(key);
    }
    const std::vector<std::string> others = pipeline::differencesOf(oldDocument, newDocument);
    mention(parts, "other", others);
    const bool sameProps = added.empty() && removed.empty();
    Comparison result{
        .measures = Value::table({{"props_added", Value::listOf(added)},
                                  {"props_removed", Value::listOf(removed)},
                                  {"props_moved", Value::listOf(moved)},
                                  {"farthest_move", farthest},
                                  {"other", Value::listOf(others)}}),
        .summary = parts.empty() ? "no prop moved" : join(parts, "; "),
        .visibility = (sameProps ? 0 : 0.6) + farthest / 2 + (others.empty() ? 0 : 0.05),
        .isTolerated = options.tolerances.distance && farthest <= *options.tolerances.distance &&
                       sameProps && others.empty()};
    if (options.drawFigures && !(sameProps && moved.empty())) {
        result.figures.push_back({"plan", Plan(extent, a).picture(), Plan(extent, b).picture(),
                                  changes.picture(), "blue added, red removed, yellow moved"});
    }
    return result;
}

}  // namespace salt::review::diff
