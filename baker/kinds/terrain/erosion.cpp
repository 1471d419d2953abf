#include "baker/kinds/terrain/erosion.hpp"

#include <algorithm>
#include <optional>

#include "common/math/random.hpp"

// Heights are in cells here, so that a difference between neighbours is a slope.
namespace salt::kinds::terrain {
namespace {

constexpr int kCoarsestScale = 4;  // cells
constexpr int kShowers = 12;
constexpr int kDropSpacing = 5;  // cells, in one shower
constexpr int kLongestRun = 40;  // cells
constexpr float kInertia = 0.25F;
constexpr float kCapacity = 0.35F;
constexpr float kCutting = 0.06F;
constexpr float kSettling = 0.15F;
constexpr float kCoarseShare = 0.5F;  // of what is let go; the rest is washed away
constexpr float kDeepest = 1.8F;      // cells
constexpr float kLevelWear = 0.35F;
constexpr float kFlattestWorn = 0.04F;
constexpr float kSteepestSettling = 0.2F;
/// What is steeper wears no faster, so that a cliff is notched and not laid back.
constexpr float kSteepestWorn = 0.35F;

constexpr float kRepose = 0.66F;       // 33 degrees
constexpr float kSheddingFrom = 1.1F;  // 48 degrees
constexpr float kStoneSize = 0.12F;    // cells
constexpr float kStonesPerRise = 14;
constexpr int kLongestRoll = 60;  // cells
constexpr int kRockfalls = 8;

/// The four points round a place, and how much each has of it.
struct Footing {
    Footing(const Field& field, vec2 place)
        : first(static_cast<std::size_t>(place.y) * field.width +
                static_cast<std::size_t>(place.x)),
          row(field.width),
          share(place - vec2(ivec2(place))) {}

    /// The slope along both axes, and the value.
    vec3 read(const Field& field) const {
        const float* near = &field.pixels[first];
        const float* far = near + row;
        const float atNear = glm::mix(near[0], near[1], share.x);
        const float atFar = glm::mix(far[0], far[1], share.x);
        return {glm::mix(near[1] - near[0], far[1] - far[0], share.y), atFar - atNear,
                glm::mix(atNear, atFar, share.y)};
    }

    void add(Field& field, float amount) const {
        float* near = &field.pixels[first];
        const float toFar = amount * share.y;
        const float toNear = amount - toFar;
        near[0] += toNear * (1 - share.x);
        near[1] += toNear * share.x;
        near[row] += toFar * (1 - share.x);
        near[row + 1] += toFar * share.x;
    }

    std::size_t first;
    std::size_t row;
    vec2 share;
};

/// Drops that carry off what they can, and leave it where they slow (after Beyer, 2015).
class Rain {
  public:
    Rain(Field ground, float strength)
        : ground_(std::move(ground)),
          change_(ground_.width, ground_.height),
          passed_(change_),
          strength_(strength) {}

    void fall(Random random) {
        for (int shower = 0; shower < kShowers; ++shower) {
            for (int y = 0; y < ground_.height; y += kDropSpacing) {
                for (int x = 0; x < ground_.width; x += kDropSpacing) {
                    const float across = random.range(0, kDropSpacing);
                    const float down = random.range(0, kDropSpacing);
                    run(vec2(x, y) + vec2(across, down));
                }
            }
        }
    }

    const Field& change() const { return change_; }
    const Field& passed() const { return passed_; }

  private:
    bool holds(vec2 place) const {
        return place.x >= 0 && place.y >= 0 && place.x < static_cast<float>(ground_.width - 1) &&
               place.y < static_cast<float>(ground_.height - 1);
    }

    void run(vec2 place) {
        if (!holds(place)) {
            return;
        }
        Footing here(ground_, place);
        vec3 under = here.read(ground_);
        vec2 way(0);
        float load = 0;
        for (int step = 0; step < kLongestRun; ++step) {
            way = way * kInertia - vec2(under);
            const float speed = glm::length(way);
            if (speed < 1e-3F || !holds(place += way / speed)) {
                return;
            }
            const Footing next(ground_, place);
            const vec3 ahead = next.read(ground_);
            const float fall = under.z - ahead.z;
            // It stands for a rill, which gathers water as it goes.
            const float water = static_cast<float>(step + 1) *
                                std::min(0.2F * static_cast<float>(kLongestRun - step), 1.0F);
            const float capacity = glm::clamp(fall - kFlattestWorn, 0.0F, kSteepestWorn) * water *
                                   kCapacity * strength_;
            float left = 0;
            if (load < capacity) {
                // The rock is harder further down.
                const float depth =
                    std::max(-change_.pixels[here.first], 0.0F) / (kDeepest * strength_);
                left = std::max((load - capacity) * kCutting, -fall) * std::max(1 - depth, 0.0F);
                load -= left;
            } else if (fall < kSteepestSettling) {
                left = (load - capacity) * kSettling * kCoarseShare;
                load -= left / kCoarseShare;
            }
            here.add(ground_, left);
            here.add(change_, left);
            here.add(passed_, std::min(4 * speed, 1.0F));
            here = next;
            under = ahead;
        }
    }

    Field ground_;
    Field change_;
    Field passed_;
    float strength_;
};

/// Over three points each way.
Field softened(const Field& field) {
    Field soft = field;
    for (int y = 1; y + 1 < field.height; ++y) {
        for (int x = 1; x + 1 < field.width; ++x) {
            const auto row = [&](int at) {
                return field.at(x - 1, at) + 2 * field.at(x, at) + field.at(x + 1, at);
            };
            soft.at(x, y) = (row(y - 1) + 2 * row(y) + row(y + 1)) / 16;
        }
    }
    return soft;
}

/// From 0 on level ground to 1 on a slope. A bench is level, though it lies in a slope that the
/// coarse scales see, and so it stays fit to walk on.
Field softnessOf(const Sheet& sheet) {
    Field softness(sheet.points.x, sheet.points.y);
    forEachPoint(sheet.points, [&](ivec2 at) {
        const vec3 normal = normalAt(sheet, at);
        softness.at(at.x, at.y) =
            glm::smoothstep(0.03F, 0.24F, glm::length(vec2(normal.x, normal.z)));
    });
    const Field near = blurred(softness, 2);
    for (std::size_t index = 0; index < sheet.count(); ++index) {
        softness.pixels[index] = near.pixels[index] * glm::mix(softness.pixels[index], 1.0F, 0.5F);
    }
    return softness;
}

void wash(Sheet& sheet, const Field& softness, int scale, float strength, std::uint32_t seed) {
    const float cell = sheet.spacing() * static_cast<float>(scale);
    const Field smooth = scale > 1 ? blurred(sheet.heights, scale / 2) : sheet.heights;
    const ivec2 points = (sheet.points - 1) / scale + 1;
    Field coarse(points.x, points.y);
    for (int y = 0; y < points.y; ++y) {
        for (int x = 0; x < points.x; ++x) {
            coarse.at(x, y) = smooth.at(x * scale, y * scale) / cell;
        }
    }
    Rain rain(std::move(coarse), strength);
    rain.fall(Random(seed));
    const Field change = softened(rain.change());
    const Field passed = softened(rain.passed());
    constexpr float kMeanPassed = 1.0F * kShowers * kLongestRun / (kDropSpacing * kDropSpacing);
    forEachPoint(sheet.points, [&](ivec2 at) {
        const vec2 point = vec2(at) / static_cast<float>(scale);
        float rise = cubicAt(change, point) * cell;
        rise *= rise < 0 ? glm::mix(kLevelWear / static_cast<float>(scale), 1.0F,
                                    softness.at(at.x, at.y))
                         : 1;
        sheet.heights.at(at.x, at.y) += rise;
        sheet.deposit.at(at.x, at.y) += rise;
        sheet.flow.at(at.x, at.y) += linearAt(passed, point) / kMeanPassed / 3;
    });
}

/// Where a stone from this point comes to rest on the bedrock and on the stones before it.
std::optional<ivec2> roll(const Field& top, ivec2 at, Random& random) {
    constexpr std::array<ivec2, 8> kWays = {
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    for (int step = 0; step < kLongestRoll; ++step) {
        if (at.x == 0 || at.y == 0 || at.x + 1 == top.width || at.y + 1 == top.height) {
            break;
        }
        // By lot, as the steepest way alone would heap the stones in rows along the grid.
        std::array<float, kWays.size()> lots{};
        float total = 0;
        for (std::size_t way = 0; way < kWays.size(); ++way) {
            const float fall =
                top.at(at.x, at.y) - top.at(at.x + kWays[way].x, at.y + kWays[way].y);
            lots[way] = total += std::max(fall * (way < 4 ? 1 : 0.7071F) - kRepose, 0.0F);
        }
        if (total == 0) {
            return at;
        }
        const float lot = random.range(0, total);
        at += kWays[std::upper_bound(lots.begin(), lots.end() - 1, lot) - lots.begin()];
    }
    return std::nullopt;
}

/// The faces keep their shape: it is the foot that shows what has fallen.
void heapScree(Sheet& sheet, float strength, std::uint32_t seed) {
    constexpr float kConeSpacing = 14;  // cells
    Field top = sheet.heights;
    for (float& height : top.pixels) {
        height /= sheet.spacing();
    }
    std::vector<std::pair<ivec2, float>> sources;
    for (int y = 0; y < top.height; ++y) {
        for (int x = 0; x < top.width; ++x) {
            const vec3 normal = normalAt(sheet, {x, y});
            const float slope = glm::length(vec2(normal.x, normal.z)) / normal.y;
            if (slope > kSheddingFrom) {
                const float rotten = 0.6F + fbmAt(vec2(x, y) / kConeSpacing, 2, seed);
                const float rise = std::min(slope, 20.0F) * std::min(slope - kSheddingFrom, 1.0F);
                sources.emplace_back(ivec2(x, y), rise * rotten * std::abs(rotten) * 2 * strength *
                                                      kStonesPerRise / kRockfalls);
            }
        }
    }
    Random random(seed);
    Field heaps(top.width, top.height);
    for (int rockfall = 0; rockfall < kRockfalls; ++rockfall) {
        for (const auto& [source, stones] : sources) {
            for (int left = static_cast<int>(stones + random.unit()); left > 0; --left) {
                if (const std::optional<ivec2> rest = roll(top, source, random)) {
                    top.at(rest->x, rest->y) += kStoneSize;
                    heaps.at(rest->x, rest->y) += kStoneSize * sheet.spacing();
                }
            }
        }
    }
    heaps = softened(heaps);
    for (std::size_t index = 0; index < heaps.pixels.size(); ++index) {
        sheet.heights.pixels[index] += heaps.pixels[index];
        sheet.deposit.pixels[index] += heaps.pixels[index];
    }
}

}  // namespace

void erode(Sheet& sheet, Weather weather, std::uint32_t seed) {
    sheet.flow = sheet.deposit = Field(sheet.points.x, sheet.points.y);
    const Field softness = weather.water > 0 ? softnessOf(sheet) : Field();
    for (int scale = kCoarsestScale; scale > 0 && weather.water > 0; scale /= 2) {
        wash(sheet, softness, scale, weather.water, deriveSeed(seed, scale));
    }
    for (std::size_t index = 0; index < sheet.count(); ++index) {
        const float flow = sheet.flow.pixels[index] * sheet.flow.pixels[index];
        sheet.flow.pixels[index] = flow / (flow + 2);
        sheet.deposit.pixels[index] = std::max(sheet.deposit.pixels[index], 0.0F);
    }
    if (weather.scree > 0) {
        heapScree(sheet, weather.scree, deriveSeed(seed, "scree"));
    }
}

}  // namespace salt::kinds::terrain
