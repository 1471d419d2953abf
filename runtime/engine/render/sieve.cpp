#include "runtime/engine/render/sieve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

namespace salt::inline engine::render {
namespace {

// Four at a time, in whatever registers the processor has.
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
constexpr int kLanes = 4;
constexpr Floats kLaneNumbers = {0, 1, 2, 3};

/// A driver moves a corner by up to 1/512 of a pixel, and once more if it clips.
constexpr float kSnapping = 1.0F / 128;
/// What a few operations on floats lose, as a share of the largest number among them.
constexpr float kRounding = 4e-7F;
constexpr float kDepthRounding = 1e-5F;
/// Pixels beyond the picture's edges, past which a triangle is clipped.
constexpr float kGuardBand = 512;
/// An edge with less slope is left to the rows that the corners span.
constexpr float kFlattest = 1e-4F;
/// The share of its depth that a shard is sure of. The driver cuts a triangle at the picture's
/// edges into slivers of its own, whose depths are rough.
constexpr float kSureIfCut = 0.98F;
constexpr float kSure = 0.9995F;

// Compilers make four instructions of the plain forms.
Floats least(Floats a, Floats b) {
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    return a < b ? a : b;
#endif
}

Floats most(Floats a, Floats b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    return a > b ? a : b;
#endif
}

Ints truncated(Floats numbers) {
    return __builtin_convertvector(numbers, Ints);
}

Floats all(float number) {
    return Floats{number, number, number, number};
}

bool any(Ints mask) {
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &mask, sizeof mask);
    return (halves[0] | halves[1]) != 0;
}

Floats load(const void* first) {
    Floats numbers;
    std::memcpy(&numbers, first, sizeof numbers);
    return numbers;
}

/// Whether a whole number from 0 to `last` lies from `low` to `high`.
Ints spansWhole(Floats low, Floats high, float last) {
    const Floats top = least(most(high, all(0)), all(last));
    return (high >= 0) & (__builtin_convertvector(truncated(top), Floats) >= low);
}

/// The whole numbers from `low` to `high`, and from 0 to `last`.
inline std::pair<int, int> wholesIn(float low, float high, int last) {
    const auto end = static_cast<float>(last + 1);
    return {last + 1 - static_cast<int>(end - std::clamp(low, 0.0F, end)),
            static_cast<int>(std::clamp(high + 1, 0.0F, end)) - 1};
}

/// Four straight lines, each ready to be worked out at four places.
struct Lines {
    Lines(Floats atZero, Floats slope)
        : starts{all(atZero[0]), all(atZero[1]), all(atZero[2]), all(atZero[3])},
          slopes{all(slope[0]), all(slope[1]), all(slope[2]), all(slope[3])} {}

    Floats at(int line, Floats places) const { return starts[line] + slopes[line] * places; }

    std::array<Floats, 4> starts;
    std::array<Floats, 4> slopes;
};

/// One corner of each of four triangles.
struct Corners {
    [[gnu::always_inline]] Corners(std::span<const vec3> positions,
                                   const std::array<const std::uint32_t*, kLanes>& triangles,
                                   int corner, const std::array<std::array<Floats, 4>, 4>& matrix) {
        const auto at = [&](int lane) { return load(&positions[triangles[lane][corner]]); };
        const Floats frontPair = __builtin_shufflevector(at(0), at(1), 0, 4, 1, 5);
        const Floats backPair = __builtin_shufflevector(at(2), at(3), 0, 4, 1, 5);
        const Floats ownX = __builtin_shufflevector(frontPair, backPair, 0, 1, 4, 5);
        const Floats ownY = __builtin_shufflevector(frontPair, backPair, 2, 3, 6, 7);
        const Floats ownZ =
            __builtin_shufflevector(__builtin_shufflevector(at(0), at(1), 2, 6, 3, 7),
                                    __builtin_shufflevector(at(2), at(3), 2, 6, 3, 7), 0, 1, 4, 5);
        const auto row = [&](int index) {
            return matrix[0][index] * ownX + matrix[1][index] * ownY + matrix[2][index] * ownZ +
                   matrix[3][index];
        };
        const Floats w = row(3);
        const Floats z = row(2);
        tooNear = z > w;
        nearness = 1 / w;
        x = row(0) * nearness;
        y = row(1) * nearness;
        depth = z * nearness;
    }

    vec3 operator[](int lane) const { return {x[lane], y[lane], depth[lane]}; }

    Floats x{};
    Floats y{};
    Floats depth{};
    Floats nearness{};
    Ints tooNear{};
};

/// Positive where it faces the eye.
float senseOf(Sieve::Front front) {
    return front == Sieve::Front::Both ? 0.0F : front == Sieve::Front::Clockwise ? -1.0F : 1.0F;
}

}  // namespace

void Sieve::start(ivec2 size, float focalLength, int left, int right) {
    picture_ = size;
    left_ = left;
    size_ = {right - left, size.y};
    focalLength_ = focalLength;
    // Enough for any caster, whose pictures differ in size from frame to frame.
    constexpr std::size_t kUsualPixels = 1 << 20;
    depths_.reserve(kUsualPixels);
    depths_.assign(static_cast<std::size_t>(size_.x) * size_.y + 2UL * kLanes, 0);
}

mat4 Sieve::pixelFromClip() const {
    const vec2 half = vec2(picture_) / 2.0F;
    return {
        {half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, 1, 0}, {half - 0.5F - vec2(left_, 0), 0, 1}};
}

bool Sieve::mayShow(const Bounds& box, const mat4& clipFromWorld) const {
    constexpr float kGrowth = 0.002F;  // metres, and of the distance: more than decals are pulled
    Bounds seen;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::bvec3 high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
        const vec4 point =
            clipFromWorld * vec4(glm::mix(box.min - kGrowth, box.max + kGrowth, high), 1);
        if (!(point.z < point.w)) {
            return true;
        }
        seen.add(vec3(point) / point.w);
    }
    const mat4 pixels = pixelFromClip();
    const vec2 low = vec2(pixels * vec4(seen.min, 1)) - kSnapping;
    const vec2 high = vec2(pixels * vec4(seen.max, 1)) + kSnapping;
    const auto [left, right] = wholesIn(low.x, high.x, size_.x - 1);
    const auto [bottom, top] = wholesIn(low.y, high.y, size_.y - 1);
    const float nearest = seen.max.z * (1 + kGrowth);
    for (int y = top; y >= bottom; --y) {
        const float* row = &depths_[static_cast<std::size_t>(y) * size_.x];
        Ints open{};
        for (int x = left; x <= right; x += kLanes) {
            open |= (load(row + x) <= nearest) & (kLaneNumbers <= static_cast<float>(right - x));
        }
        if (any(open)) {
            return true;
        }
    }
    return false;
}

/// Whether the shard may be the nearest at some pixel. If it `Writes`, each pixel that it surely
/// covers takes the furthest depth that it may have there.
template <bool Writes>
bool Sieve::scan(const Shard& shard) {
    const auto& [a, b, c] = shard.corners;
    const float margin = shard.margin;
    const vec3 low = glm::min(a, glm::min(b, c));
    const vec3 high = glm::max(a, glm::max(b, c));
    const auto [left, right] = wholesIn(low.x - margin, high.x + margin, size_.x - 1);
    const auto [bottom, top] = wholesIn(low.y - margin, high.y + margin, size_.y - 1);

    // Three lanes are how far a pixel is inside each edge, and the last is its depth.
    const Floats fromX = Floats{a.x, b.x, c.x, a.x} - static_cast<float>(left);
    const Floats fromY = Floats{a.y, b.y, c.y, a.y} - static_cast<float>(bottom);
    const vec3 normal = glm::cross(b - a, c - a);
    const float area = std::max(std::abs(normal.z), 1e-12F);
    Floats perX = {a.y - b.y, b.y - c.y, c.y - a.y, -normal.x};
    Floats perY = {b.x - a.x, c.x - b.x, a.x - c.x, -normal.y};
    Floats lengths = most(most(perX, -perX) + most(perY, -perY), all(1e-20F));
    // The plane of a long sliver comes from differences that nearly cancel.
    const vec3 span = high - low;
    const float slack =
        shard.slack + (lengths[3] * margin + kRounding * span.x * span.y * span.z) / area;
    lengths[3] = area;
    const Floats scale = std::copysign(1.0F, normal.z) / lengths;
    perX *= scale;
    perY *= scale;
    const Floats origin = Floats{0, 0, 0, a.z} - fromX * perX - fromY * perY;
    const auto width = static_cast<float>(right - left);

    // Where each edge, moved outward, crosses a row. Edges that bound it from the other side, or
    // hardly at all, cross far away.
    const Floats perRow = -perY / perX;
    const Floats atBottom = (-margin - origin) / perX;
    const Ints opens = perX > kFlattest;
    const Ints closes = perX < -kFlattest;
    const Lines starts{opens ? atBottom : all(0), opens ? perRow : all(0)};
    const Lines ends{closes ? atBottom : all(width), closes ? perRow : all(0)};
    const Lines rows{origin, perY};
    const Lines columns{all(0), perX};
    const Floats nearest = all(high.z + shard.slack);
    const Floats sure = all(shard.isCut ? kSureIfCut : kSure);

    Ints shown{};
    for (int band = 0; band <= top - bottom; band += kLanes) {
        const Floats ys = kLaneNumbers + static_cast<float>(band);
        const Floats from = most(most(starts.at(0, ys), starts.at(1, ys)), starts.at(2, ys));
        const Floats to = least(least(ends.at(0, ys), ends.at(1, ys)), ends.at(2, ys));
        const Ints firsts = truncated(least(most(from + (1 - margin), all(0)), all(width + 1)));
        const Ints lasts = truncated(most(least(to + margin, all(width)) + 1, all(0))) - 1;
        // Most triangles are slivers that miss most rows.
        const int count = any(firsts <= lasts) ? std::min(kLanes, top - bottom - band + 1) : 0;
        for (int lane = 0; lane < count; ++lane) {
            float* row = &depths_[static_cast<std::size_t>(bottom + band + lane) * size_.x + left];
            const Floats y = all(static_cast<float>(band + lane));
            const Floats last = all(static_cast<float>(lasts[lane]));
            Floats along = kLaneNumbers + static_cast<float>(firsts[lane]);
            // An empty row takes a turn too, which costs less than a wrong guess at the branch.
            int x = firsts[lane];
            do {
                const auto at = [&](int line) {
                    return rows.at(line, y) + columns.slopes[line] * along;
                };
                const Floats depth = at(3);
                const Floats known = load(row + x);
                const Ints reaches = (along <= last) & (least(depth + slack, nearest) >= known);
                shown |= reaches;
                if constexpr (Writes) {
                    const Ints covers = reaches & (least(least(at(0), at(1)), at(2)) > margin);
                    const Floats kept =
                        most(known, std::bit_cast<Floats>(
                                        covers & std::bit_cast<Ints>((depth - slack) * sure)));
                    std::memcpy(row + x, &kept, sizeof kept);
                }
                x += kLanes;
                along += kLanes;
            } while (x <= lasts[lane]);
        }
        if (!Writes && any(shown)) {
            return true;
        }
    }
    return any(shown);
}

bool Sieve::shows(const Batch& batch, const Shard& shard) {
    return batch.isOpaque ? scan<true>(shard) : scan<false>(shard);
}

/// To the near plane and the guard band, by Sutherland and Hodgman's method.
bool Sieve::showsClipped(const Batch& batch, const mat4& pixelFromMesh, Doubt doubt,
                         const std::uint32_t* triangle) {
    const vec2 far = vec2(size_) + kGuardBand;
    const std::array<vec4, 5> planes = {{{0, 0, -1, 1},
                                         {1, 0, 0, kGuardBand},
                                         {0, 1, 0, kGuardBand},
                                         {-1, 0, 0, far.x},
                                         {0, -1, 0, far.y}}};
    using Polygon = std::array<glm::dvec4, 16>;
    Polygon polygon{};
    std::size_t count = 3;
    for (std::size_t corner = 0; corner < count; ++corner) {
        polygon[corner] = pixelFromMesh * vec4(batch.positions[triangle[corner]], 1);
    }
    for (const glm::dvec4 plane : planes) {
        const Polygon before = polygon;
        const std::size_t corners = std::exchange(count, 0);
        for (std::size_t corner = 0; corner < corners && count + 2 <= polygon.size(); ++corner) {
            const glm::dvec4& from = before[corner];
            const glm::dvec4& to = before[corner + 1 < corners ? corner + 1 : 0];
            const double fromInside = glm::dot(plane, from);
            const double toInside = glm::dot(plane, to);
            if (fromInside >= 0) {
                polygon[count++] = from;
            }
            if (fromInside * toInside < 0) {
                polygon[count++] = glm::mix(from, to, fromInside / (fromInside - toInside));
            }
        }
    }
    bool shown = false;
    for (std::size_t corner = 2; corner < count; ++corner) {
        const std::array points = {polygon[0], polygon[corner - 1], polygon[corner]};
        const auto nearness =
            static_cast<float>(1 / std::min({points[0].w, points[1].w, points[2].w}));
        const vec3 a = points[0] / points[0].w;
        const vec3 b = points[1] / points[1].w;
        const vec3 c = points[2] / points[2].w;
        const float area = glm::cross(b - a, c - a).z;
        if (nearness > 0 && area * senseOf(batch.front) >= 0) {
            const float slack =
                std::max({a.z, b.z, c.z}) * (kDepthRounding + doubt.metres * nearness);
            shown = shows(batch, {{a, b, c}, kSnapping + doubt.pixels * nearness, slack, true}) ||
                    shown;
        }
    }
    return shown;
}

void Sieve::add(const Batch& batch, std::vector<std::uint32_t>& shown) {
    const mat4 pixelFromMesh = pixelFromClip() * batch.clipFromMesh;
    std::array<std::array<Floats, 4>, 4> matrix{};
    for (int at = 0; at < 16; ++at) {
        matrix[at / 4][at % 4] = all(pixelFromMesh[at / 4][at % 4]);
    }
    const float metres = batch.magnitude * kRounding;
    const Doubt doubt{metres * (focalLength_ + static_cast<float>(picture_.x)), metres};
    const vec2 last = size_ - 1;
    const vec2 sides(-left_, picture_.x - 1 - left_);
    const float sense = senseOf(batch.front);
    const std::size_t count = batch.indices.size() / 3;
    for (std::size_t first = 0; first < count; first += kLanes) {
        std::array<const std::uint32_t*, kLanes> triangles{};
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            triangles[lane] = &batch.indices[3 * std::min(first + lane, count - 1)];
        }
        // The vertices lie scattered over more memory than the processor's cache holds.
        for (std::size_t ahead = 0; ahead < kLanes; ++ahead) {
            const std::size_t later = std::min(first + 4UL * kLanes + ahead, count - 1);
            __builtin_prefetch(&batch.positions[batch.indices[3 * later]]);
            __builtin_prefetch(&batch.positions[batch.indices[3 * later + 2]]);
        }
        const Corners a(batch.positions, triangles, 0, matrix);
        const Corners b(batch.positions, triangles, 1, matrix);
        const Corners c(batch.positions, triangles, 2, matrix);
        const Floats nearness = most(a.nearness, most(b.nearness, c.nearness));
        const Floats margin = kSnapping + doubt.pixels * nearness;
        const Floats left = least(a.x, least(b.x, c.x)) - margin;
        const Floats right = most(a.x, most(b.x, c.x)) + margin;
        const Floats bottom = least(a.y, least(b.y, c.y)) - margin;
        const Floats top = most(a.y, most(b.y, c.y)) + margin;
        const Floats area = sense * ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
        // Rounding may turn a sliver over.
        const Floats sliver = 2 * margin * (right - left + top - bottom);
        const Ints cut = a.tooNear | b.tooNear | c.tooNear;
        const Ints wanted = cut ? ~(a.tooNear & b.tooNear & c.tooNear)
                                : (area > -sliver) & spansWhole(left, right, last.x) &
                                      spansWhole(bottom, top, last.y);
        if (!any(wanted)) {
            continue;
        }
        const Ints clips = cut | (least(left, bottom) < -kGuardBand) |
                           (most(right - last.x, top - last.y) > kGuardBand);
        const Ints leaves = (left < sides.x) | (right > sides.y) | (bottom < 0) | (top > last.y);
        const Floats slack =
            most(a.depth, most(b.depth, c.depth)) * (kDepthRounding + doubt.metres * nearness);
        for (int lane = 0; lane < kLanes && first + lane < count; ++lane) {
            if (wanted[lane] != 0 &&
                (clips[lane] != 0 ? showsClipped(batch, pixelFromMesh, doubt, triangles[lane])
                                  : shows(batch, {{a[lane], b[lane], c[lane]},
                                                  margin[lane],
                                                  slack[lane],
                                                  leaves[lane] != 0}))) {
                shown.push_back(static_cast<std::uint32_t>(first + lane));
            }
        }
    }
}

}  // namespace salt::inline engine::render
