#include "baker/review/diff/comparison.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include "baker/base/parallel.hpp"
#include "baker/import/glb.hpp"
#include "baker/kit/geometry/collider_fit.hpp"
#include "baker/pipeline/graph/causes.hpp"
#include "baker/review/any_map.hpp"
#include "baker/review/collider_view.hpp"
#include "baker/review/diff/surface_index.hpp"
#include "baker/review/model_view.hpp"
#include "common/cache/model/livery.hpp"
#include "common/cache/model/pose.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/text.hpp"

namespace salt::review::diff {
namespace {

std::string spoken(double metres) {
    return metres < 0.1 ? fmt::format("{:.2f} mm", 1000 * metres) : fmt::format("{:.2f} m", metres);
}

constexpr ivec2 kFigureSize(576, 432);
constexpr std::size_t kMostSampled = 200'000;  // triangles a side

/// Whatever the order of its triangles and vertices.
struct Shape {
    explicit Shape(const Version& version)
        : Shape(withLiveriesApplied(importer::readAnyGlb(version.contents, version.path))) {}

    explicit Shape(Model read) : model(std::move(read)) {
        const Model posed = frozen(model, poseOf(model));
        const std::vector<mat4> pose = restPose(posed);
        for (std::size_t node = 0; node < pose.size(); ++node) {
            for (const Primitive& primitive : posed.nodes[node].primitives) {
                add(primitive, pose[node]);
            }
        }
        std::ranges::sort(triangles, isBefore);
        for (const Material& material : model.materials) {
            Value& described = materials.set(material.name, toValue(material));
            // It is then the mean of its texture, which is compared by thresholds of its own.
            if (!material.maps.empty()) {
                described.erase("colour");
            }
        }
    }

    static bool isBefore(const Triangle& a, const Triangle& b) {
        return std::memcmp(&a, &b, sizeof a) < 0;
    }

    void add(const Primitive& primitive, const mat4& pose) {
        vertexCount += primitive.vertices.size();
        for (std::size_t first = 0; first < primitive.indices.size(); first += 3) {
            Triangle triangle;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vertex& vertex = primitive.vertices[primitive.indices[first + corner]];
                triangle.at(corner) = transformPoint(pose, vertex.position) + 0.0F;  // -0 becomes 0
                bounds.add(triangle.at(corner));
                const std::array colours = {vertex.colour, vertex.paint};
                colouring += checksum({colours[0].data(), sizeof colours});
            }
            std::ranges::rotate(triangle, std::ranges::min_element(triangle, {}, [](vec3 at) {
                                    return std::tuple(at.x, at.y, at.z);
                                }));
            triangles.push_back(triangle);
        }
    }

    Model model;
    std::vector<Triangle> triangles;
    std::size_t vertexCount = 0;
    Bounds bounds;
    std::uint64_t colouring = 0;
    Value materials = Value::table();
};

float areaOf(const Triangle& triangle) {
    return glm::length(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0])) / 2;
}

struct Distance {
    float largest = 0;
    double integral = 0;  ///< over the area
    double area = 0;
    Bounds changed;
};

/// From the corners and the middle of each triangle that the other shape lacks.
void measureFrom(const Shape& shape, const Shape& other, const SurfaceIndex& surface,
                 Distance& distance) {
    std::vector<Triangle> own;
    std::ranges::set_difference(shape.triangles, other.triangles, std::back_inserter(own),
                                Shape::isBefore);
    const std::size_t stride = own.size() / kMostSampled + 1;
    std::vector<vec4> samples((own.size() + stride - 1) / stride);
    parallelFor(samples.size(), [&](std::size_t index) {
        const auto [a, b, c] = own[index * stride];
        samples[index] = {surface.distanceTo(a), surface.distanceTo(b), surface.distanceTo(c),
                          surface.distanceTo((a + b + c) / 3.0F)};
    });
    for (std::size_t index = 0; index < own.size(); ++index) {
        const vec4 sample = samples[index / stride];
        distance.largest = std::max({distance.largest, sample.x, sample.y, sample.z, sample.w});
        distance.integral += glm::dot(sample, vec4(1, 1, 1, 9)) / 12 * areaOf(own[index]);
        for (const vec3 corner : own[index]) {
            distance.changed.add(corner);
        }
    }
    for (const Triangle& triangle : shape.triangles) {
        distance.area += areaOf(triangle);
    }
}

Value toValue(const Bounds& bounds) {
    return Value::table({{"min", bounds.min}, {"max", bounds.max}});
}

/// The furthest that a face of either's colliders lies from those of the other.
float colliderShift(const Model& a, const Model& b) {
    const auto shapeOf = [](const Model& model) {
        return Shape(modelOfColliders(model.colliders));
    };
    const Shape first = shapeOf(a);
    const Shape second = shapeOf(b);
    if (first.triangles.empty() != second.triangles.empty()) {
        return glm::length((first.triangles.empty() ? second : first).bounds.size());
    }
    Distance distance;
    if (first.triangles != second.triangles) {
        measureFrom(first, second, SurfaceIndex(second.triangles), distance);
        measureFrom(second, first, SurfaceIndex(first.triangles), distance);
    }
    return distance.largest;
}

std::set<SurfaceType> surfacesOf(const Model& model) {
    std::set<SurfaceType> surfaces;
    for (const Collider& collider : model.colliders) {
        surfaces.insert(collider.surface);
    }
    return surfaces;
}

/// A large scene is framed on what changed in it.
Bounds frameFor(const Shape& a, const Shape& b, const Bounds& changed) {
    constexpr float kLargestWhole = 40;
    constexpr float kLargestPart = 120;
    Bounds whole = a.bounds;
    whole.add(b.bounds);
    if (glm::length(whole.size()) < kLargestWhole) {
        return whole;
    }
    const Bounds part = changed.empty() ? whole : changed;
    const vec3 half = glm::min(part.size() + 2.0F, kLargestPart) / 2.0F;
    return {part.centre() - half, part.centre() + half};
}

}  // namespace

Comparison compareMeshes(const Version& before, const Version& after, const Options& options) {
    const Shape a(before);
    const Shape b(after);
    const bool sameShape = a.triangles == b.triangles;
    const SurfaceIndex old(sameShape ? std::vector<Triangle>() : a.triangles);
    Distance distance;
    if (!sameShape) {
        measureFrom(b, a, old, distance);
        measureFrom(a, b, SurfaceIndex(b.triangles), distance);
    }
    const double mean = distance.area > 0 ? distance.integral / distance.area : 0;
    std::vector<std::string> looks = pipeline::differencesOf(a.materials, b.materials);
    const float shift = colliderShift(a.model, b.model);
    Comparison result{
        .measures = Value::table({{"same_shape", sameShape},
                                  {"distance_max", distance.largest},
                                  {"distance_mean", mean},
                                  {"triangles", pairOf(a.triangles.size(), b.triangles.size())},
                                  {"vertices", pairOf(a.vertexCount, b.vertexCount)},
                                  {"bounds", pairOf(toValue(a.bounds), toValue(b.bounds))},
                                  {"collider_distance_max", shift},
                                  {"materials", Value::listOf(looks)}})};
    result.summary = sameShape
                         ? "the same shape"
                         : fmt::format("surface moved up to {}, {} on average; {} -> {} triangles",
                                       spoken(distance.largest), spoken(mean), a.triangles.size(),
                                       b.triangles.size());
    if (const vec3 size = a.bounds.size(); glm::distance(size, b.bounds.size()) > 0.001F) {
        const vec3 next = b.bounds.size();
        result.summary += fmt::format("; {:.3f} x {:.3f} x {:.3f} -> {:.3f} x {:.3f} x {:.3f} m",
                                      size.x, size.y, size.z, next.x, next.y, next.z);
    }
    if (sameShape && a.colouring != b.colouring) {
        looks.emplace_back("vertex colours changed");
    }
    if (shift == 0 && surfacesOf(a.model) != surfacesOf(b.model)) {
        looks.emplace_back("its colliders' surface changed");
    }
    const std::string oldColliders = describeColliders(a.model.colliders);
    const std::string newColliders = describeColliders(b.model.colliders);
    if (shift > 0 || oldColliders != newColliders) {
        result.summary += fmt::format("; colliders moved up to {:.1f} mm", 1000 * shift);
        result.summary += oldColliders == newColliders
                              ? ""
                              : fmt::format(", {} -> {}", oldColliders, newColliders);
    }
    result.summary += looks.empty() ? "" : "; " + join(looks, ", ");
    const float span = std::clamp(glm::length(b.bounds.size()), 0.001F, 20.0F);
    result.visibility =
        (3 * std::max(distance.largest, shift) + 50 * mean) / span + (looks.empty() ? 0 : 0.1);
    result.isTolerated = options.tolerances.distance &&
                         std::max(distance.largest, shift) <= *options.tolerances.distance &&
                         looks.empty() && a.triangles.empty() == b.triangles.empty();
    if (options.drawFigures) {
        const Bounds frame = frameFor(a, b, distance.changed);
        const float hottest = std::max(distance.largest, 1e-4F);
        const auto heat = [&](vec3 point) {
            return heatColour(std::sqrt(old.distanceTo(point) / hottest)) + 0.06F;
        };
        const auto draw = [&](const Model& model, ModelLook look) {
            look.frame = frame;
            return ModelView(model, look).draw(kFigureSize, radians(35), radians(22));
        };
        result.figures.push_back(
            {"render", draw(a.model, {.read = readingAnyMap(before.readSibling, before.folder)}),
             draw(b.model, {.read = readingAnyMap(after.readSibling, after.folder)}),
             draw(b.model, {.colourAt = heat}),
             fmt::format("distance from the old surface; yellow is {:.1f} mm", 1000 * hottest)});
        // Those that merely follow the surface need no picture of their own.
        if (shift > distance.largest + geometry::kColliderTolerance || (sameShape && shift > 0)) {
            const Shape was(modelOfColliders(a.model.colliders));
            const Model now = modelOfColliders(b.model.colliders);
            const SurfaceIndex faces(was.triangles);
            const auto moved = [&](vec3 point) {
                return heatColour(std::sqrt(faces.distanceTo(point) / shift)) + 0.06F;
            };
            result.figures.push_back(
                {"colliders", draw(was.model, {}), draw(now, {}), draw(now, {.colourAt = moved}),
                 fmt::format("distance from the old colliders; yellow is {:.1f} mm",
                             1000 * shift)});
        }
    }
    return result;
}

}  // namespace salt::review::diff
