#include "baker/kinds/decals/atlas_kind.hpp"

#include <algorithm>
#include <bit>

#include "baker/kinds/decals/atlas.hpp"
#include "baker/kinds/decals/effect_atlases.hpp"
#include "baker/kinds/decals/glyphs.hpp"
#include "baker/kinds/decals/labels.hpp"

namespace salt::kinds::decals {
namespace {

using namespace pipeline;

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

std::vector<Stamp> stampsOf(const Value& params, Request& request,
                            const std::vector<StampSet>& sets) {
    const Fonts fonts(request);
    std::vector<Stamp> stamps;
    if (!params.has("label")) {
        for (const StampSet& set : sets) {
            std::ranges::move(set.stamps(fonts), std::back_inserter(stamps));
        }
        return stamps;
    }
    for (const std::string& name : params["label"].keys()) {
        const Value& label = params["label"][name];
        const canvas::Font font = fontOf(label, fonts, request);
        stamps.push_back(labelStamp(name, label["text"].text(), font, label["height"].number()));
    }
    return stamps;
}

Plan planAtlas(Request& request, const std::vector<StampSet>& sets) {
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
        for (const StampSet& set : sets) {
            plan.code.push_back(set.declaredAt);
        }
        plan.generate = [stamps = stampsOf(params, request, sets), folder](Job& job) {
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

AssetKind atlasKind(std::vector<StampSet> sets) {
    return {.section = "atlas",
            .madeBy = {"kind"},
            .plan = [sets = std::move(sets)](Request& request) { return planAtlas(request, sets); },
            .describe = describeAtlases};
}

}  // namespace salt::kinds::decals
