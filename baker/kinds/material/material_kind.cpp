#include "baker/kinds/material/material_kind.hpp"

#include "baker/base/colours.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/model/material.hpp"
#include "common/cache/texture/decode.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"
#include "common/image/colour.hpp"

namespace salt::kinds::material {
namespace {

using namespace pipeline;

Schema materialSchema() {
    return {
        param::text("texture", "", "the [texture] that gives its maps; none for a plain colour")
            .optional(),
        param::text("maps", "", "instead, the id of another asset with maps, such as an atlas")
            .optional(),
        param::choice("tint_mode", {"mask", "multiply"}, "tint the masked part, or everything"),
        param::colour("tint", "#ffffff", "paint colour"),
        param::colour(
            "colour", "#bcbcbc",
            "average colour, for bounced light and plain viewers; by default its texture's"),
        param::radiance("emission", "#000000", "light given off"),
        param::number("roughness", 1, 0, 8, "multiplies the texture's"),
        param::number("metalness", 1, 0, 8, "multiplies the texture's"),
        param::number("normal_strength", 1, 0, 8, "scales the texture's relief"),
        param::number("uv_scale", 1, 0.001, 1000, "repeats per tile size"),
        param::number("wetness", 1, 0, 1, "how much rain it takes"),
        param::number("porosity", 0.5, 0, 1, "how much water darkens it"),
        param::number("variation", 0.3, 0, 1, "large-scale noise that hides tiling"),
        param::choice("alpha", {"opaque", "cutout", "blend", "decal"},
                      "what the albedo's alpha means"),
        param::flag("double_sided", false, "draw the back too"),
        param::flag("foliage", false,
                    "a cut-out of leaves: its shadow has holes, and both faces share a normal"),
        param::number("translucency", 0, 0, 1,
                      "of foliage and of what sways: the share of sunlight that comes through"),
        param::flag("triplanar", false, "project the texture instead of using UVs"),
        param::choice("detail", {"none", "scratches", "lathe", "stipple"},
                      "fine marks, on a first-person model"),
    };
}

/// The id of the asset that holds the material's maps, or nothing.
std::string mapsOwner(const Request& request, const Value& params) {
    if (params.has("texture") && params.has("maps")) {
        params["maps"].fail("give 'texture' or 'maps', not both");
    }
    if (params.has("texture")) {
        return request.reference("texture", params["texture"]);
    }
    if (!params.has("maps")) {
        return "";
    }
    const std::vector<std::string> parts = split(params["maps"].text(), '/');
    if (parts.size() != 2) {
        params["maps"].fail("'maps' must be an asset's id, such as texture/hull");
    }
    Value name = parts[1];
    name.setPlace(params["maps"].place());
    return request.reference(parts[0], name);
}

/// texture/hull keeps its files in textures/hull, and other kinds do likewise.
std::string folderOf(std::string id) {
    return id.empty() ? id : id.insert(id.find('/'), id.starts_with("atlas/") ? "es" : "s");
}

/// What the recipe left unsaid follows from the images, whose alpha may or may not be coverage.
void suitImages(Value& stored, const std::vector<OutputFile>& maps) {
    const Value about = readKtx2(maps[0].contents, maps[0].path, 1).metadata;
    const bool hasCoverage = about["alpha"].text() == "coverage";
    if (!stored.has("alpha")) {
        stored.set("alpha", about["suits"]);
    } else if (hasCoverage == (stored["alpha"].text() == "opaque")) {
        stored["alpha"].fail(hasCoverage ? "its texture has clear texels; to draw it opaque, give "
                                           "the texture alpha = \"ignore\""
                                         : "its texture has no clear texels, so it is opaque");
    }
    if (!stored.has("tint_mode")) {
        stored.set("tint_mode", about["masked"].flag() ? "mask" : "multiply");
    }
    if (!stored.has("emission")) {
        stored.set("emission", vec3(maps[1].path.ends_with("/emission.ktx2") ? 1 : 0));
    }
}

/// The smallest mip, tinted. It is rounded, so that a slight edit traces no light again.
vec3 meanColour(const Material& material, const OutputFile& albedo) {
    constexpr float kSteps = 64;  // of sRGB
    const Texture map = readKtx2(albedo.contents, albedo.path, 1);
    const auto [red, green, blue, alpha] =
        decodeLevel(map, static_cast<int>(map.levels.size()) - 1).at(0, 0);
    const vec3 fixed = hexColour((red << 16) | (green << 8) | blue);
    const bool masked = material.alphaMode == AlphaMode::Opaque;
    const float mask = masked ? static_cast<float>(alpha) / 255 : 0;
    vec3 mean = masked && material.tintMode == TintMode::Mask ? fixed + material.tint * mask
                                                              : (fixed + mask) * material.tint;
    for (int channel = 0; channel < 3; ++channel) {
        const float coded = linearToSrgb(glm::min(mean[channel], 1.0F));
        mean[channel] = srgbToLinear(std::round(coded * kSteps) / kSteps);
    }
    return mean;
}

Plan planMaterial(Request& request) {
    Value params = resolve(materialSchema(), request.table());
    const std::string owner = mapsOwner(request, params);
    if (owner.empty() && !request.table().has("metalness")) {
        params.set("metalness", 0.0);  // with no map to multiply, 1 would make every colour a metal
    }
    const bool fromImages = owner.starts_with("texture/") && request.says(owner, "maps") &&
                            !request.says(owner, "shader");
    for (const char* key : {"alpha", "tint_mode", "emission"}) {
        if (fromImages && !request.table().has(key)) {
            params.erase(key);
        }
    }
    // A texture that is baked on a mesh waits for that mesh, which waits for its materials.
    const bool measures = owner.starts_with("texture/") && !request.table().has("colour") &&
                          !request.says(owner, "on");
    if (measures) {
        params.erase("colour");
    }
    const std::vector<std::string> owners(owner.empty() ? 0 : 1, owner);
    return {.generator = "material",
            .params = params,
            .inputs = fromImages || measures ? owners : std::vector<std::string>(),
            .needs = owners,
            .cost = 0,
            .ignoresSeed = true,
            .generate = [owner, fromImages, measures, name = request.name()](Job& job) {
                Value stored = job.params();
                stored.set("format", 1);
                stored.set("name", name);
                stored.set("maps", folderOf(owner));
                if (fromImages) {
                    suitImages(stored, job.input(owner));
                }
                if (measures) {
                    stored.set("colour", vec3(0));
                    stored.set("colour", meanColour(readMaterial(stored),
                                                    findFile(job.input(owner), "/albedo.ktx2")));
                }
                return Output{.files = {{"materials/" + name + ".json",
                                         toBlob(toIndentedJson(toValue(readMaterial(stored))))}}};
            }};
}

}  // namespace

AssetKind materialKind() {
    return {
        .section = "material", .madeBy = {"texture", "maps"}, .plan = planMaterial, .describe = [] {
            return std::vector<GeneratorInfo>{
                {"material", "How a surface is drawn", materialSchema()}};
        }};
}

}  // namespace salt::kinds::material
