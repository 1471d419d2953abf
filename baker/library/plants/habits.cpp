#include "baker/library/plants/habits.hpp"

#include <algorithm>
#include <cmath>

#include "common/math/exact.hpp"

namespace salt::library::plants {
namespace {

using geometry::unitOr;

constexpr float kGoldenAngle = 2.39996323F;
constexpr vec3 kUp(0, 1, 0);
constexpr int kMostShoots = 420;

struct Bough {
    vec3 centre;
    vec3 radii;
};

vec3 level(float angle) {
    return {exact::cos(angle), 0, exact::sin(angle)};
}

/// Boughs of unequal sizes over the surface of a crown, from its top down to `lowest` (-1 to 1).
std::vector<Bough> boughsOver(const Bough& crown, int count, float lowest, float flatness,
                              Random& random) {
    const float turn = random.range(0, kTau);
    const float usual = 1.45F / std::sqrt(static_cast<float>(count));
    std::vector<Bough> boughs;
    for (int index = 0; index < count; ++index) {
        const float y =
            glm::mix(1.0F, lowest, (static_cast<float>(index) + 0.3F) / static_cast<float>(count));
        const float angle = turn + kGoldenAngle * static_cast<float>(index) + random.spread(0.5F);
        const float share = usual * random.range(0.7F, 1.2F);
        const float out = index == 0 ? 1 : random.range(0.7F, 1.15F);
        const float across = share * (0.7F * crown.radii.x + 0.3F * crown.radii.y);
        const vec3 radii(across, share * crown.radii.y * glm::mix(0.85F, 0.45F, flatness), across);
        boughs.push_back({crown.centre + (level(angle) * std::sqrt(1 - y * y) + kUp * y) * out *
                                             glm::max(crown.radii - radii, 0.3F * crown.radii),
                          radii});
    }
    return boughs;
}

/// Grows shoots all through the boughs, and returns their tips. `cover` is about how many layers
/// of sprays, at one for each, lie over a bough.
std::vector<int> fillBoughs(Wood& wood, const std::vector<Bough>& boughs, const Form& form,
                            float cover, Growth growth, Random& random) {
    std::vector<int> tips;
    const int most = kMostShoots / static_cast<int>(boughs.size());
    for (const Bough& bough : boughs) {
        const float area = 2 * kTau * bough.radii.x * (bough.radii.x + 2 * bough.radii.y) / 3;
        const int count =
            std::clamp(static_cast<int>(cover * area / (form.spray * form.spray)), 3, most);
        for (int shoot = 0; shoot < count; ++shoot) {
            vec3 out = random.direction();
            out.y = out.y < -0.5F ? -out.y : out.y;
            const vec3 room = glm::max(bough.radii - 0.45F * form.spray, 0.5F * bough.radii);
            vec3 tip = bough.centre + out * room * random.range(0.65F, 1.1F);
            tip.y = std::max(tip.y, 0.3F * form.spray);
            tips.push_back(wood.reach(tip, growth, random));
        }
    }
    return tips;
}

/// One spray goes on from each tip, and one leaves the joint before it. `bias` turns them all.
std::vector<Spray> spraysAt(const Wood& wood, const std::vector<int>& tips, vec3 middle,
                            const Form& form, vec3 bias, Random& random) {
    std::vector<Spray> sprays;
    for (const int tip : tips) {
        const Joint& end = wood.joints()[tip];
        const vec3 out = unitOr(end.position - middle, kUp);
        for (const Joint* joint : {&end, &wood.joints()[end.parent]}) {
            const vec3 stray = random.direction() * (joint == &end ? 0.5F : 1.3F);
            vec3 along = unitOr(0.8F * joint->direction + 0.3F * out + stray + bias, kUp);
            along = unitOr(along * vec3(1, 1 - 0.5F * form.flatness, 1), kUp);
            const vec3 facing = 0.7F * out + 0.4F * kUp + 0.8F * random.direction();
            const float length = form.spray * random.range(0.8F, 1.2F);
            if (random.chance(form.fullness)) {
                sprays.push_back(
                    {joint->position - along * (0.08F * length), along, facing, length});
            }
        }
    }
    return sprays;
}

/// From under the ground, so that it stands on a slope too, through the joints of its flare.
Wood rooted(const Form& form, Random& random) {
    Wood wood({0, -2 * form.radius, 0});
    const Growth straight{.step = 2 * form.radius, .gnarl = 0};
    wood.grow(wood.grow(0, vec3(0), straight, random), {0, 2.4F * form.radius, 0}, straight,
              random);
    return wood;
}

int lastOf(const Wood& wood) {
    return static_cast<int>(wood.joints().size()) - 1;
}

}  // namespace

Plant spreadingTree(const Form& form, Random& random) {
    const float clear = std::max(form.trunk * form.height, 4 * form.radius);
    const float depth = std::max(form.height - clear, 0.2F * form.height);
    const vec3 aside = level(random.range(0, kTau)) * (0.12F * form.gnarl * form.height);
    const vec3 slant = vec3(form.lean * form.height, 0, 0) + aside;
    const Bough crown{slant + kUp * (form.height - 0.56F * depth),
                      {form.width / 2, 0.56F * depth, form.width / 2}};
    const std::vector<Bough> boughs =
        boughsOver(crown, 12 + random.below(5), -0.6F, form.flatness, random);

    Wood wood = rooted(form, random);
    Growth growth{.step = form.height / 18, .gnarl = 0.1F + 0.6F * form.gnarl, .rise = 0.4F};
    const int fork =
        wood.grow(lastOf(wood), slant * (0.8F * clear / form.height) + kUp * clear, growth, random);
    growth.gnarl = 0.25F + 0.9F * form.gnarl;
    growth.lowestFork = 0.85F * wood.joints()[fork].travelled;
    growth.haste = 0.62F;
    for (const Bough& bough : boughs) {
        wood.reach(bough.centre - kUp * (0.3F * bough.radii.y), growth, random);
    }
    growth.step = 0.42F * form.spray;
    growth.haste = 0.5F;
    const std::vector<int> tips = fillBoughs(wood, boughs, form, 1.35F, growth, random);
    wood.thicken(form.radius, 0.006F * form.spray);
    std::vector<Spray> sprays = spraysAt(wood, tips, crown.centre, form, vec3(0), random);
    return {std::move(wood), std::move(sprays)};
}

Plant conicalTree(const Form& form, Random& random) {
    Wood wood = rooted(form, random);
    const float gap = std::max(0.36F * form.spray, form.height / 34);
    const int first = lastOf(wood) + 1;
    const vec3 top(form.lean * form.height, form.height - 0.6F * form.spray, 0);
    const int last =
        wood.grow(first - 1, top, {.step = gap, .gnarl = 0.3F * form.gnarl, .rise = 2}, random);
    std::vector<Spray> sprays;
    const auto addSpray = [&](vec3 base, vec3 along, vec3 facing, float length) {
        const vec3 stray = 0.2F * random.direction();
        if (random.chance(form.fullness)) {
            sprays.push_back({base, glm::normalize(along + stray), facing + stray, length});
        }
    };
    float angle = random.range(0, kTau);
    for (int whorl = first; whorl <= last; ++whorl) {
        const vec3 at = wood.joints()[whorl].position;
        const float up = (at.y / form.height - form.trunk) / (1 - form.trunk);
        const float widest = form.width / 2 * (1 - up) * std::min(1.0F, 0.75F + 2 * up);
        for (int branch = 0; up >= 0 && branch < (up < 0.7F ? 5 : 4); ++branch) {
            angle += kGoldenAngle + random.spread(0.3F);
            const float whole = widest * random.range(0.9F - 0.6F * form.gnarl, 1.12F);
            const float size = std::min(form.spray, 0.5F * form.spray + 0.7F * whole);
            // The old, low branches sag; the young ones reach up.
            const vec3 out = glm::normalize(level(angle) +
                                            kUp * (0.75F * up * up - 0.3F + random.spread(0.12F)));
            const vec3 side = glm::cross(kUp, level(angle));
            const int from = lastOf(wood) + 1;
            const int tip = wood.grow(whorl, at + out * std::max(whole - 0.45F * size, 0.1F * size),
                                      {.step = 0.36F * form.spray,
                                       .gnarl = 0.15F + 0.4F * form.gnarl,
                                       .rise = 0.45F,
                                       .haste = 0},
                                      random);
            // One hangs by the trunk and faces out, so that the tree is not see-through.
            addSpray(at + level(angle) * (0.2F * whole) + kUp * (0.4F * size),
                     0.55F * level(angle) - kUp, level(angle), 1.2F * size);
            const vec3 roll = side * random.spread(1.2F);
            addSpray(wood.joints()[tip].position - out * (0.25F * size), out, kUp + roll, size);
            for (int joint = tip - 1; joint >= from && joint > tip - 5; --joint) {
                for (const float hand : {-1.0F, 1.0F}) {
                    const float hang = random.range(0.2F, 1.3F);
                    if (random.chance(0.75F)) {
                        addSpray(wood.joints()[joint].position,
                                 out + side * (0.8F * hand) - kUp * hang,
                                 kUp + side * hand + 0.5F * out, 0.9F * size);
                    }
                }
            }
        }
    }
    for (const vec3 facing : {vec3(1, 0, 0), vec3(0, 0, 1)}) {
        addSpray(wood.joints()[last].position - kUp * (0.1F * form.spray), 3.0F * kUp, facing,
                 0.7F * form.spray);
    }
    wood.thicken(form.radius, 0.006F * form.spray);
    return {std::move(wood), std::move(sprays)};
}

Plant bush(const Form& form, float upright, Random& random) {
    const vec3 slant(form.lean * form.height, 0, 0);
    const Bough crown{slant + kUp * (0.27F * form.height),
                      {form.width / 2, 0.73F * form.height - 0.3F * form.spray, form.width / 2}};
    const std::vector<Bough> boughs = boughsOver(
        crown, 9 + random.below(4), glm::mix(-0.2F, 0.05F, upright), form.flatness, random);
    Wood wood({0, -0.08F * form.height, 0});
    Growth growth{.step = 0.13F * std::max(form.height, form.width / 2),
                  .gnarl = 0.2F + form.gnarl,
                  .rise = 0.3F + upright,
                  .haste = 1};
    for (const Bough& bough : boughs) {
        wood.reach(bough.centre, growth, random);
    }
    growth.step = 0.5F * form.spray;
    growth.haste = glm::mix(0.55F, 0.85F, upright);
    const std::vector<int> tips = fillBoughs(wood, boughs, form, 1.1F, growth, random);
    wood.thicken(form.radius, 0.005F * form.spray);
    std::vector<Spray> sprays =
        spraysAt(wood, tips, kUp * (0.1F * form.height), form, kUp * (0.2F + 2 * upright), random);
    return {std::move(wood), std::move(sprays)};
}

}  // namespace salt::library::plants
