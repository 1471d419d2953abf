#include "baker/props/mesh_kind.hpp"

#include <algorithm>

#include "baker/geometry/lod.hpp"
#include "baker/graph/materials.hpp"
#include "baker/props/import.hpp"
#include "baker/props/recipe_parts.hpp"
#include "common/core/text.hpp"
#include "common/model/glb.hpp"

namespace salt {
namespace {

using Warnings = std::vector<std::string>;
using Builder = std::function<Warnings(const PartList& parts, Random& random)>;

constexpr double kPartsGrime = 0.4;
constexpr std::array kMadeBy = {"prop", "model", "part"};

/// What every mesh takes besides its own parameters.
Schema withCommon(const Schema& own, double grime) {
    const Schema common = {
        param::number("grime", grime, 0, 1, "dirt and shade baked into the vertex colours"),
        param::colour("paint", "#ffffff", "of its paintable parts, unless a placement gives one")
            .optional()};
    Schema schema = own;
    for (const Param& shared : common) {
        if (std::ranges::count(own, shared.name, &Param::name) == 0) {
            schema.push_back(shared);
        }
    }
    return schema;
}

Schema schemaOf(const Prop& prop) {
    return withCommon(joined({param::choice("prop", {prop.name}, "what to build")}, prop.schema),
                      prop.grime);
}

void repaint(Model& model, vec3 paint) {
    for (Node& node : model.nodes) {
        for (Primitive& primitive : node.primitives) {
            if (primitive.paintable) {
                PrimitiveMerger merger;
                merger.add(primitive, mat4(1), &paint);
                const std::size_t material = primitive.material;
                const bool castsShadow = primitive.castsShadow;
                primitive = merger.merged();
                primitive.material = material;
                primitive.castsShadow = castsShadow;
                primitive.paintable = true;
            }
        }
    }
}

Output generate(Job& job, const std::string& name, const Builder& build) {
    const PartList parts(deriveSeed(job.seed(), "weathering"));
    const float grime = job.params()["grime"].number();
    parts.weather({.dirt = grime, .occlusion = grime, .groundBand = grime});
    Random random(job.seed());
    Warnings warnings = build(parts, random);
    Model model =
        parts.toModel([&](const std::string& material) { return loadMaterial(job, material); });
    if (const Value* paint = job.params().find("paint")) {
        repaint(model, paint->vec3());
    }
    return {.files = {{"meshes/" + name + ".glb", writeGlb(model)}},
            .warnings = std::move(warnings)};
}

Plan planOf(const Request& request, std::string generator, const Value& params, Builder build) {
    return {.generator = std::move(generator),
            .params = params,
            .generate = [name = request.name(), build = std::move(build)](Job& job) {
                return generate(job, name, build);
            }};
}

const Prop& findProp(const std::vector<Prop>& props, const Value& name) {
    std::vector<std::string> names;
    for (const Prop& prop : props) {
        if (prop.name == lowerCase(name.text())) {
            return prop;
        }
        names.push_back(prop.name);
    }
    name.fail("unknown prop '" + name.text() + "'" + suggest(name.text(), names));
}

Plan planProp(Request& request, const Prop& prop) {
    const Value params = resolve(schemaOf(prop), request.table());
    Plan plan = planOf(request, prop.name, params,
                       [params, build = prop.build](const PartList& parts, Random& random) {
                           build(parts, params, random);
                           return Warnings();
                       });
    plan.code = {prop.declaredAt};
    return plan;
}

Plan planParts(Request& request) {
    const Value params = resolve(withCommon(recipePartsSchema(), kPartsGrime), request.table());
    checkRecipeParts(request, params);
    return planOf(request, "parts", params, [params](const PartList& parts, Random& random) {
        addRecipeParts(parts, params, random.next());
        return Warnings();
    });
}

Plan planImport(Request& request) {
    const Value params = resolve(withCommon(importSchema(), 0), request.table());
    Plan plan =
        planOf(request, "model", params,
               [params, files = gatherModel(request, params)](const PartList& parts, Random&) {
                   return addImported(parts, files, params);
               });
    plan.ignoresSeed = params["grime"].number() == 0;
    return plan;
}

Plan planMesh(Request& request, const std::vector<Prop>& props) {
    const Value& table = request.table();
    if (std::ranges::count_if(kMadeBy, [&](const char* key) { return table.has(key); }) != 1) {
        table.fail("a mesh needs exactly one of 'prop', 'model' and 'part'");
    }
    if (!table.has("prop")) {
        return table.has("model") ? planImport(request) : planParts(request);
    }
    return planProp(request, findProp(props, table["prop"]));
}

std::vector<GeneratorInfo> describeMeshes(const std::vector<Prop>& props) {
    std::vector<GeneratorInfo> generators = {
        {"model", "A model file, read by Assimp", withCommon(importSchema(), 0)},
        {"parts", "A prop made of shapes in the recipe",
         withCommon(recipePartsSchema(), kPartsGrime)}};
    for (const Prop& prop : props) {
        generators.push_back({prop.name, prop.summary, schemaOf(prop)});
    }
    return generators;
}

}  // namespace

AssetKind meshKind(std::vector<Prop> props) {
    const auto shared = std::make_shared<const std::vector<Prop>>(std::move(props));
    return {.section = "mesh",
            .madeBy = {kMadeBy.begin(), kMadeBy.end()},
            .plan = [shared](Request& request) { return planMesh(request, *shared); },
            .describe = [shared] { return describeMeshes(*shared); }};
}

}  // namespace salt
