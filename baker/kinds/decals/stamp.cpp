#include "baker/kinds/decals/stamp.hpp"

#include "baker/pipeline/graph/asset.hpp"
#include "common/core/error.hpp"

namespace salt::kinds::decals {

using namespace canvas;
using namespace pipeline;

namespace {

Font builtInFont(Request& request, const std::string& file) {
    return {toBlob(request.builtInFile("fonts/" + file)), file};
}

void addScratch(Canvas& canvas, Random& random) {
    const vec3 half(canvas.size() / 2.0F, 0);
    const vec2 start = random.inBox(-half, half);
    const vec2 reach = random.inBox({-0.9F, -0.25F, 0}, {0.9F, 0.25F, 0});
    const vec2 bow = random.inBox(vec3(-0.06F), vec3(0.06F));
    const float width = canvas.pixelSize() * random.range(0.5F, 1.6F);
    canvas.fill(stroke(spline({start, start + reach / 2.0F + bow, start + reach}), width),
                linearGradient(start, vec4(1), start + reach, vec4(0.1F)), Blend::Erase);
}

}  // namespace

Param fontIndexParam() {
    return param::integer("font_index", 0, 0, 255, "which face of a .ttc, from 0").optional();
}

Font readFont(const Value& table, const std::u32string& text, Request& request) {
    const Value& path = table["font"];
    const Blob contents = request.file(path).contents;
    try {
        return {contents, path.text(), table.has("font_index") ? table["font_index"].integer() : 0,
                text};
    } catch (const Error& error) {
        path.fail(error.what());
    }
}

Fonts::Fonts(Request& request)
    : sans(builtInFont(request, "B612-Bold.otf")),
      mono(builtInFont(request, "B612Mono-Bold.otf")),
      stencil(builtInFont(request, "allerta_stencil.otf")) {}

void wearAway(Canvas& canvas, float amount, Random& random) {
    constexpr vec3 kDirt(0.16F, 0.12F, 0.08F);
    const std::uint32_t seed = random.next();
    const auto dirt = [&](vec2 point) {
        const float streaks = fbm(point * vec2(7, 0.8F), 3, seed);
        return vec4(kDirt, amount * glm::smoothstep(0.35F, 0.9F, streaks) * 0.7F);
    };
    const auto flakesAndSpecks = [&](vec2 point) {
        const float exposure = noise(point * 1.3F, seed + 1);
        const float weakness = 0.7F * fbm(point * 5.0F, 4, seed + 2, 0.7F) + 0.3F * exposure;
        const float flake = (weakness - glm::mix(0.85F, 0.53F, std::sqrt(amount))) * 40;
        const float speck = (noise(point * 38.0F, seed + 3) - 1 + 0.22F * amount * exposure) * 25;
        return vec4(std::max(std::max(flake, speck), amount * 0.35F * weakness));
    };
    canvas.flood(dirt, Blend::Atop);
    canvas.flood(flakesAndSpecks, Blend::Erase);
    for (int left = static_cast<int>(amount * canvas.size().x * 7); left > 0; --left) {
        addScratch(canvas, random);
    }
}

}  // namespace salt::kinds::decals
