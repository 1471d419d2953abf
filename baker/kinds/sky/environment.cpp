#include "baker/kinds/sky/environment.hpp"

#include <cstring>
#include <glm/packing.hpp>

#include "baker/base/parallel.hpp"
#include "common/math/exact.hpp"
#include "common/math/transform.hpp"

namespace salt::kinds::sky {
namespace {

/// The sun is a light of its own; its glow would sparkle in rough reflections.
constexpr float kBrightest = 5;
constexpr int kLobeSamples = 256;
constexpr float kGoldenAngle = 2.39996323F;

struct Tap {
    ivec2 texel;
    float weight = 0;
};

/// The lobe round the first texel of a row. The rest of the row shifts it along.
std::vector<Tap> lobeOfRow(ivec2 size, int row, float roughness) {
    const vec3 normal = environmentDirection((vec2(0, row) + 0.5F) / vec2(size));
    const vec3 side = glm::normalize(glm::cross(vec3(0, 1, 0), normal));
    const vec3 up = glm::cross(normal, side);
    const float alphaSquared = roughness * roughness * roughness * roughness;
    std::vector<Tap> taps;
    for (int sample = 0; sample < kLobeSamples; ++sample) {
        const float share = (static_cast<float>(sample) + 0.5F) / kLobeSamples;
        const float cosHalfSquared = (1 - share) / (1 + (alphaSquared - 1) * share);
        const float cosine = 2 * cosHalfSquared - 1;
        if (cosine <= 0) {
            break;
        }
        const float sine = std::sqrt(glm::max(1 - cosine * cosine, 0.0F));
        const float angle = static_cast<float>(sample) * kGoldenAngle;
        const vec3 direction =
            normal * cosine + (side * exact::cos(angle) + up * exact::sin(angle)) * sine;
        taps.push_back(
            {glm::min(ivec2(environmentCoordinates(direction) * vec2(size)), size - 1), cosine});
    }
    return taps;
}

}  // namespace

vec2 environmentCoordinates(vec3 direction) {
    const float root = std::sqrt(glm::min(std::abs(direction.y), 1.0F));
    return {0.5F + exact::atan2(-direction.x, -direction.z) / kTau,
            0.5F - 0.5F * (direction.y < 0 ? -root : root)};
}

vec3 environmentDirection(vec2 coordinates) {
    const float root = 1 - 2 * coordinates.y;
    return lookDirection((coordinates.x - 0.5F) * kTau, exact::asin(root * std::abs(root)));
}

Image<vec4> closeSphere(const Image<vec4>& upperHalf, vec3 ground) {
    constexpr float kHorizonFade = 0.35F;  // of the lower half's rows
    Image<vec4> sphere(upperHalf.width, upperHalf.height * 2);
    for (int y = 0; y < sphere.height; ++y) {
        const float below = static_cast<float>(y - upperHalf.height + 1) /
                            (kHorizonFade * static_cast<float>(upperHalf.height));
        for (int x = 0; x < sphere.width; ++x) {
            const vec3 sky = upperHalf.at(x, glm::min(y, upperHalf.height - 1));
            const float brightest = glm::max(glm::max(sky.r, sky.g), glm::max(sky.b, kBrightest));
            sphere.at(x, y) = vec4(
                glm::mix(sky * (kBrightest / brightest), ground, glm::clamp(below, 0.0F, 1.0F)), 1);
        }
    }
    return sphere;
}

Image<vec4> prefilter(const Image<vec4>& sphere, float roughness) {
    Image<vec4> filtered(sphere.width, sphere.height, vec4(0));
    parallelFor(sphere.height, [&](std::size_t index) {
        const int row = static_cast<int>(index);
        float total = 0;
        for (const Tap& tap : lobeOfRow({sphere.width, sphere.height}, row, roughness)) {
            total += tap.weight;
            for (int x = 0, from = tap.texel.x; x < sphere.width; ++x) {
                filtered.at(x, row) += sphere.at(from, tap.texel.y) * tap.weight;
                from = from + 1 == sphere.width ? 0 : from + 1;
            }
        }
        for (int x = 0; x < sphere.width; ++x) {
            filtered.at(x, row) /= total;
        }
    });
    return filtered;
}

vec3 meanOverhead(const Image<vec4>& upperHalf) {
    vec3 sum(0);
    float total = 0;
    for (int y = 0; y < upperHalf.height; ++y) {
        const float root =
            1 - (static_cast<float>(y) + 0.5F) / static_cast<float>(upperHalf.height);
        const float weight = root * root * root;  // the cosine times the row's solid angle
        for (int x = 0; x < upperHalf.width; ++x) {
            sum += vec3(upperHalf.at(x, y)) * weight;
            total += weight;
        }
    }
    return sum / total;
}

Texture halfFloatTexture(const std::vector<Image<vec4>>& slices) {
    constexpr float kLargestHalf = 65504;
    std::vector<std::uint32_t> pairs;
    for (const Image<vec4>& slice : slices) {
        for (const vec4& pixel : slice.pixels) {
            const vec4 held = glm::min(pixel, kLargestHalf);
            pairs.push_back(glm::packHalf2x16({held.r, held.g}));
            pairs.push_back(glm::packHalf2x16({held.b, held.a}));
        }
    }
    Bytes bytes(pairs.size() * sizeof pairs[0]);
    std::memcpy(bytes.data(), pairs.data(), bytes.size());
    return {.format = TextureFormat::Rgba16F,
            .width = slices.front().width,
            .height = slices.front().height,
            .depth = slices.size() > 1 ? static_cast<int>(slices.size()) : 0,
            .levels = {std::move(bytes)}};
}

Image<vec4> halfFloatSlice(const Texture& texture, int slice) {
    Image<vec4> image(texture.width, texture.height);
    const std::uint8_t* next = texture.levels.front().data() + slice * texture.imageBytes(0);
    for (vec4& pixel : image.pixels) {
        std::array<std::uint32_t, 2> pairs{};
        std::memcpy(pairs.data(), next, sizeof pairs);
        next += sizeof pairs;
        pixel = vec4(glm::unpackHalf2x16(pairs[0]), glm::unpackHalf2x16(pairs[1]));
    }
    return image;
}

}  // namespace salt::kinds::sky
