#include "baker/library/plants/plants.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/library/plants/habits.hpp"
#include "common/image/colour.hpp"
#include "common/math/exact.hpp"

namespace salt::library::plants {
namespace {

using namespace geometry;

/// What a plant has where its parameters say nothing.
struct Habit {
    const char* name;
    const char* leaves;
    std::uint32_t colour;  ///< sRGB, as are the next two
    std::uint32_t dry;
    std::uint32_t bark;
    float width;  ///< as a share of its height
    float trunk;
    float flatness;
};

constexpr auto kTrees = std::to_array<Habit>({
    {"broadleaf", "plant_leaves", 0x6B8048, 0xA08F55, 0xB5A898, 0.95F, 0.27F, 0.2F},
    {"conifer", "plant_needles", 0x586F48, 0x96703F, 0xA8917C, 0.5F, 0.12F, 0},
    {"pine", "plant_needles", 0x66784A, 0x967A4E, 0xBFA48E, 0.85F, 0.52F, 0.9F},
    {"bare", "plant_twigs", 0x857C72, 0x9A948A, 0xD0CED0, 0.85F, 0.27F, 0},
});
constexpr auto kShrubs = std::to_array<Habit>({
    {"round", "plant_small_leaves", 0x77845A, 0xA1926F, 0xB5A898, 1.35F, 0, 0},
    {"thorn", "plant_small_leaves", 0x838A69, 0x9E9075, 0xCFC6BA, 1.6F, 0, 0.5F},
    {"broom", "plant_needles", 0x7F8C5E, 0xA89A78, 0xB5A898, 0.95F, 0, 0},
    {"bare", "plant_twigs", 0x968B78, 0xB0A794, 0xDDD8D0, 1.35F, 0, 0},
});

const Habit& habitOf(std::span<const Habit> habits, const Value& params) {
    return *std::ranges::find_if(
        habits, [&](const Habit& habit) { return params["habit"].text() == habit.name; });
}

float numberOr(const Value& params, const char* key, float usual) {
    return params.has(key) ? params[key].number() : usual;
}

vec3 colourOr(const Value& params, const char* key, std::uint32_t usual) {
    return params.has(key) ? params[key].vec3() : hexColour(usual);
}

Form formOf(const Habit& habit, const Value& params) {
    const float height = params["height"].number();
    return {.height = height,
            .width = numberOr(params, "width", habit.width * height),
            .trunk = numberOr(params, "trunk", habit.trunk),
            .gnarl = params["gnarl"].number(),
            .lean = exact::tan(radians(params["lean"].number())),
            .flatness = habit.flatness,
            .fullness = params["leaves"].number()};
}

/// `give` is the share of its height by which a fresh breeze moves its top. Wood and leaves go by
/// one rule, so they stay together.
void addPlant(const PartList& parts, const Plant& plant, const Form& form, const Habit& habit,
              const Value& params, float give, Random& random) {
    const float sway = params["sway"].number() * give;
    const auto reach = [form, sway](vec3 point) {
        const float up = std::max(point.y, 0.0F) / form.height;
        const float out = glm::length(vec2(point.x - form.lean * point.y, point.z));
        return sway *
               (form.height * up * up + 2.5F * out * out / form.width * std::min(4 * up, 1.0F));
    };
    const float period = 0.6F + 0.9F * std::sqrt(form.height);
    const auto swaying = [&](float flutter) {
        return sway > 0 ? parts.swaying({reach, {period, flutter}}) : parts;
    };
    const std::string leaves =
        params.has("leaf_material") ? params["leaf_material"].text() : habit.leaves;
    plant.wood.addTo(swaying(0).with({.material = params["bark_material"].text(),
                                      .paint = colourOr(params, "bark_colour", habit.bark),
                                      .clean = true}),
                     leaves == "plant_twigs" || form.fullness < 0.3F);
    addSprays(swaying(leaves == "plant_twigs" ? 0 : 0.2F).with({.material = leaves, .clean = true}),
              plant.sprays,
              {colourOr(params, "colour", habit.colour), colourOr(params, "dry_colour", habit.dry),
               params["dryness"].number()},
              random);
}

void buildTree(const PartList& parts, const Value& params, Random& random) {
    const Habit& habit = habitOf(kTrees, params);
    const std::string_view name = habit.name;
    Form form = formOf(habit, params);
    const float size = std::sqrt(form.width * form.height);
    form.radius = 0.027F * size * params["girth"].number();
    form.spray = std::min(0.3F + 0.085F * size, 0.3F * size);
    form.radius *= name == "conifer" ? 0.85F : 1;
    form.spray *= name == "conifer" ? 1.15F : 1;
    form.fullness *= name == "bare" ? 0.45F : 1;
    const Plant plant = name == "conifer" ? conicalTree(form, random) : spreadingTree(form, random);
    addPlant(parts, plant, form, habit, params, name == "bare" ? 0.014F : 0.032F, random);
    plant.wood.addColliders(parts);
}

void buildShrub(const PartList& parts, const Value& params, Random& random) {
    const Habit& habit = habitOf(kShrubs, params);
    const std::string_view name = habit.name;
    Form form = formOf(habit, params);
    const float size = std::sqrt(form.width * form.height);
    form.radius = 0.026F * size;
    form.spray = std::min(0.18F + 0.2F * size, 0.5F * size);
    form.fullness *= name == "thorn" || name == "bare" ? 0.65F : 1;
    addPlant(parts, bush(form, name == "broom" ? 1 : 0, random), form, habit, params,
             name == "bare" ? 0.04F : 0.09F, random);
}

void buildGrass(const PartList& parts, const Value& params, Random& random) {
    constexpr float kGoldenAngle = 2.39996323F;
    constexpr int kMostTufts = 200;
    const float height = params["height"].number();
    const float radius = params["width"].number() / 2;
    const int count =
        std::min(1 + static_cast<int>(9 * radius * radius / (height * height)), kMostTufts);
    std::vector<Tuft> tufts;
    for (int index = 0; index < count; ++index) {
        const float angle = kGoldenAngle * static_cast<float>(index) + random.spread(0.5F);
        const float out = std::sqrt(static_cast<float>(index) / static_cast<float>(count));
        const float share = index == 0 ? 1 : (1 - 0.35F * out) * random.range(0.7F, 1.1F);
        tufts.push_back({vec3(exact::cos(angle), 0, exact::sin(angle)) * (out * radius),
                         share * height, params["splay"].number(), params["heads"].number()});
    }
    const float sway = params["sway"].number();
    const auto reach = [height, sway](vec3 point) {
        const float up = std::max(point.y, 0.0F) / height;
        return sway * 0.3F * height * up * up;
    };
    const PartList swaying =
        sway > 0 ? parts.swaying({reach, {0.5F + std::sqrt(height), 0.25F}}) : parts;
    addTufts(swaying.with({.material = params["leaf_material"].text(), .clean = true}), tufts,
             {params["colour"].vec3(), params["dry_colour"].vec3(), params["dryness"].number()},
             random);
}

Schema sharedKeys(double dryness) {
    return {param::number("dryness", dryness, 0, 1, "the share of it that has its dry colour"),
            param::number("sway", 1, 0, 4, "multiplies how far the wind moves it")};
}

Schema woodyKeys(std::span<const Habit> habits, const Schema& own) {
    std::vector<std::string> names;
    for (const Habit& habit : habits) {
        names.emplace_back(habit.name);
    }
    const Schema rest = {
        param::number("gnarl", 0.35, 0, 1, "how crooked it grows"),
        param::number("lean", 0, -35, 35, "degrees toward +X"),
        param::number("leaves", 1, 0, 1,
                      "the share of its leaves, or if bare its twigs, that it has"),
        param::colour("colour", "#6b8048", "of live leaves; by its habit if absent").optional(),
        param::colour("dry_colour", "#a08f55", "of dry ones; likewise").optional(),
        param::colour("bark_colour", "#b5a898", "tints its bark; likewise").optional(),
        param::text("leaf_material", "", "a [material] of four sprays; likewise").optional(),
        param::text("bark_material", "plant_bark", "a [material]")};
    return joined(joined(joined({param::choice("habit", names, "how it grows")}, own), rest),
                  sharedKeys(0.1));
}

}  // namespace

std::vector<kinds::mesh::Prop> plantProps() {
    const Schema tree = {
        param::number("height", 7, 1.5, 40, "metres"),
        param::number("width", 6, 0.5, 40, "of its crown; by its habit if absent").optional(),
        param::number("trunk", 0.3, 0, 0.8, "the share of its height below the crown; likewise")
            .optional(),
        param::number("girth", 1, 0.3, 2.5, "multiplies the thickness of its wood")};
    const Schema shrub = {
        param::number("height", 1.1, 0.2, 5, "metres"),
        param::number("width", 1.5, 0.2, 8, "metres; by its habit if absent").optional()};
    const Schema grass = {
        param::number("height", 0.5, 0.05, 3, "metres"),
        param::number("width", 0, 0, 6, "metres across a patch of tufts; 0 is one tuft"),
        param::number("splay", 0.5, 0, 1, "from upright, as reeds, to fallen open"),
        param::number("heads", 0.35, 0, 1, "how much of it is in seed"),
        param::colour("colour", "#7d8f55", "of live blades"),
        param::colour("dry_colour", "#c4b48e", "of dry ones"),
        param::text("leaf_material", "plant_grass", "a [material] of four tufts")};
    return {{"tree", "A tree: in leaf, in needles or bare", woodyKeys(kTrees, tree), buildTree, 0},
            {"shrub", "A bush of many stems, which stops nothing", woodyKeys(kShrubs, shrub),
             buildShrub, 0},
            {"grass", "A tuft of grass, or a patch of them", joined(grass, sharedKeys(0.3)),
             buildGrass, 0}};
}

}  // namespace salt::library::plants
