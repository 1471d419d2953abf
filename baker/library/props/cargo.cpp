#include "baker/library/props/cargo.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/geometry/soft_shapes.hpp"
#include "baker/library/props/loads.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

constexpr float kDeck = kPalletSize.y;

/// Two rows of crates inside `size`, of which one reaches its height.
std::vector<Bounds> cratesWithin(vec3 size, Random& random) {
    constexpr float kGap = 0.03F;  // metres
    const int columns = std::max(piecesIn(size.x, 0.85F), 2);
    const vec3 cell(size.x / static_cast<float>(columns), 0, size.z / 2);
    const int tallest = random.below(2 * columns);
    std::vector<Bounds> crates;
    for (const float x : spreadEvenly(columns, size.x - cell.x)) {
        for (const float z : spreadEvenly(2, cell.z)) {
            const float share = std::ssize(crates) == tallest ? 1 : random.range(0.55F, 0.92F);
            const vec3 reach = cell / 2.0F - vec3(kGap, 0, kGap);
            crates.push_back(
                {vec3(x, kDeck, z) - reach, vec3(x, share * size.y - 0.04F, z) + reach});
        }
    }
    return crates;
}

void addLashing(const PartList& parts, std::vector<vec3> path) {
    constexpr float kRadius = 0.011F;
    const vec3 front = path.front();
    const vec3 back = path.back();
    for (vec3& point : path) {
        point.y += 0.6F * kRadius;
    }
    path.insert(path.begin(), {front.x, 0.1F, front.z - 0.05F});
    path.emplace_back(back.x, 0.1F, back.z + 0.05F);
    parts.add(pipe(path, kRadius, 5)).finish(kRope);
    for (const vec3 hem : {front, back}) {
        const vec3 knot = hem + vec3(0, 0.25F, 0);
        const vec3 out(0, 0, hem.z > 0 ? 0.02F : -0.02F);
        parts.add(sphere(0.026F, 6)).scaled({1, 1.5F, 1}).at(knot).finish(kRope);
        parts
            .add(tube(
                {knot, knot + out + vec3(0.04F, -0.05F, 0), knot + out + vec3(0.05F, -0.2F, 0)},
                kRadius, 4, 0.06F))
            .finish(kRope);
    }
}

void buildTarpedCargo(const PartList& parts, const Value& params, Random& random) {
    const vec3 size = params["size"].vec3();
    const std::vector<Bounds> crates = cratesWithin(size, random);
    const std::vector<float> lashings =
        spreadEvenly(std::max(piecesIn(size.x, 0.9F), 2), 0.66F * size.x);
    const Tarp tarp(size, crates, lashings, random.next());
    const auto cloth = [&](float cell) {
        return recoloured(tarp.mesh(cell), [&](const MeshVertex& vertex) {
            // The sun bleaches the top, and dirt stays deep in the folds.
            const vec2 proud =
                glm::abs(vec2(vertex.position.x, vertex.position.z)) - vec2(size.x, size.z) / 2.0F;
            const float crest = glm::smoothstep(0.0F, 0.09F, std::max(proud.x, proud.y));
            return vec3(0.62F + 0.42F * std::max(vertex.normal.y, crest));
        });
    };
    parts.add(cloth(0.06F)).finish({.material = "tarp", .paint = 0x2B5C86, .paintable = true});
    for (const float x : lashings) {
        addLashing(parts, tarp.pathOver(x));
    }
    const vec2 count(piecesIn(size.x, kPalletSize.x), piecesIn(size.z, kPalletSize.z));
    const vec2 cell = (vec2(size.x, size.z) - 0.04F) / count;
    for (const float x : spreadEvenly(static_cast<int>(count.x), cell.x * (count.x - 1))) {
        for (const float z : spreadEvenly(static_cast<int>(count.y), cell.y * (count.y - 1))) {
            const vec3 fit(0.98F * cell.x / kPalletSize.x, 1, 0.98F * cell.y / kPalletSize.z);
            addPlainPallet(parts.at({x, 0, z}).within(scaling(fit)), random);
        }
    }
    for (Bounds crate : crates) {
        parts.add(block(crate.min, {crate.max.x, 0.35F * size.y, crate.max.z}, 0))
            .finish(kPlywood)
            .shade(0.6F)
            .goneAt(0.025F);
        crate.add(Bounds{crate.min - vec3(0.03F, kDeck, 0.03F), crate.max + 0.03F});
        parts.collider(crate.centre(), crate.size(), SurfaceType::Soft);
    }
}

void buildSandbags(const PartList& parts, const Value& params, Random& random) {
    constexpr float kCourse = 0.148F;
    constexpr float kThickness = 0.17F;
    const float length = params["length"].number();
    const int layers = params["layers"].integer();
    const int bags = std::max(piecesIn(length, 0.56F), 2);
    const float pitch = length / static_cast<float>(bags);
    const auto lay = [&](vec3 place, vec3 size, float yaw, float load) {
        const float droop = place.y > 0 ? random.range(0.015F, 0.04F) : 0;
        const std::uint32_t seed = random.next();
        const vec3 tilt = random.inBox(vec3(-0.07F), vec3(0.07F));
        const float shade = random.range(0.7F, 1.15F);
        const vec3 dye = random.chance(0.25F) ? vec3(0.75F, 0.88F, 0.72F) : vec3(1);
        const PartList bag = parts.at(place + vec3(0, 0, 0.3F * tilt.x), yaw + tilt.y, tilt.z)
                                 .with({.material = "burlap", .shade = shade});
        const Mesh sack =
            recoloured(sandbag(size, load, droop, seed), [&](const MeshVertex& vertex) {
                return dye * (0.5F + 0.55F * glm::smoothstep(0.0F, size.y, vertex.position.y));
            });
        bag.add(sack);
        bag.add(cone(0.014F, 0.045F, 0.07F, 6))
            .scaled({0.5F, 1, 1})
            .along({1, -0.5F, 0})
            .at({size.x / 2 + 0.01F, 0.45F * size.y - droop, 0})
            .shade(0.7F);
    };
    for (int layer = 0; layer < layers; ++layer) {
        const float y = kCourse * static_cast<float>(layer);
        const float load = 1 - static_cast<float>(layer + 1) / static_cast<float>(layers);
        const int count = bags - layer % 2;
        for (const float x : spreadEvenly(count, pitch * static_cast<float>(count - 1))) {
            lay({x, y, 0}, {1.06F * pitch, kThickness, 0.38F}, random.chance(0.5F) ? kPi : 0, load);
        }
        if (count < bags) {  // headers square off the ends
            for (const float x : spreadEvenly(2, length - 0.55F * pitch)) {
                lay({x, y, 0}, {0.48F, kThickness, 0.55F * pitch}, kQuarterTurn, load);
            }
        }
    }
    const float height = kCourse * static_cast<float>(layers) + 0.02F;
    parts.collider({0, height / 2, 0}, {length, height, 0.42F}, SurfaceType::Soft);
}

void buildCartons(const PartList& parts, const Value& params, Random& random) {
    const float base = params["pallet"].flag() ? kDeck : 0;
    if (base > 0) {
        addPallet(parts, 0.3F, random);
    }
    const float height = base + addCartonStack(parts.at({0, base, 0}), params["layers"].integer(),
                                               params["crush"].number(), random);
    parts.collider({0, height / 2, 0}, {kPalletSize.x, height, kPalletSize.z}, SurfaceType::Soft);
}

void buildTyres(const PartList& parts, const Value& params, Random& random) {
    const float radius = params["radius"].number();
    const int count = params["count"].integer();
    const float width = 0.58F * radius;
    for (int layer = 0; layer < count; ++layer) {
        const vec3 stray = radius * random.inBox({-0.13F, 0, -0.13F}, {0.13F, 0, 0.13F});
        const float yaw = random.range(0, kTau);
        const float y = width * (0.5F + 0.98F * static_cast<float>(layer));
        addTyre(parts.at(stray + vec3(0, y, 0), yaw, kQuarterTurn), radius, width);
    }
    const float height = width * static_cast<float>(count);
    parts.at({0, height / 2, 0}).collider(cylinder(radius, height), SurfaceType::Soft);
}

void buildPipes(const PartList& parts, const Value& params, Random& random) {
    constexpr float kBearer = 0.1F;
    constexpr float kStrapX = 0.2F;  // from its bearer
    const float length = params["length"].number();
    const float radius = params["radius"].number();
    const int rows = params["rows"].integer();
    const float rise = std::sqrt(3.0F) * radius;
    const auto spanOf = [&](int row) { return 2 * radius * static_cast<float>(rows - row); };
    for (int row = 0; row < rows; ++row) {
        const float y = kBearer + radius + rise * static_cast<float>(row);
        for (const float z : spreadEvenly(rows + 1 - row, spanOf(row))) {
            const float slid = random.spread(0.14F);
            const PartList one =
                parts.at({slid, y, z})
                    .with(random.chance(0.35F) ? kRust : livery(rusting(0x3B4247)));
            one.add(alongX(hollowCylinder(radius, 0.9F * radius, length, 18)));
            for (const float x : spreadEvenly(2, length - 0.1F)) {
                one.add(alongX(hollowCylinder(radius + 0.002F, 0.89F * radius, 0.11F, 18)))
                    .at({x, 0, 0})
                    .finish(kSteel)
                    .goneAt(0.025F);
            }
            one.add(alongX(lathe({{radius + 0.002F, 0}, {radius + 0.002F, 0.08F}}, 18)))
                .at({length / 2 - 0.45F, 0, 0})
                .finish(painted(kSafetyYellow))
                .goneAt(0.008F);
        }
        parts.collider({0, (y + radius) / 2, 0},
                       {length + 0.1F, y + radius, spanOf(row) + 2 * radius}, SurfaceType::Metal);
    }
    const float foot = spanOf(0) / 2;
    const float top = kBearer + radius + rise * static_cast<float>(rows - 1);
    for (const float x : spreadEvenly(2, 0.6F * length)) {
        parts
            .add(block({x - 0.06F, 0, -foot - 1.4F * radius},
                       {x + 0.06F, kBearer, foot + 1.4F * radius}))
            .finish(kOldWood);
        for (const PartList& side : parts.at({x, 0, 0}).bothSides(2)) {
            side.add(sideProfile({{foot + 0.4F * radius, kBearer},
                                  {foot + 1.25F * radius, kBearer},
                                  {foot + radius, kBearer + 0.7F * radius}},
                                 0.1F))
                .finish(kWood);
            // The strap leaves each outer pipe on a tangent.
            const float reach = radius + 0.006F;
            std::vector<vec3> strap = {{kStrapX, kBearer, foot + 0.4F * radius}};
            for (const float angle : {-30.0F, 0.0F, 30.0F, 30.0F, 60.0F, 90.0F}) {
                const vec2 centre =
                    strap.size() < 4 ? vec2(foot, kBearer + radius) : vec2(radius, top);
                const vec2 point = centre + onCircle(1.03F * reach, radians(angle));
                strap.emplace_back(kStrapX, point.y, point.x);
            }
            strap.emplace_back(kStrapX, strap.back().y, 0);
            for (std::size_t index = 1; index < strap.size(); ++index) {
                if (strap[index] != strap[index - 1]) {
                    side.add(beam(strap[index - 1], strap[index], {0.055F, 0.005F}, 0))
                        .finish(plastic(kSafetyOrange));
                }
            }
        }
    }
}

constexpr float kBayWidth = 2.8F;
constexpr float kLevelHeight = 1.5F;
constexpr float kRackDepth = 1.1F;
constexpr float kBeamDepth = 0.12F;

void addRackFrame(const PartList& frame, float height) {
    const float z = kRackDepth / 2 - 0.04F;
    for (const PartList& side : frame.with(livery(painted(0x1F4C8C))).bothSides(2)) {
        side.add(chamferBox({0.09F, height, 0.07F}, 0.008F))
            .at({0, height / 2, z})
            .solid(SurfaceType::Metal);
        side.add(chamferBox({0.15F, 0.4F, 0.1F}, 0.03F))
            .at({0, 0.2F, z + 0.02F})
            .finish(painted(kSafetyYellow));
        Mesh slots;
        for (const float y : spreadEvenly(piecesIn(height - 0.6F, 0.1F), height - 0.6F)) {
            slots.append(moved(sheet({0.016F, 0.04F}), {0, height / 2 + 0.2F + y, z + 0.0365F}));
        }
        side.add(slots).finish(kHole).goneAt(0.008F);
    }
    const int braces = piecesIn(height, 0.7F);
    const float step = (height - 0.3F) / static_cast<float>(braces);
    for (int brace = 0; brace < braces; ++brace) {
        const vec3 from(0, 0.15F + step * static_cast<float>(brace), brace % 2 == 0 ? z : -z);
        frame.add(beam(from, {0, from.y + step, -from.z}, vec2(0.03F), 0)).finish(kGalvanised);
    }
}

/// Returns its height.
float addRackLoad(const PartList& load, Random& random) {
    const int kind = random.below(5);
    if (kind == 0) {
        const float height = random.range(0.65F, 1.15F);
        addCrate(load, {1.15F, height, 0.9F}, random.chance(0.4F), random);
        return height;
    }
    addPlainPallet(load, random);
    if (kind == 1) {
        constexpr float kRadius = 0.28F;
        constexpr float kHeight = 0.86F;
        const Paint paint = random.chance(0.5F) ? 0x1D4E89 : 0x8A2A1E;
        for (const float x : spreadEvenly(2, 0.6F)) {
            const PartList drum = load.at({x, kDeck, 0}).with(painted(paint));
            drum.add(cylinder(kRadius, kHeight, 16)).at({0, kHeight / 2, 0});
            for (const float y : spreadEvenly(4, 0.85F)) {
                drum.add(torus(kRadius, 0.012F, 16, 3)).at({0, 0.435F + y, 0}).goneAt(0.025F);
            }
        }
        return kDeck + 0.87F;
    }
    return kDeck + addCartonStack(load.at({0, kDeck, 0}), 1 + random.below(3), 0.1F, random);
}

void buildRacking(const PartList& parts, const Value& params, Random& random) {
    const int bays = params["bays"].integer();
    const int levels = params["levels"].integer();
    const float length = kBayWidth * static_cast<float>(bays);
    for (const float x : spreadEvenly(bays + 1, length)) {
        addRackFrame(parts.at({x, 0, 0}), kLevelHeight * static_cast<float>(levels));
    }
    for (const float x : spreadEvenly(bays, length - kBayWidth)) {
        for (int level = 0; level < levels; ++level) {
            const PartList shelf = parts.at({x, kLevelHeight * static_cast<float>(level), 0});
            for (const PartList& side : level > 0 ? shelf.with(painted(kSafetyOrange)).bothSides(2)
                                                  : std::vector<PartList>()) {
                const vec3 end(kBayWidth / 2 - 0.045F, 0, kRackDepth / 2 - 0.005F);
                side.add(block({-end.x, -kBeamDepth, end.z - 0.05F}, end));
                side.add(sheet({0.16F, 0.06F}))
                    .at({-0.7F, -kBeamDepth / 2, end.z + 0.002F})
                    .finish(plastic(kOffWhite));
                for (const float along : spreadEvenly(2, 2 * end.x)) {
                    side.add(box({0.06F, 0.22F, 0.012F})).at({along, -0.08F, end.z + 0.004F});
                }
            }
            if (level > 0) {
                shelf.add(facingUp(sheet({kBayWidth - 0.1F, kRackDepth - 0.1F}))).finish(kGrating);
                shelf.collider({0, -kBeamDepth / 2, 0}, {kBayWidth, kBeamDepth, kRackDepth},
                               SurfaceType::Metal);
            }
            for (const float slot : spreadEvenly(2, 1.34F)) {
                if (random.chance(params["fill"].number())) {
                    const float yaw = random.spread(0.05F);
                    const float height = addRackLoad(shelf.at({slot, 0.002F, 0}, yaw), random);
                    shelf.collider({slot, height / 2, 0}, {1.2F, height, 0.85F}, SurfaceType::Wood);
                }
            }
        }
    }
}

}  // namespace

std::vector<kinds::mesh::Prop> cargoProps() {
    return {
        {"tarped_cargo",
         "Crates on pallets under a lashed tarpaulin",
         {param::vector("size", {2.4, 1.5, 1.6}, 1, 6, "overall")},
         buildTarpedCargo,
         0.4},
        {"sandbags",
         "A wall of sandbags along X",
         {param::number("length", 2.4, 1, 10, "along X"),
          param::integer("layers", 5, 1, 12, "each 15 cm")},
         buildSandbags,
         0.4},
        {"cartons",
         "Taped cardboard boxes, 1.2 by 0.8 m in all",
         {param::integer("layers", 3, 1, 6, "how many high"),
          param::flag("pallet", true, "whether they stand on one"),
          param::number("crush", 0.5, 0, 1, "the share of the top layer that has caved in")},
         buildCartons,
         0.3},
        {"tyres",
         "A pile of lorry tyres",
         {param::integer("count", 4, 1, 10, "how many"),
          param::number("radius", 0.45, 0.25, 1, "of each")},
         buildTyres},
        {"pipes",
         "A strapped stack of steel pipe along X",
         {param::number("length", 5, 1.5, 14, "of each"),
          param::number("radius", 0.2, 0.06, 0.7, "of each"),
          param::integer("rows", 3, 1, 6, "how many high")},
         buildPipes},
        {"racking",
         "Loaded pallet racks along X, 1.1 m deep",
         {param::integer("bays", 2, 1, 8, "each 2.8 m long"),
          param::integer("levels", 3, 1, 6, "each 1.5 m high, the floor included"),
          param::number("fill", 0.75, 0, 1, "the share of places that hold a load")},
         buildRacking,
         0.3},
    };
}

}  // namespace salt::library::props
