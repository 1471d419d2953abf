#include "common/cache/level/scatter.hpp"

#include <algorithm>
#include <cstring>

#include "common/cache/level/level.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

constexpr std::uint32_t kMagic = 0x54414353;
constexpr std::uint32_t kVersion = 1;
constexpr float kFarthest = 1e6F;
/// The share of its kind's distance by which the first copy is gone.
constexpr float kNearestReach = 0.4F;
/// The share of its own reach over which a copy shrinks.
constexpr float kShrinking = 0.25F;

template <typename T>
void put(Bytes& bytes, std::span<const T> items) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
    bytes.insert(bytes.end(), first, first + items.size_bytes());
}

template <typename T>
std::vector<T> take(ByteView& bytes, std::size_t count, const std::string& file) {
    if (count > bytes.size() / sizeof(T)) {
        fail("{}: it is cut short", file);
    }
    std::vector<T> items(count);
    std::ranges::copy(bytes.first(count * sizeof(T)),
                      reinterpret_cast<std::uint8_t*>(items.data()));
    bytes = bytes.subspan(count * sizeof(T));
    return items;
}

bool isSane(const ScatterCopy& copy) {
    return glm::length(copy.position) < kFarthest && copy.scale > 1 / kFarthest &&
           copy.scale < kFarthest && copy.turn != std::array<std::int8_t, 4>{};
}

}  // namespace

Trs ScatterCopy::place() const {
    return {position, glm::normalize(vec4(turn[0], turn[1], turn[2], turn[3])), vec3(scale)};
}

float ScatterCopy::reach() const {
    const float early = 1 - static_cast<float>(rank) / 255;
    return kNearestReach + (1 - kNearestReach) * early * early;
}

float ScatterCopy::sizeAt(float share) const {
    return std::clamp((1 - share / reach()) / kShrinking, 0.0F, 1.0F);
}

Bytes writeScatter(const Scatter& scatter) {
    Value kinds = Value::list();
    std::vector<std::uint32_t> counts;
    Bytes copies;
    for (const ScatterKind& kind : scatter) {
        kinds.push(Value::table({{"scatter", kind.scatter},
                                 {"mesh", kind.mesh},
                                 {"distance", kind.distance},
                                 {"painted", kind.painted},
                                 {"patches", kind.patches.size()}}));
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            counts.push_back(static_cast<std::uint32_t>(patch.size()));
            put<ScatterCopy>(copies, patch);
        }
    }
    const std::string json = toJson(kinds);
    Bytes bytes;
    put<std::uint32_t>(bytes,
                       std::array{kMagic, kVersion, static_cast<std::uint32_t>(json.size())});
    put(bytes, asBytes(json));
    put<std::uint32_t>(bytes, counts);
    put<std::uint8_t>(bytes, copies);
    return bytes;
}

Scatter readScatter(ByteView bytes, const std::string& file) {
    const auto header = take<std::uint32_t>(bytes, 3, file);
    if (header[0] != kMagic || header[1] != kVersion) {
        fail("{}: it is no scatter of version {}", file, kVersion);
    }
    const Value kinds = parseJson(asText(take<std::uint8_t>(bytes, header[2], file)), file);
    Scatter scatter;
    std::vector<std::vector<std::uint32_t>> counts;
    for (const Value& kind : kinds.items()) {
        const float distance = kind["distance"].number();
        if (!(distance > 0 && distance < kFarthest)) {
            kind["distance"].fail("a scatter's distance is out of range");
        }
        scatter.push_back(
            {kind["scatter"].text(), kind["mesh"].text(), distance, kind["painted"].flag()});
        counts.push_back(
            take<std::uint32_t>(bytes, static_cast<std::size_t>(kind["patches"].integer()), file));
    }
    if (bytes.size() > kMostScattered * sizeof(ScatterCopy)) {
        fail("{}: it has over {} copies", file, kMostScattered);
    }
    for (std::size_t kind = 0; kind < scatter.size(); ++kind) {
        for (const std::uint32_t count : counts[kind]) {
            const auto& patch =
                scatter[kind].patches.emplace_back(take<ScatterCopy>(bytes, count, file));
            if (patch.empty() || !std::ranges::all_of(patch, isSane) ||
                !std::ranges::is_sorted(patch, {}, &ScatterCopy::rank)) {
                fail("{}: a copy in '{}' is out of range", file, scatter[kind].scatter);
            }
        }
    }
    if (!bytes.empty()) {
        fail("{}: it has {} bytes too many", file, bytes.size());
    }
    return scatter;
}

Model readScatterModel(const Blob& bytes, const std::string& file, const Scatter& scatter) {
    Model model = readGlb(bytes, file);
    const auto isRigid = [](const Node& node) {
        return node.parent < 0 && node.skin < 0 && node.weights.empty() &&
               std::ranges::all_of(
                   node.primitives, [](const Primitive& each) { return each.bones.empty(); });
    };
    if (model.nodes.size() != scatter.size() || !std::ranges::all_of(model.nodes, isRigid)) {
        fail("{}: it needs one rigid node for each of the scatter's {} kinds", file,
             scatter.size());
    }
    return model;
}

void addScatterNodes(Model& model, const Scatter& scatter, const Model& meshes, float leastSize) {
    const std::size_t firstMaterial = model.materials.size();
    model.materials.insert(model.materials.end(), meshes.materials.begin(), meshes.materials.end());
    for (std::size_t index = 0; index < scatter.size(); ++index) {
        const ScatterKind& kind = scatter[index];
        Node node{.primitives = meshes.nodes.at(index).primitives,
                  .extras = nodeExtras(NodeRole::Static),
                  .mesh = kind.mesh};
        Bounds bounds;
        for (Primitive& primitive : node.primitives) {
            primitive.material += firstMaterial;
            bounds.add(primitive.bounds);
        }
        const float size = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
        int number = 0;
        for (const std::vector<ScatterCopy>& patch : kind.patches) {
            for (const ScatterCopy& copy : patch) {
                if (!bounds.empty() && copy.scale * size >= leastSize) {
                    node.name = fmt::format("{}.{}.{}", kind.scatter, kind.mesh, ++number);
                    node.trs = copy.place();
                    node.transform = toMatrix(*node.trs);
                    node.livery.paint = kind.painted ? std::optional(copy.paint) : std::nullopt;
                    model.nodes.push_back(node);
                }
            }
        }
    }
}

}  // namespace salt::inline cache
