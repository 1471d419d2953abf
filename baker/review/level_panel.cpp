#include "baker/review/level_panel.hpp"

#include <algorithm>

#include "baker/base/parallel.hpp"
#include "baker/kinds/level/walkable.hpp"
#include "baker/kit/geometry/contact.hpp"
#include "baker/review/collider_view.hpp"
#include "baker/review/sheet.hpp"
#include "common/cache/collision/collision.hpp"
#include "common/cache/collision/legend.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/triggers.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/image/colour.hpp"

namespace salt::review {
namespace {

constexpr vec3 kVoid(0.13F, 0.14F, 0.16F);
constexpr Swatch kSpawn{"spawn", {1, 1, 1}};
constexpr Swatch kMarker{"marker", {1, 0.55F, 0.05F}};
constexpr Swatch kTrigger{"trigger", {1, 0.2F, 0.9F}};
constexpr vec3 kToLight(-0.35F, 0.85F, 0.39F);
constexpr std::int32_t kBuried = -2;  // for Spot::region
constexpr float kVeilOpacity = 0.4F;
/// Metres: feet rest on the highest point under the body, so on stairs they are over the tread.
constexpr float kFeetAbove = 0.65F;

/// A parallel view that just holds a box.
struct Projection {
    Projection(const Bounds& box, float yaw, float pitch, ivec2 pixels)
        : axes(orientation(yaw, -pitch)), size(pixels) {
        const Bounds seen = transformBounds(mat4(glm::transpose(axes)), box);
        const vec2 fit = vec2(seen.size()) / vec2(pixels);
        pixel = 1.02F * std::max(fit.x, fit.y);
        middle = axes * vec3(vec2(seen.centre()), seen.max.z);
        depth = seen.size().z;
    }

    vec3 originOf(vec2 at) const {
        const vec2 offset = (at - vec2(size) / 2.0F) * pixel;
        return middle + axes[0] * offset.x - axes[1] * offset.y;
    }
    vec2 placeOf(vec3 point) const {
        return vec2((point - middle) * axes) * vec2(1, -1) / pixel + vec2(size) / 2.0F;
    }

    mat3 axes;
    ivec2 size;
    float pixel = 1;  ///< metres
    vec3 middle{0};
    float depth = 0;
};

struct Sample {
    vec3 colour = kVoid;
    std::optional<RayHit> hit;
};

/// What would hide the rest although it is not seen, or is seen through.
bool isVeil(const Collider& collider) {
    return letsShotsPass(collider) || collider.owner.starts_with("barrier");
}

std::vector<Collider> chosen(std::vector<Collider> colliders, bool veils) {
    std::erase_if(colliders, [&](const Collider& each) { return isVeil(each) != veils; });
    return colliders;
}

class Survey {
  public:
    Survey(const Level& level, Navigation reachable, Triggers triggers)
        : level_(level),
          triggers_(std::move(triggers)),
          solids_(chosen(level.colliders, false)),
          veils_(chosen(level.colliders, true)),
          reachable_(std::move(reachable)),
          standable_(kinds::level::findSpots(level)) {
        // Closed triangles are hollow to a body, but nobody would call that ground.
        for (Spot& spot : standable_.spots) {
            const vec3 waist = spot.position + vec3(0, kWalkerHeight / 2, 0);
            solids_.forEachIn({waist, waist}, [&](const Collider& collider) {
                if (spot.region < 0 && geometry::encloses(collider, waist)) {
                    spot.region = kBuried;
                }
            });
        }
    }

    float area(bool reached) const {
        const auto all =
            static_cast<float>(std::ssize(standable_.spots) -
                               std::ranges::count(standable_.spots, kBuried, &Spot::region));
        const auto own = static_cast<float>(reachable_.spots.size());
        return (reached ? own : std::max(all - own, 0.0F)) * standable_.cellSize *
               standable_.cellSize;
    }

    /// In a plan, ground under a roof shows as stripes.
    Image<Rgba8> draw(const Projection& view, bool isPlan) const {
        Image<Sample> samples(view.size.x, view.size.y);
        parallelFor(view.size.y, [&](std::size_t row) {
            const int y = static_cast<int>(row);
            for (int x = 0; x < view.size.x; ++x) {
                samples.at(x, y) = sample(view, vec2(x, y) + 0.5F, isPlan && (x + y) % 6 < 2);
            }
        });
        Image<Rgba8> picture(view.size.x, view.size.y);
        for (int y = 0; y < view.size.y; ++y) {
            for (int x = 0; x < view.size.x; ++x) {
                const Sample& here = samples.at(x, y);
                const bool isEdge = parts(here, samples.at(std::max(x - 1, 0), y), view.pixel) ||
                                    parts(here, samples.at(x, std::max(y - 1, 0)), view.pixel);
                picture.at(x, y) = encoded(here.colour * (isEdge ? 0.55F : 1));
            }
        }
        for (const Trigger& trigger : triggers_.triggers) {
            outline(picture, view, trigger.region);
        }
        for (const Marker& marker : level_.markers) {
            dot(picture, view.placeOf(marker.position), kMarker.colour);
        }
        dot(picture, view.placeOf(level_.spawn.position), kSpawn.colour);
        return picture;
    }

  private:
    static Rgba8 encoded(vec3 colour) {
        return {toByte(colour.r), toByte(colour.g), toByte(colour.b), 255};
    }

    static void dot(Image<Rgba8>& picture, vec2 centre, vec3 colour) {
        const int radius = 2 + picture.height / 256;
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                const float out = glm::length(vec2(x, y)) - static_cast<float>(radius);
                if (out < 0.5F) {
                    paste(picture, Image<Rgba8>(1, 1, encoded(out < -0.7F ? colour : vec3(0))),
                          ivec2(centre) + ivec2(x, y));
                }
            }
        }
    }

    /// At the height of its middle if it is round, and else of its floor.
    static void outline(Image<Rgba8>& picture, const Projection& view, const Region& region) {
        const Image<Rgba8> pen(1, 1, encoded(kTrigger.colour));
        const float height = region.round ? 0 : -1;
        for (int step = -picture.width; step <= picture.width; ++step) {
            const float along = static_cast<float>(step) / static_cast<float>(picture.width);
            for (const vec2 at :
                 {vec2(along, -1), vec2(along, 1), vec2(-1, along), vec2(1, along)}) {
                paste(picture, pen, ivec2(view.placeOf(region.pointAt({at.x, height, at.y}))));
            }
        }
    }

    /// Whether an outline runs between two neighbours.
    static bool parts(const Sample& a, const Sample& b, float pixel) {
        return a.hit && b.hit &&
               std::abs(glm::dot(a.hit->position - b.hit->position, a.hit->normal)) >
                   0.05F + pixel / 2;
    }

    static bool hasSpot(const Navigation& grid, vec3 point, float below) {
        const ivec2 column = grid.columnAt(point);
        if (glm::clamp(column, ivec2(0), glm::max(grid.size - 1, 0)) != column ||
            grid.spots.empty()) {
            return false;
        }
        const int at = column.x + column.y * grid.size.x;
        return std::any_of(grid.spots.begin() + grid.starts[at],
                           grid.spots.begin() + grid.starts[at + 1], [&](const Spot& spot) {
                               return spot.region != kBuried && spot.position.y > point.y - below &&
                                      spot.position.y < point.y + kFeetAbove;
                           });
    }

    std::optional<vec3> groundAt(vec3 point, float below) const {
        return hasSpot(reachable_, point, below)   ? std::optional(kReachable.colour)
               : hasSpot(standable_, point, below) ? std::optional(kUnreachable.colour)
                                                   : std::nullopt;
    }

    vec3 shade(const RayHit& hit) const {
        const vec3 colour =
            (hit.normal.y > 0.5F ? groundAt(hit.position, kWalkerStep) : std::nullopt)
                .value_or(glm::mix(colourOf(*hit.collider), vec3(0.6F), 0.35F));
        const float height = (hit.position.y - level_.extent.min.y) / level_.extent.size().y;
        return colour * (0.5F + 0.35F * std::max(glm::dot(hit.normal, kToLight), 0.0F) +
                         0.25F * glm::clamp(height, 0.0F, 1.0F));
    }

    Sample sample(const Projection& view, vec2 at, bool looksUnder) const {
        // Only what lies within the extent, so that scenery hides nothing.
        const vec3 way = -view.axes[2];
        const vec3 origin = view.originOf(at);
        const vec3 pace = 1.0F / glm::mix(way, vec3(1e-9F), glm::equal(way, vec3(0)));
        const vec3 low = (level_.extent.min - origin) * pace;
        const vec3 high = (level_.extent.max - origin) * pace;
        const vec3 in = glm::min(low, high);
        const vec3 out = glm::max(low, high);
        const float enters = std::max({in.x, in.y, in.z});
        const float reach = std::min({out.x, out.y, out.z}) - enters;
        if (reach <= 0) {
            return {};
        }
        const vec3 start = origin + way * enters;
        Sample seen{.hit = solids_.cast(start, way, reach, Ray::Body)};
        if (seen.hit) {
            seen.colour = shade(*seen.hit);
            const vec3 under = seen.hit->position - vec3(0, kWalkerHeight, 0);
            if (const auto floor = looksUnder ? groundAt(under, view.depth) : std::nullopt) {
                seen.colour = *floor * 0.6F;
            }
        }
        if (const auto veil =
                veils_.cast(start, way, seen.hit ? seen.hit->distance : reach, Ray::Body)) {
            seen.colour = glm::mix(seen.colour, shade(*veil), kVeilOpacity);
        }
        return seen;
    }

    const Level& level_;
    Triggers triggers_;
    Collision solids_;
    Collision veils_;
    Navigation reachable_;
    Navigation standable_;
};

}  // namespace

Panel drawLevelPanel(const AssetView& asset, int cell) {
    Level level = readLevel(parseJson(asText(asset.read(kLevelPath)), kLevelPath));
    const bool hasTriangles =
        std::ranges::count(asset.entry.files, kLevelTrianglesPath, &FileEntry::path) > 0;
    unpackTriangles(hasTriangles ? asset.read(kLevelTrianglesPath) : Blob(), kLevelTrianglesPath,
                    level.colliders);
    Navigation grid = readNavigation(asset.read(kNavigationPath), kNavigationPath);
    const bool isWired = std::ranges::count(asset.entry.files, kTriggersPath, &FileEntry::path) > 0;
    Triggers triggers =
        isWired ? readTriggers(parseJson(asText(asset.read(kTriggersPath)), kTriggersPath), level,
                               grid.spots.size())
                : Triggers{};
    const Survey survey(level, std::move(grid), std::move(triggers));

    // An extent is often far taller than what stands in it.
    Bounds frame;
    for (const Collider& collider : level.colliders) {
        frame.add(collider.box);
    }
    frame = frame.empty() ? level.extent
                          : Bounds{{level.extent.min.x, std::max(frame.min.y, level.extent.min.y),
                                    level.extent.min.z},
                                   {level.extent.max.x, std::min(frame.max.y, level.extent.max.y),
                                    level.extent.max.z}};
    Panel panel{.picture = Image<Rgba8>(cell * 5 / 2, cell)};
    paste(panel.picture, survey.draw({level.extent, 0, kPi / 2, ivec2(cell)}, true), {0, 0});
    paste(panel.picture,
          survey.draw({frame, radians(32), radians(38), {cell * 3 / 2, cell}}, false), {cell, 0});
    std::vector<Swatch> swatches = {kReachable, kUnreachable};
    swatches.insert(swatches.end(), kColliderSwatches.begin(), kColliderSwatches.end());
    swatches.insert(swatches.end(), {kSpawn, kMarker});
    swatches.insert(swatches.end(), isWired ? 1 : 0, kTrigger);
    ivec2 corner(panel.picture.width - 90, 4);
    for (const Swatch& swatch : swatches) {
        paste(panel.picture, drawSwatch(swatch.name, swatch.colour, 86), corner);
        corner.y += 16;
    }
    panel.caption = fmt::format("{:.0f} m² reachable, {:.0f} m² not; {}", survey.area(true),
                                survey.area(false), describeColliders(level.colliders));
    return panel;
}

}  // namespace salt::review
