#include "baker/library/plants/foliage.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "baker/kit/geometry/lod.hpp"
#include "common/math/exact.hpp"

namespace salt::library::plants {
namespace {

using namespace geometry;

constexpr float kGoldenAngle = 2.39996323F;
constexpr float kFewestCards = 6;
constexpr float kTreeSpray = 0.6F;  // metres

/// From a place in one of the four pictures.
vec2 uvIn(int picture, vec2 place) {
    return (vec2(picture % 2, picture / 2) + 0.005F + 0.99F * place) / 2.0F;
}

struct Card : Spray {
    vec3 colour{1};
    int picture = 0;
    bool flipped = false;

    vec3 centre() const { return base + along * (length / 2); }
};

/// The leaves as a cloud, which says how each point in it is lit.
class Mass {
  public:
    explicit Mass(const std::vector<Card>& cards) {
        for (const Card& card : cards) {
            points_.push_back(card.centre());
            bounds_.add(card.centre());
        }
        const float length = cards.front().length;
        radius_ = std::max(1.3F * length, 0.13F * glm::length(bounds_.size()));
        // A spray's leaves cover about a quarter of its length squared.
        opacity_ = 0.25F * length * length / (radius_ * radius_);
    }

    /// Away from the nearest clump, and from the whole.
    vec3 outward(vec3 point) const {
        vec3 sum(0);
        for (const vec3& other : points_) {
            sum += (point - other) * nearness(point, other);
        }
        const vec3 whole = unitOr((point - bounds_.centre()) / (bounds_.size() + radius_), vec3(0));
        return unitOr(unitOr(sum, whole) * 0.8F + whole + vec3(0, 0.45F, 0), {0, 1, 0});
    }

    /// The share of the sky's light that comes through from above and from outside.
    float openness(vec3 point, vec3 outward) const {
        const vec3 toward = unitOr(outward + vec3(0, 0.8F, 0), {0, 1, 0}) * radius_;
        float depth = 0;
        for (const vec3& other : points_) {
            depth +=
                nearness(point + 0.6F * toward, other) + nearness(point + 1.6F * toward, other);
        }
        return 1 / (1 + 1.2F * depth * opacity_);
    }

  private:
    float nearness(vec3 a, vec3 b) const {
        const float within = std::max(1 - glm::dot(a - b, a - b) / (radius_ * radius_), 0.0F);
        return within * within;
    }

    std::vector<vec3> points_;
    Bounds bounds_;
    float radius_ = 1;
    float opacity_ = 1;
};

/// Each next is the farthest from those before it, so any first few span the whole evenly.
void spreadOut(std::vector<Card>& cards) {
    std::vector<float> gaps(cards.size(), 1e30F);
    for (std::size_t done = 1; done < cards.size(); ++done) {
        std::size_t farthest = done;
        for (std::size_t index = done; index < cards.size(); ++index) {
            gaps[index] = std::min(gaps[index],
                                   glm::distance(cards[index].centre(), cards[done - 1].centre()));
            farthest = gaps[index] > gaps[farthest] ? index : farthest;
        }
        std::swap(cards[done], cards[farthest]);
        std::swap(gaps[done], gaps[farthest]);
    }
}

void addCard(Mesh& mesh, const Card& card, const Mass& mass, float growth,
             std::span<const vec2> outline) {
    // With fewer cards, more of them must show their face, so they hang round the outside.
    const vec3 out = mass.outward(card.centre());
    const vec3 level = unitOr({out.x, 0, out.z}, out);
    const float hang = 0.75F * (1 - 1 / growth);
    const vec3 along =
        unitOr(card.along - level * (hang * glm::dot(card.along, level)), card.along);
    const vec3 across = unitOr(glm::cross(along, card.facing + level * (3 * hang)), {1, 0, 0});
    const vec3 face = glm::cross(across, along);
    const float half = card.length * growth / 2;
    // A larger card draws back, so that the outline stays where it was.
    const vec3 centre = card.centre() - out * (0.3F * (half - card.length / 2));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const float side = card.flipped ? -1 : 1;
    for (const vec2 corner : outline) {
        const vec3 offset =
            (across * (0.93F * corner.x) + along * corner.y - face * (0.36F * std::abs(corner.x)));
        // Lit as the small card was.
        const vec3 sampled = card.centre() + offset * (card.length / 2);
        const vec3 outward = mass.outward(sampled);
        const vec3 own = glm::dot(face, outward) < 0 ? -face : face;
        const vec2 place(corner.y + side * corner.x, side * corner.x - corner.y);
        mesh.addVertex({centre + offset * half, glm::normalize(outward + 0.3F * own),
                        uvIn(card.picture, 0.5F + 0.5F * place),
                        card.colour * (0.22F + 0.78F * mass.openness(sampled, outward))});
    }
    for (std::uint32_t corner = 2; corner < outline.size(); ++corner) {
        mesh.addTriangle(first, first + corner - 1, first + corner);
    }
}

/// Moves a card inside, and trims what still sticks out.
void keepWithin(std::span<MeshVertex> corners, const Bounds& room) {
    Bounds own;
    for (const MeshVertex& corner : corners) {
        own.add(corner.position);
    }
    const vec3 shift = glm::max(room.min - own.min, 0.0F) + glm::min(room.max - own.max, 0.0F);
    for (MeshVertex& corner : corners) {
        corner.position = glm::clamp(corner.position + shift, room.min, room.max);
    }
}

/// As many as keep the look to within `error`, grown to make up for the rest.
Mesh cardMesh(const std::vector<Card>& cards, const Mass& mass, float length, float error,
              const Bounds* room) {
    // Across the stem and along it. From afar, a triangle of the leafiest part will do.
    constexpr std::array<vec2, 4> kWhole = {vec2(0, -1), vec2(1, 0), vec2(0, 1), vec2(-1, 0)};
    constexpr std::array<vec2, 3> kMiddle = {vec2(0.8F, -0.2F), vec2(0, 1), vec2(-0.8F, -0.2F)};
    const auto all = static_cast<float>(cards.size());
    const float share = error < 0.06F * length ? 1 : exact::pow(0.045F * length / error, 0.9F);
    const bool isFar = error > 0.25F * length;
    // Trees are few, and stand against the sky, where every gap shows.
    const float boost = isFar && length > kTreeSpray ? 2 : 1;
    const float count = std::min(std::max(std::floor(boost * share * all), kFewestCards), all);
    const float growth = exact::pow(std::sqrt(boost) * all / count, 0.42F) * (isFar ? 1.25F : 1);
    Mesh mesh;
    for (const Card& card : std::span(cards).first(static_cast<std::size_t>(count))) {
        const std::size_t first = mesh.vertices.size();
        addCard(mesh, card, mass, growth, isFar ? kMiddle : std::span<const vec2>(kWhole));
        if (room != nullptr) {
            keepWithin(std::span(mesh.vertices).subspan(first), *room);
        }
    }
    return mesh;
}

struct Fan {
    vec3 root;
    vec3 out;  ///< level, the way that it leans
    float height;
    float lean;
    float luck;
    int picture;
};

/// A level of detail of grass.
struct Thinning {
    float within;  ///< the largest error that it serves, as a share of the height
    int cards;     ///< of each tuft
    int everyTuft;
    int rows;
    float widening;
};

constexpr auto kThinnings = std::to_array<Thinning>({
    {0.04F, 8, 1, 2, 1},
    {0.12F, 6, 1, 1, 1},
    {0.35F, 3, 2, 0, 1.3F},
    {1e30F, 2, 3, 0, 1.5F},
});

/// A card that widens upward, and bends over in `rows` steps. With none, it is one triangle.
void addFan(Mesh& mesh, const Fan& fan, const Colouring& colouring, int rows, float widening) {
    const vec3 across(-fan.out.z, 0, fan.out.x);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const int steps = std::max(rows, 1);
    for (int row = 0; row <= steps; ++row) {
        const float up = static_cast<float>(row) / static_cast<float>(steps);
        const float leaning = fan.lean * (0.55F * up + 0.45F * up * up);
        const vec3 middle =
            fan.root + fan.height * (fan.out * leaning +
                                     vec3(0, up * (1 - 0.3F * leaning * leaning) - 0.04F, 0));
        for (const float side : {-1.0F, 1.0F}) {
            const float offset = side * glm::mix(rows == 0 ? 0 : 0.2F, 0.5F, up);
            // As the ground is lit, but rounded, so that a tuft has a bright side.
            const vec3 normal =
                vec3(0, 1, 0) + fan.out * (0.15F + 0.45F * up) + across * (0.6F * offset);
            mesh.addVertex({middle + across * (1.35F * offset * fan.height * widening),
                            glm::normalize(normal), uvIn(fan.picture, {0.5F + offset, 1 - up}),
                            colouring.shade(0.65F * fan.luck + 0.3F * (1 - up)) *
                                glm::mix(0.4F, 1.0F, std::min(1.4F * up, 1.0F)) *
                                (0.8F + 0.2F * fan.luck)});
        }
    }
    rows == 0 ? mesh.addTriangle(first, first + 3, first + 2) : mesh.joinGrid(2, rows + 1);
}

}  // namespace

vec3 Colouring::shade(float luck) const {
    constexpr float kBlend = 0.7F;
    const float dried = std::clamp((dryness * (1 + kBlend) - luck) / kBlend, 0.0F, 1.0F);
    return glm::mix(live, dry, dried) / brightest();
}

void addSprays(const PartList& parts, const std::vector<Spray>& sprays, const Colouring& colouring,
               Random& random) {
    if (sprays.empty()) {
        return;
    }
    // Boughs dry as a whole, so luck runs in a wave through the plant.
    const vec3 wave = random.direction() * (1.4F / sprays.front().length);
    std::vector<Card> cards;
    for (const Spray& spray : sprays) {
        Card card{spray};
        const float luck =
            0.25F + 0.25F * exact::sin(glm::dot(wave, spray.base)) + 0.5F * random.unit();
        card.colour = colouring.shade(luck) * random.range(0.7F, 1);
        card.picture = random.below(4);
        card.flipped = random.chance(0.5F);
        cards.push_back(card);
    }
    const float length = std::ranges::max(sprays, {}, &Spray::length).length / 1.2F;
    spreadOut(cards);
    const Mass mass(cards);
    const Mesh finest = cardMesh(cards, mass, length, 0, nullptr);
    const Bounds room = finest.bounds();
    Part& part = parts.add(finest);
    part.paint(colouring.brightest()).paintable().keepUv();
    for (const float error : kAllLodErrors) {
        part.coarse(error, cardMesh(cards, mass, length, error, &room));
    }
}

void addTufts(const PartList& parts, const std::vector<Tuft>& tufts, const Colouring& colouring,
              Random& random) {
    const int cards = tufts.size() == 1 ? 8 : 4;
    std::vector<Fan> fans;
    for (const Tuft& tuft : tufts) {
        const float turn = random.range(0, kTau);
        const float luck = random.unit();
        for (int card = 0; card < cards; ++card) {
            const float angle = turn + kGoldenAngle * static_cast<float>(card);
            const vec3 out(exact::cos(angle), 0, exact::sin(angle));
            // The first three stand tallest, and are all that shows from afar.
            const float outer =
                card < 3 ? 0.15F : static_cast<float>(card) / static_cast<float>(cards - 1);
            const float height = tuft.height * (1 - 0.3F * outer) * random.range(0.85F, 1.05F);
            const float ownLuck = 0.5F * (luck + random.unit());
            const int row = random.chance(tuft.heads * (1.3F - outer)) ? 2 : 0;
            fans.push_back({tuft.root + out * (0.12F * height * (1.5F * outer - 0.5F)), out, height,
                            tuft.splay * (0.4F + 1.5F * outer), ownLuck, row + random.below(2)});
        }
    }
    Bounds room;
    const auto meshOf = [&](const Thinning& thinning) {
        Mesh mesh;
        for (int index = 0; index < std::ssize(fans); ++index) {
            if (index % cards < thinning.cards && index / cards % thinning.everyTuft == 0) {
                const float more =
                    tufts.size() > 1 ? std::sqrt(static_cast<float>(thinning.everyTuft)) : 1;
                const std::size_t first = mesh.vertices.size();
                addFan(mesh, fans[index], colouring, thinning.rows, thinning.widening * more);
                if (!room.empty()) {
                    keepWithin(std::span(mesh.vertices).subspan(first), room);
                }
            }
        }
        return mesh;
    };
    const Mesh finest = meshOf(kThinnings.front());
    room = finest.bounds();
    Part& part = parts.add(finest);
    part.paint(colouring.brightest()).paintable().keepUv();
    for (const float error : kAllLodErrors) {
        part.coarse(error, meshOf(*std::ranges::find_if(kThinnings, [&](const Thinning& each) {
                        return error < each.within * tufts.front().height;
                    })));
    }
}

}  // namespace salt::library::plants
