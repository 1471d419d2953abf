#include "baker/decals/atlas_kind.hpp"

#include <bit>

#include "baker/decals/atlas.hpp"
#include "baker/decals/effect_atlases.hpp"
#include "baker/decals/glyphs.hpp"
#include "baker/decals/labels.hpp"

namespace salt {
namespace {

using namespace decals;

Schema kindsOfAtlas(Quality quality) {
    const Param label = param::table(
        "label",
        joined(labelSchema(),
               {param::number("height", 64, 4, 2000, "of a capital, in texels of a 2048 page")}),
        "one label, by its name in atlas.json");
    const Schema grid = {param::integer("cell",
                                        quality == Quality::Low     ? 64
                                        : quality == Quality::Ultra ? 256
                                                                    : 128,
                                        16, 512, "texels across one picture, a power of two")};
    return {
        param::table("decals", atlasSchema(quality), "Signs, logos, stencils and stains"),
        param::table("labels", joined(atlasSchema(quality), {param::mapOf(label)}),
                     "Lettering from the recipe's text"),
        param::table("smoke", grid, "Puffs for lit particles"),
        param::table("additive", grid, "Glows, streaks, flashes and fire"),
        param::table("holes", grid, "Bullet holes in metal, concrete and wood"),
        param::table("glyphs", glyphsSchema(), "The lettering of the game's interface"),
    };
}

std::vector<Stamp> stampsOf(const Value& params, Request& request) {
    const Fonts fonts(request);
    if (!params.has("label")) {
        return decalStamps(fonts);
    }
    std::vector<Stamp> stamps;
    for (const std::string& name : params["label"].keys()) {
        const Value& label = params["label"][name];
        const canvas::Font font = fontOf(label, fonts, request);
        stamps.push_back(labelStamp(name, label["text"].text(), font, label["height"].number()));
    }
    return stamps;
}

Plan planAtlas(Request& request) {
    const Param atlas = param::variant("atlas", "kind", kindsOfAtlas(request.quality()), "");
    Value given = Value::table({{"atlas", request.table()}});
    given.setPlace(request.table().place());
    const Value params = resolve({atlas}, given)["atlas"];
    const std::string& kind = params["kind"].text();
    const std::string folder = "atlases/" + request.name();
    Plan plan{.generator = kind, .params = params, .cost = 1};
    if (const Value* cell = params.find("cell")) {
        if (!std::has_single_bit(static_cast<unsigned>(cell->integer()))) {
            cell->fail("'cell' must be a power of two");
        }
        const auto bake = kind == "smoke" ? bakeSmoke : kind == "holes" ? bakeHoles : bakeAdditive;
        plan.generate = [bake, folder](Job& job) {
            return Output{.files = bake({folder, job.params()["cell"].integer(), job.seed()})};
        };
    } else if (kind == "glyphs") {
        plan.ignoresSeed = true;
        plan.generate = planGlyphs(params, request, folder);
    } else {
        plan.generate = [stamps = stampsOf(params, request), folder](Job& job) {
            return Output{.files = bakeAtlas(stamps, folder, job.params(), job.seed())};
        };
    }
    return plan;
}

std::vector<GeneratorInfo> describeAtlases() {
    std::vector<GeneratorInfo> generators;
    for (const Param& kind : kindsOfAtlas(Quality::High)) {
        generators.push_back({kind.name, kind.help, kind.fields});
    }
    return generators;
}

}  // namespace

AssetKind atlasKind() {
    return {.section = "atlas", .madeBy = {"kind"}, .plan = planAtlas, .describe = describeAtlases};
}

}  // namespace salt
