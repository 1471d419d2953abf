#include "common/cache/collision/storage.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "common/cache/collision/shapes.hpp"
#include "common/core/error.hpp"

// The bytes, little-endian: "SCOL", the version, and the numbers of meshes and of copies. For each
// copy, in the order of the list, the number of its mesh. For each mesh its Counts, its positions
// and its indices, both packed without loss as meshoptimizer packs vertices of 12 bytes.
namespace salt::inline cache {
namespace {

constexpr std::uint32_t kMagic = 0x4C4F4353;
constexpr std::uint32_t kVersion = 1;
constexpr float kFurthest = 100'000;  // metres from the origin
constexpr std::size_t kStride = 12;
/// The packing gains less than this, so a small file cannot ask for much memory.
constexpr std::size_t kBestRatio = 64;
constexpr std::array<std::string_view, 3> kKindNames = {"box", "slope", "triangles"};

struct Counts {
    std::uint32_t positions;
    std::uint32_t triangles;
    std::uint32_t positionBytes;
    std::uint32_t indexBytes;
};

bool hasOwnTriangles(const Collider& collider) {
    return collider.shape && collider.shape->kind == ShapeKind::Triangles;
}

/// False for a NaN, too.
bool isNear(vec3 point) {
    return glm::length(point) <= kFurthest;
}

vec3 readPoint(const Value& value) {
    if (!isNear(value.vec3())) {
        value.fail(fmt::format("a point lies more than {} m from the origin", kFurthest));
    }
    return value.vec3();
}

std::shared_ptr<const ColliderShape> readShape(const Value& item) {
    const auto* kind = std::ranges::find(kKindNames, item["shape"].text());
    if (kind == kKindNames.end()) {
        item["shape"].fail("expected box, slope or triangles");
    }
    const std::vector<Value>& axes = item["axes"].items();
    if (axes.size() != 3) {
        item["axes"].fail("expected 3 axes");
    }
    mat4 transform = translation(readPoint(item["position"]));
    for (int axis = 0; axis < 3; ++axis) {
        transform[axis] = vec4(readPoint(axes[axis]), 0);
    }
    auto shape = makeShape(static_cast<ShapeKind>(kind - kKindNames.begin()), nullptr, transform);
    if (!shape) {
        item["axes"].fail("a collider's axes lie in one plane");
    }
    return shape;
}

template <typename T>
void put(Bytes& bytes, const T& item) {
    bytes.resize(bytes.size() + sizeof(T));
    std::memcpy(bytes.data() + bytes.size() - sizeof(T), &item, sizeof(T));
}

Bytes pack(const void* items, std::size_t count) {
    Bytes bytes(meshopt_encodeVertexBufferBound(count, kStride));
    bytes.resize(meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), items, count, kStride));
    return bytes;
}

class Unpacker {
  public:
    Unpacker(ByteView bytes, std::string_view path) : bytes_(bytes), path_(path) {}

    void require(bool holds, std::string_view cause) const {
        if (!holds) {
            fail("{}: the colliders' triangles {}", path_, cause);
        }
    }
    bool isAtEnd() const { return bytes_.empty(); }

    template <typename T>
    T take() {
        T item;
        std::memcpy(&item, takeBytes(sizeof(T)).data(), sizeof(T));
        return item;
    }

    std::shared_ptr<const ColliderMesh> takeMesh() {
        const auto counts = take<Counts>();
        require(counts.triangles > 0 && counts.triangles <= kMostColliderTriangles &&
                    counts.positions > 0 && counts.positions <= 3 * counts.triangles,
                "are too few or too many");
        auto positions = unpack<vec3>(counts.positions, counts.positionBytes);
        auto indices = unpack<std::uint32_t>(counts.triangles, counts.indexBytes);
        require(std::ranges::all_of(positions, isNear), "lie too far from the origin");
        require(std::ranges::max(indices) < positions.size(), "have a corner that is not there");
        return std::make_shared<const ColliderMesh>(std::move(positions), std::move(indices));
    }

  private:
    ByteView takeBytes(std::size_t count) {
        require(count <= bytes_.size(), "are cut short");
        const ByteView taken = bytes_.first(count);
        bytes_ = bytes_.subspan(count);
        return taken;
    }

    template <typename T>
    std::vector<T> unpack(std::size_t count, std::size_t size) {
        const ByteView packed = takeBytes(size);
        require(count * kStride <= size * kBestRatio, "are damaged");
        std::vector<T> items(count * kStride / sizeof(T));
        require(meshopt_decodeVertexBuffer(items.data(), count, kStride, packed.data(), size) == 0,
                "are damaged");
        return items;
    }

    ByteView bytes_;
    std::string_view path_;
};

}  // namespace

Value listColliders(std::span<const Collider> colliders) {
    Value list = Value::list();
    std::string_view owner;
    for (const Collider& collider : colliders) {
        Value item = Value::table(
            {{"min", collider.box.min},
             {"max", collider.box.max},
             {"surface", surfaceTypeNames()[static_cast<std::size_t>(collider.surface)]}});
        if (const ColliderShape* shape = collider.shape.get()) {
            const mat4& placed = shape->transform;
            item.set("shape", kKindNames[static_cast<std::size_t>(shape->kind)]);
            item.set("axes", Value::list({vec3(placed[0]), vec3(placed[1]), vec3(placed[2])}));
            item.set("position", vec3(placed[3]));
        }
        if (collider.owner != owner) {
            owner = collider.owner;
            item.set("owner", owner);
        }
        list.push(std::move(item));
    }
    return list;
}

std::vector<Collider> readColliders(const Value& list) {
    std::vector<Collider> colliders;
    colliders.reserve(list.items().size());
    std::string owner;
    for (const Value& item : list.items()) {
        const Bounds box{readPoint(item["min"]), readPoint(item["max"])};
        if (glm::min(box.min, box.max) != box.min) {
            item.fail("a box's min lies beyond its max");
        }
        if (const Value* next = item.find("owner")) {
            constexpr std::size_t kLongestOwner = 1000;  // as those after it repeat it
            owner = next->text().substr(0, kLongestOwner);
        }
        colliders.push_back({box, readSurfaceType(item["surface"]),
                             item.has("shape") ? readShape(item) : nullptr, owner});
    }
    return colliders;
}

Bytes packTriangles(std::span<const Collider> colliders) {
    std::map<const ColliderMesh*, std::uint32_t> numbers;
    std::vector<const ColliderMesh*> meshes;
    std::vector<std::uint32_t> copies;
    for (const Collider& collider : colliders) {
        if (hasOwnTriangles(collider)) {
            requireTriangles(collider);
            const ColliderMesh* mesh = collider.shape->mesh.get();
            const auto [entry, isNew] = numbers.try_emplace(mesh, meshes.size());
            if (isNew) {
                meshes.push_back(mesh);
            }
            copies.push_back(entry->second);
        }
    }
    Bytes bytes;
    if (copies.empty()) {
        return bytes;
    }
    put(bytes, std::array{kMagic, kVersion, static_cast<std::uint32_t>(meshes.size()),
                          static_cast<std::uint32_t>(copies.size())});
    for (const std::uint32_t number : copies) {
        put(bytes, number);
    }
    for (const ColliderMesh* mesh : meshes) {
        const Bytes positions = pack(mesh->positions.data(), mesh->positions.size());
        const Bytes indices = pack(mesh->indices.data(), mesh->size());
        put(bytes, Counts{static_cast<std::uint32_t>(mesh->positions.size()), mesh->size(),
                          static_cast<std::uint32_t>(positions.size()),
                          static_cast<std::uint32_t>(indices.size())});
        bytes.insert(bytes.end(), positions.begin(), positions.end());
        bytes.insert(bytes.end(), indices.begin(), indices.end());
    }
    return bytes;
}

void unpackTriangles(ByteView bytes, std::string_view path, std::span<Collider> colliders) {
    const auto wanted = std::ranges::count_if(colliders, hasOwnTriangles);
    if (wanted == 0 && bytes.empty()) {
        return;
    }
    Unpacker input(bytes, path);
    input.require(!bytes.empty(), "are missing");
    const auto [magic, version, meshCount, copyCount] = input.take<std::array<std::uint32_t, 4>>();
    input.require(magic == kMagic && version == kVersion, "are in an unknown format");
    input.require(copyCount == wanted && meshCount <= copyCount, "belong to other colliders");
    std::vector<std::uint32_t> copies(copyCount);
    for (std::uint32_t& number : copies) {
        number = input.take<std::uint32_t>();
        input.require(number < meshCount, "name a mesh that is not there");
    }
    std::vector<std::shared_ptr<const ColliderMesh>> meshes(meshCount);
    for (auto& mesh : meshes) {
        mesh = input.takeMesh();
    }
    input.require(input.isAtEnd(), "are followed by other bytes");
    auto copy = copies.begin();
    for (Collider& collider : colliders) {
        if (hasOwnTriangles(collider)) {
            ColliderShape shape = *collider.shape;
            shape.mesh = meshes[*copy++];
            collider.shape = std::make_shared<const ColliderShape>(std::move(shape));
        }
    }
}

}  // namespace salt::inline cache
