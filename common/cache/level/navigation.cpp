#include "common/cache/level/navigation.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/core/error.hpp"

namespace salt::inline cache {
namespace {

constexpr std::array<char, 4> kMagic = {'S', 'N', 'A', 'V'};
constexpr std::uint32_t kVersion = 2;
constexpr float kFurthest = 10'000;  // metres from the origin
constexpr float kSmallestCell = 0.1F;
constexpr float kCentimetres = 100;

struct Header {
    std::array<char, 4> magic;
    std::uint32_t version;
    float cellSize;
    vec2 origin;
    ivec2 size;
    std::uint32_t spots;
    std::uint32_t cover;
};
static_assert(sizeof(Header) == 36);

/// After the header, from version 2.
struct Extension {
    std::uint32_t passages = 0;
    std::int32_t districtSize = 0;
};

struct StoredSpot {
    float height;
    std::uint16_t region;
    std::uint8_t clearance;  // centimetres
    std::uint8_t links;
};
static_assert(sizeof(StoredSpot) == 8);
static_assert(sizeof(CoverPoint) == 28);
static_assert(sizeof(Passage) == 24);

template <typename T>
void put(Bytes& bytes, const T& item) {
    bytes.resize(bytes.size() + sizeof(T));
    std::memcpy(bytes.data() + bytes.size() - sizeof(T), &item, sizeof(T));
}

/// The caller has checked the length.
template <typename T>
T take(ByteView& bytes) {
    T item;
    std::memcpy(&item, bytes.data(), sizeof(T));
    bytes = bytes.subspan(sizeof(T));
    return item;
}

/// False for a NaN, too.
bool isSane(vec3 point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), vec3(kFurthest)));
}

void require(bool holds, std::string_view path, std::string_view cause) {
    if (!holds) {
        fail("{}: {}", path, cause);
    }
}

std::pair<Header, Extension> readHeader(ByteView& bytes, std::string_view path) {
    require(bytes.size() >= sizeof(Header), path, "the file is cut short");
    const auto header = take<Header>(bytes);
    require(header.magic == kMagic, path, "not a navigation grid");
    if (header.version < 1 || header.version > kVersion) {
        fail("{}: format {}, but this program reads up to {}", path, header.version, kVersion);
    }
    Extension extension;
    if (header.version > 1) {
        require(bytes.size() >= sizeof(Extension), path, "the file is cut short");
        extension = take<Extension>(bytes);
    }
    require(header.cellSize >= kSmallestCell && isSane({header.origin, header.cellSize}) &&
                header.size.x >= 0 && header.size.y >= 0 && extension.districtSize >= 0 &&
                isSane({vec2(header.size) * header.cellSize, 0}),
            path, "the grid's size is out of range");
    const std::size_t length = static_cast<std::size_t>(header.size.x) * header.size.y +
                               header.spots * sizeof(StoredSpot) +
                               header.cover * sizeof(CoverPoint) +
                               extension.passages * sizeof(Passage);
    require(bytes.size() == length, path, "the file's length does not match its header");
    return {header, extension};
}

SpotId spotNear(const Navigation& grid, ivec2 column, float height) {
    if (column.x < 0 || column.y < 0 || column.x >= grid.size.x || column.y >= grid.size.y) {
        return kNoSpot;
    }
    const int index = column.x + column.y * grid.size.x;
    for (SpotId id = grid.starts[index]; id < grid.starts[index + 1]; ++id) {
        if (std::abs(grid.spots[id].position.y - height) <= kWalkerStep) {
            return id;
        }
    }
    return kNoSpot;
}

}  // namespace

ivec2 Navigation::columnAt(vec3 point) const {
    const vec2 offset = glm::clamp(vec2(point.x, point.z) - origin, -kFurthest, kFurthest);
    return {glm::floor(offset / cellSize + 0.5F)};
}

SpotId Navigation::beside(SpotId from, std::size_t direction) const {
    const vec3 feet = spots[from].position;
    return spotNear(*this, columnAt(feet) + kSpotDirections[direction], feet.y);
}

SpotId Navigation::nearest(vec3 feet, float reach, const ShutSpots& shut) const {
    SpotId best = kNoSpot;
    float least = reach;
    // Most feet are on the grid, so the search starts small and widens.
    for (float radius = std::min(cellSize, reach);; radius = std::min(4 * radius, reach)) {
        const ivec2 low = glm::max(columnAt(feet - radius), 0);
        const ivec2 high = glm::min(columnAt(feet + radius), size - 1);
        for (int z = low.y; z <= high.y && low.x <= high.x; ++z) {
            const int row = z * size.x;
            for (SpotId id = starts[row + low.x]; id < starts[row + high.x + 1]; ++id) {
                const float distance = glm::distance(spots[id].position, feet);
                if (distance <= least && (shut.empty() || !shut[id])) {
                    least = distance;
                    best = id;
                }
            }
        }
        if (least <= radius || !(radius < reach)) {
            return best;
        }
    }
}

bool Navigation::isStraight(SpotId from, SpotId to, float clearance, const ShutSpots& shut) const {
    if (from == kNoSpot || to == kNoSpot) {
        return false;
    }
    const ivec2 span = columnAt(spots[to].position) - columnAt(spots[from].position);
    const int steps = std::max(std::abs(span.x), std::abs(span.y));
    ivec2 walked(0);
    for (int step = 1; step <= steps; ++step) {
        const ivec2 next = glm::sign(span) * ((glm::abs(span) * 2 * step + steps) / (2 * steps));
        const auto* direction = std::ranges::find(kSpotDirections, next - walked);
        from = spots[from].links[direction - kSpotDirections.begin()];
        if (from == kNoSpot || spots[from].clearance < clearance || (!shut.empty() && shut[from])) {
            return false;
        }
        walked = next;
    }
    return from == to;
}

Blob writeNavigation(const Navigation& navigation) {
    Bytes bytes;
    put(bytes, Header{kMagic, kVersion, navigation.cellSize, navigation.origin, navigation.size,
                      static_cast<std::uint32_t>(navigation.spots.size()),
                      static_cast<std::uint32_t>(navigation.cover.size())});
    put(bytes,
        Extension{static_cast<std::uint32_t>(navigation.passages.size()), navigation.districtSize});
    for (std::size_t column = 1; column < navigation.starts.size(); ++column) {
        const SpotId floors = navigation.starts[column] - navigation.starts[column - 1];
        bytes.push_back(static_cast<std::uint8_t>(floors));
    }
    for (const Spot& spot : navigation.spots) {
        if (spot.region > UINT16_MAX) {
            fail("the level has over {} separate places to stand", UINT16_MAX);
        }
        unsigned links = 0;
        for (std::size_t direction = 0; direction < spot.links.size(); ++direction) {
            links |= spot.links[direction] == kNoSpot ? 0U : 1U << direction;
        }
        put(bytes, StoredSpot{spot.position.y, static_cast<std::uint16_t>(spot.region),
                              static_cast<std::uint8_t>(std::round(spot.clearance * kCentimetres)),
                              static_cast<std::uint8_t>(links)});
    }
    for (const CoverPoint& point : navigation.cover) {
        put(bytes, point);
    }
    for (const Passage& passage : navigation.passages) {
        put(bytes, passage);
    }
    return bytes;
}

Navigation readNavigation(ByteView bytes, std::string_view path) {
    const auto [header, extension] = readHeader(bytes, path);
    Navigation grid{.cellSize = header.cellSize,
                    .origin = header.origin,
                    .size = header.size,
                    .districtSize = extension.districtSize};
    const ByteView floors = bytes.first(static_cast<std::size_t>(grid.size.x) * grid.size.y);
    bytes = bytes.subspan(floors.size());
    grid.spots.reserve(header.spots);
    std::vector<unsigned> links;
    for (int column = 0; column < std::ssize(floors); ++column) {
        require(grid.spots.size() + floors[column] <= header.spots, path, "too many spots");
        const ivec2 cell(column % grid.size.x, column / grid.size.x);
        const vec2 at = grid.origin + vec2(cell) * grid.cellSize;
        for (int floor = 0; floor < floors[column]; ++floor) {
            const auto stored = take<StoredSpot>(bytes);
            require(isSane(vec3(stored.height)), path, "a spot's height is out of range");
            grid.spots.push_back({{at.x, stored.height, at.y},
                                  static_cast<float>(stored.clearance) / kCentimetres,
                                  stored.region});
            links.push_back(stored.links);
        }
        grid.starts.push_back(static_cast<SpotId>(grid.spots.size()));
    }
    require(grid.spots.size() == header.spots, path, "too few spots");
    for (SpotId id = 0; id < std::ssize(grid.spots); ++id) {
        Spot& spot = grid.spots[id];
        const ivec2 column = grid.columnAt(spot.position);
        for (std::size_t direction = 0; direction < spot.links.size(); ++direction) {
            if ((links[id] >> direction & 1U) != 0) {
                spot.links[direction] =
                    spotNear(grid, column + kSpotDirections[direction], spot.position.y);
            }
        }
    }
    for (std::uint32_t index = 0; index < header.cover; ++index) {
        const auto point = take<CoverPoint>(bytes);
        require(point.spot >= 0 && point.spot < std::ssize(grid.spots) && isSane(point.facing) &&
                    isSane(point.peek),
                path, "a cover point is out of range");
        grid.cover.push_back(point);
    }
    for (std::uint32_t index = 0; index < extension.passages; ++index) {
        const auto passage = take<Passage>(bytes);
        require(std::min(passage.from, passage.to) >= 0 &&
                    std::max(passage.from, passage.to) < std::ssize(grid.spots) &&
                    passage.kind <= Passage::Kind::Ladder && isSane(passage.hold),
                path, "a passage is out of range");
        grid.passages.push_back(passage);
    }
    return grid;
}

}  // namespace salt::inline cache
