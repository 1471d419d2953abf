#include "baker/kinds/decals/level_decals_kind.hpp"

#include "baker/kinds/decals/labels.hpp"
#include "baker/kinds/decals/projection.hpp"
#include "baker/kinds/shared/ground.hpp"
#include "baker/kinds/shared/materials.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/model/glb.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::decals {
namespace {

using namespace pipeline;

constexpr std::string_view kTextSlot = "text:";
constexpr float kTexelsAMetre = 260;

struct Facing {
    const char* name;
    vec3 normal;
    vec3 up;
};
constexpr std::array<Facing, 2> kFacings = {
    {{"up", {0, 1, 0}, {0, 0, -1}}, {"side", {0, 0, 1}, {0, 1, 0}}}};

Schema placeSchema() {
    return joined(
        labelSchema(),
        {param::text("decal", "", "instead of text, a picture of the decal atlas").optional(),
         param::vector("at", {0, 0, 0}, -2000, 2000, "its middle").required(), absoluteParam(),
         param::vector("size", {1, 1}, 0.02, 50, "the metres across and up that it may take"),
         param::choice("facing", {kFacings[0].name, kFacings[1].name}, "on a floor, or on a wall"),
         param::number("yaw", 0, -360, 360, "degrees, as for a viewer who reads it head on"),
         param::number("depth", 0.12, 0.005, 2, "how far off the surface may lie"),
         param::colour("colour", "#ffffff", "by default, light or dark to suit the surface")
             .optional(),
         param::number("opacity", 1, 0, 1, "below 1, the surface shows through"),
         param::integer("count", 1, 1, 500, "copies"),
         param::vector("scatter", {0, 0}, 0, 200,
                       "metres either way, across and up, to strew them")});
}

Schema decalsSchema(Quality quality) {
    return joined(
        atlasSchema(quality),
        {param::text("atlas", "decals", "the [atlas.NAME] that holds the pictures"),
         param::mapOf(param::table("place", placeSchema(), "a picture or a text on a surface"))});
}

/// A decal whose picture is known by name, before the labels' pages are packed.
struct Wish {
    std::string picture;
    Decal decal;
    const Value* entry = nullptr;  ///< null for a prop's slot
};

/// One that faces up also reaches as far as the terrain rises and falls under it.
void stand(LabelSlot& slot, const Terrain& ground) {
    slot.centre = ground.standing(slot.centre);
    const vec2 middle(slot.centre.x, slot.centre.z);
    const float reach = slot.normal.y * glm::length(slot.size) / 2;
    float relief = 0;
    for (const vec2 way : {vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)}) {
        relief =
            std::max(relief, std::abs(ground.height(middle + way * reach) - ground.height(middle)));
    }
    slot.depth += 1.5F * relief;
}

class Signwriter {
  public:
    Signwriter(const Fonts& fonts, Regions pictures)
        : fonts_(fonts), pictures_(std::move(pictures)) {}

    void fill(const PlacedLabel& label) {
        wishes_.push_back({pictureFor(label), {.slot = label.slot}});
    }

    void place(const std::string& name, const Value& entry, const canvas::Font* font,
               const Terrain& ground, Random random) {
        const Facing& facing = kFacings.at(entry["facing"].text() == kFacings[0].name ? 0 : 1);
        const vec2 size = entry["size"].vec2();
        const std::string picture =
            font ? label("place:" + name, entry["text"].text(), *font, size.y)
                 : known(entry["decal"]);
        const mat4 frame =
            translation(entry["at"].vec3()) * orientation(radians(entry["yaw"].number()));
        const vec3 scatter(entry["scatter"].vec2(), 0);
        for (int copy = 0; copy < entry["count"].integer(); ++copy) {
            const vec2 offset = random.inBox(-scatter, scatter);
            LabelSlot slot{
                .centre = glm::cross(facing.up, facing.normal) * offset.x + facing.up * offset.y,
                .size = size,
                .normal = facing.normal,
                .up = facing.up,
                .depth = entry["depth"].number()};
            if (copy > 0 && facing.normal.y > 0 && pictures_.contains(picture) &&
                pictures_[picture].finish == Finish::Stain) {
                slot.size *= random.range(0.6F, 1.2F);
                slot.up = lookDirection(random.range(0, kTau));
            }
            Decal decal{.slot = transformed(slot, frame), .opacity = entry["opacity"].number()};
            if (!entry["absolute"].flag()) {
                stand(decal.slot, ground);
            }
            if (entry.has("colour")) {
                decal.colour = entry["colour"].vec3();
            }
            wishes_.push_back({picture, decal, &entry});
        }
    }

    Output finish(const Model& level, const Job& job) {
        std::vector<Stamp> stamps;
        for (const auto& [name, stamp] : labels_) {
            stamps.push_back(stamp);
        }
        Output output{.files = bakeAtlas(stamps, "level/labels", job.params(), job.seed())};
        pictures_.merge(readRegions(output.files.front()));
        std::vector<Decal> decals;
        for (const Wish& wish : wishes_) {
            Decal& decal = decals.emplace_back(wish.decal);
            decal.region = pictures_.at(wish.picture);
            if (decal.region.finish != Finish::Stain) {
                const vec2 shape(decal.region.aspect, 1);
                decal.slot.size = shape * std::min(decal.slot.size.x / shape.x, decal.slot.size.y);
            }
        }
        const Projected projected = project(decals, level);
        for (const std::size_t index : projected.missed) {
            if (const Value* entry = wishes_[index].entry;
                entry && (*entry)["count"].integer() == 1) {
                const vec3 at = decals[index].slot.centre;
                output.warnings.push_back(
                    fmt::format("the decal at [{:g}, {:g}, {:g}] finds no surface that faces its "
                                "way within its depth",
                                at.x, at.y, at.z));
            }
        }
        if (!projected.model.nodes.empty()) {
            output.files.push_back({"level/decals.glb", writeGlb(projected.model)});
        }
        return output;
    }

  private:
    /// Lettering gets as many texels as its size in the world deserves.
    std::string label(const std::string& name, const std::string& text, const canvas::Font& font,
                      float metres, canvas::Align align = canvas::Align::Centre) {
        const auto lines = static_cast<float>(split(text, '\n').size());
        const float height = glm::clamp(metres / lines * kTexelsAMetre, 20.0F, 96.0F);
        labels_.try_emplace(name, labelStamp(name, text, font, height, align));
        return name;
    }

    std::string known(const Value& name) const {
        if (!pictures_.contains(name.text())) {
            name.fail(fmt::format("no decal is named '{}'{}", name.text(),
                                  suggest(name.text(), namesFrom(""))));
        }
        return name.text();
    }

    std::vector<std::string> namesFrom(std::string_view prefix) const {
        std::vector<std::string> names;
        for (const auto& [name, region] : pictures_) {
            if (name.starts_with(prefix)) {
                names.push_back(name);
            }
        }
        return names;
    }

    /// A copy's slots share its seed, so its logos and numbers belong to one shipping line.
    std::string pictureFor(const PlacedLabel& placed) {
        const std::string& kind = placed.slot.kind;
        const ShippingLine& line =
            kShippingLines.at(deriveSeed(placed.seed, "line") % kShippingLines.size());
        Random random(deriveSeed(placed.seed, kind));
        const auto write = [&](const std::string& text, const canvas::Font& font, float metres) {
            font.checkCovers(text);
            return label(std::string(kTextSlot) + text, text, font, metres, canvas::Align::Left);
        };
        if (kind == "logo") {
            return known(line.logo);
        }
        if (kind == "number") {
            return write(containerNumber(line.owner, random), fonts_.sans, 0.12F);
        }
        if (kind == "load_plate") {
            return write(loadPlate(random), fonts_.mono, placed.slot.size.y / 2);
        }
        if (kind == "lot_code") {
            return write(lotCode(random), fonts_.stencil, placed.slot.size.y);
        }
        if (kind == "size_code") {
            return write("22G1", fonts_.sans, placed.slot.size.y);
        }
        if (kind.starts_with(kTextSlot)) {
            return write(kind.substr(kTextSlot.size()), fonts_.sans, placed.slot.size.y);
        }
        // Any other kind is the start of the names to choose from.
        const std::vector<std::string> names =
            namesFrom(kind == "hazard_diamond" ? "placard" : kind);
        if (names.empty()) {
            fail("a prop has a label of the kind '{}', which names no decal{}", kind,
                 suggest(kind, namesFrom("")));
        }
        random = Random(deriveSeed(random.next(), static_cast<std::uint32_t>(wishes_.size())));
        return names[random.below(static_cast<int>(names.size()))];
    }

    const Fonts& fonts_;
    Regions pictures_;
    std::map<std::string, Stamp> labels_;
    std::vector<Wish> wishes_;
};

using PlaceFonts = std::map<std::string, canvas::Font>;

Output generateDecals(Job& job, const std::string& atlas, const Fonts& fonts,
                      const PlaceFonts& lettering, const Terrain& ground) {
    Signwriter writer(fonts, readRegions(findFile(job.input(atlas), "atlas.json")));
    const OutputFile& level = findFile(job.input("level"), kLevelPath);
    for (const PlacedLabel& label :
         readLevel(parseJson(asText(level.contents), level.path)).labels) {
        writer.fill(label);
    }
    const Value& places = job.params()["place"];
    for (const std::string& name : places.keys()) {
        const auto font = lettering.find(name);
        writer.place(name, places[name], font == lettering.end() ? nullptr : &font->second, ground,
                     Random(deriveSeed(job.seed(), name)));
    }
    const OutputFile& model = findFile(job.input("level"), kLevelModelPath);
    return writer.finish(readGlb(model.contents, model.path), job);
}

Plan planDecals(Request& request) {
    const Value params = resolve(decalsSchema(request.quality()), request.table());
    const Fonts fonts(request);
    PlaceFonts lettering;
    for (const std::string& name : params["place"].keys()) {
        const Value& entry = params["place"][name];
        if (entry.has("text") == entry.has("decal")) {
            entry.fail("give either 'decal' or 'text'");
        }
        if (entry.has("text")) {
            lettering.try_emplace(name, fontOf(entry, fonts, request));
        }
    }
    const std::string atlas = request.reference("atlas", params["atlas"]);
    std::vector<std::string> inputs = {"level", atlas};
    const LoadGround loadGround = planGround(request, inputs);
    return {.generator = "level_decals",
            .params = params,
            .inputs = inputs,
            // For what shots leave, and for the interface.
            .needs = {"atlas/smoke", "atlas/additive", "atlas/holes", "atlas/glyphs"},
            .cost = 2,
            .generate = [=](Job& job) {
                return generateDecals(job, atlas, fonts, lettering, loadGround(job, 0));
            }};
}

}  // namespace

AssetKind levelDecalsKind() {
    return {.section = "level/decals", .single = true, .plan = planDecals, .describe = [] {
                return std::vector<GeneratorInfo>{
                    {"level_decals", "Labels on props, and signs and stains placed by the recipe",
                     decalsSchema(Quality::High)}};
            }};
}

}  // namespace salt::kinds::decals
