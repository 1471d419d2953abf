#include "baker/kinds/mesh/script_parts.hpp"

#include <variant>

#include "baker/base/colours.hpp"
#include "baker/kinds/mesh/mesh_colliders.hpp"
#include "baker/kinds/mesh/script_shapes.hpp"
#include "baker/kinds/mesh/shapes.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mesh {
namespace {

using namespace geometry;
using lua::Call;
using lua::Functions;

constexpr std::size_t kMostFittings = 2'000;

struct Parts {
    PartList list;
    Value defaults;  ///< for the keys of pieceSchema()
    Tally* tally;
};

using UsedProp = std::variant<const Prop*, const lua::Source*>;

lua::Object derived(const Call& call, PartList list) {
    const Parts& parts = call.object<Parts>();
    return {"Parts", Parts{std::move(list), parts.defaults, parts.tally}};
}

const PartList& listOf(const Call& call) {
    return call.object<Parts>().list;
}

const PartList& listForFitting(const Call& call) {
    if (++call.object<Parts>().tally->fittings > kMostFittings) {
        fail("a prop may have {} nodes, colliders, lamps, labels and other props", kMostFittings);
    }
    return listOf(call);
}

Value overDefaults(const Call& call) {
    Value keys = call.object<Parts>().defaults;
    keys.setPlace(call["keys"].place());
    for (const std::string& key : call["keys"].keys()) {
        keys.set(key, call["keys"][key]);
    }
    return keys;
}

Param point(param::Name name, param::Name help) {
    return param::vector(name, {0, 0, 0}, -kReach, kReach, help);
}

Param direction(param::Name name, std::initializer_list<double> fallback, param::Name help) {
    return param::vector(name, fallback, -kReach, kReach, help);
}

vec3 unitOf(const Value& keys, const char* key) {
    if (keys[key].vec3() == vec3(0)) {
        fail("'{}' has no direction", key);
    }
    return glm::normalize(keys[key].vec3());
}

Functions frameMethods() {
    const Schema piece = pieceSchema();
    const auto angle = [](param::Name name, param::Name help) {
        return param::number(name, 0, -3600, 3600, help);
    };
    return {
        {"Parts:add",
         "Adds a shape",
         {lua::object("shape", "Shape", ""),
          lua::uncheckedTable("keys", piece, "as for a recipe's part")},
         "",
         [piece](const Call& call) {
             const Parts& parts = call.object<Parts>();
             const Value keys = resolve(piece, overDefaults(call));
             parts.tally->materials.try_emplace(keys["material"].text(), keys["material"].place());
             parts.tally->pieces.add(parts.list, shapeOf(call, "shape"), keys);
             return Value();
         }},
        {"Parts:with",
         "The same parts, with other defaults for what is added",
         {lua::uncheckedTable("keys", piece, "such as the material")},
         "Parts",
         [piece](const Call& call) {
             Parts parts = call.object<Parts>();
             parts.defaults = overDefaults(call);
             resolve(piece, parts.defaults);
             return lua::Object{"Parts", parts};
         }},
        {"Parts:at",
         "The same parts, with their origin elsewhere",
         {point("origin", "").required(), angle("yaw", "degrees about Y"),
          angle("pitch", "about X"), angle("roll", "about Z")},
         "Parts",
         [](const Call& call) {
             return derived(
                 call,
                 listOf(call).at(call["origin"].vec3(), radians(call["yaw"].number()),
                                 radians(call["pitch"].number()), radians(call["roll"].number())));
         }},
        {"Parts:mirrored",
         "The same parts, in a mirror",
         {param::choice("axis", {"x", "y", "z"}, "the one that is reversed")},
         "Parts",
         [](const Call& call) {
             return derived(call, listOf(call).bothSides(call["axis"].text()[0] - 'x').back());
         }},
        {"Parts:node",
         "Parts that move as one, about this origin",
         {param::text("name", "", "").required(), param::table("keys", motionSchema(), "how")},
         "Parts",
         [](const Call& call) {
             return derived(
                 call, listForFitting(call).node(call["name"].text(), nodeExtrasOf(call["keys"])));
         }},
    };
}

Value addCollider(const Call& call) {
    listForFitting(call).collider(handMadeCollider(call["keys"]));
    return {};
}

Value addIndoors(const Call& call) {
    listForFitting(call).indoors(roomOf(call["keys"]));
    return {};
}

Value addLamp(const Call& call) {
    const Value& keys = call["keys"];
    listForFitting(call).lamp({keys["at"].vec3(), unitOf(keys, "direction"), keys["colour"].vec3(),
                               keys["intensity"].number(), keys["range"].number(),
                               radians(keys["cone"].number())});
    return {};
}

Value addLabel(const Call& call) {
    const Value& keys = call["keys"];
    const vec3 normal = unitOf(keys, "normal");
    const vec3 across = glm::cross(unitOf(keys, "up"), normal);
    if (across == vec3(0)) {
        fail("'up' lies along 'normal'");
    }
    listForFitting(call).label({keys["kind"].text(), keys["at"].vec3(), keys["size"].vec2(), normal,
                                glm::normalize(glm::cross(normal, across)),
                                keys["depth"].number()});
    return {};
}

Functions fittingMethods() {
    const Schema lamp = {
        point("at", "the bulb"),
        direction("direction", {0, -1, 0}, "where it points"),
        param::radiance("colour", "#ffd9a0", "of its light"),
        param::number("intensity", 30, 0, 100'000, "on a surface 1 m away"),
        param::number("range", 15, 0.1, 200, "metres"),
        param::number("cone", 180, 1, 180, "degrees from its direction to its edge")};
    const Schema label = {
        param::text("kind", "", "of slot, or a decal's name").required(),
        point("at", "its centre"),
        param::vector("size", {1, 1}, 0.001, kReach, "across and up"),
        direction("normal", {0, 0, 1}, "the way that it faces"),
        direction("up", {0, 1, 0}, ""),
        param::number("depth", 0.01, 0.001, 1, "how far off the surface may lie")};
    return {
        {"Parts:collider",
         "Adds a box or a slope that stops bodies, and is not drawn",
         {param::table("keys", handMadeSchema(), "")},
         "",
         addCollider},
        {"Parts:indoors",
         "Adds a volume under a roof",
         {param::table("keys", roomSchema(), "")},
         "",
         addIndoors},
        {"Parts:lamp", "Adds a light", {param::table("keys", lamp, "")}, "", addLamp},
        {"Parts:label",
         "Adds a place for a logo, a number or a sign",
         {param::table("keys", label, "")},
         "",
         addLabel},
    };
}

Functions propFunctions(lua::Session* session, const std::vector<Prop>& props) {
    return {
        {"prop",
         "Names another prop, for Parts:prop; call it at the top of the file",
         {param::text("name", "", "a built-in prop, or a script's file").required()},
         "Prop",
         [session, &props](const Call& call) {
             const Value& name = call["name"];
             if (lowerCase(name.text()).ends_with(".lua")) {
                 return lua::Object{"Prop", UsedProp(&session->use(name))};
             }
             const Prop& prop = findProp(
                 props, name,
                 " (a recipe's own [mesh] can be a part only there, with shape = \"mesh\")");
             session->note(prop.name);
             return lua::Object{"Prop", UsedProp(&prop)};
         }},
        {"Parts:prop",
         "Adds another prop at this origin, with its colliders, lamps, labels and nodes",
         {lua::object("prop", "Prop", ""), lua::uncheckedTable("params", {}, "its parameters")},
         "",
         [session](const Call& call) {
             const UsedProp& used = call.object<UsedProp>("prop");
             const std::uint32_t seed = session->nextSeed();
             const PartList& list = listForFitting(call);
             if (const Prop* const* prop = std::get_if<const Prop*>(&used)) {
                 Random random(seed);
                 (*prop)->build(list, resolve((*prop)->schema, call["params"]), random);
             } else {
                 session->call(*std::get<const lua::Source*>(used), call["params"], seed,
                               {derived(call, list)});
             }
             return Value();
         }},
    };
}

}  // namespace

lua::Object partsObject(PartList parts, Tally& tally) {
    return {"Parts", Parts{std::move(parts), Value::table(), &tally}};
}

Functions partsFunctions(lua::Session* session, const std::vector<Prop>& props) {
    Functions functions;
    for (const Functions& more :
         {frameMethods(), fittingMethods(), propFunctions(session, props)}) {
        functions.insert(functions.end(), more.begin(), more.end());
    }
    return functions;
}

}  // namespace salt::kinds::mesh
