#include "baker/library/props/loads.hpp"

#include <algorithm>
#include <cmath>

#include "baker/kit/geometry/soft_shapes.hpp"

namespace salt::library::props {
namespace {

using namespace geometry;

constexpr float kBoard = 0.022F;  // metres thick
constexpr float kBlockHeight = 0.078F;
constexpr float kWideBoard = 0.145F;
constexpr float kNarrowBoard = 0.1F;

/// No two boards have aged alike.
Part& addBoard(const PartList& parts, vec3 size, float wear, Random& random) {
    const bool grey = random.chance(wear * wear);
    const float shade = random.range(0.72F, 1.15F);
    const float skew = random.spread(0.012F * wear);
    return parts.add(chamferBox(size, 0.003F))
        .finish(grey ? kOldWood : kWood)
        .shade(shade)
        .yawed(skew);
}

void addNails(const PartList& deck, float z, float length, Random& random) {
    for (const float x : spreadEvenly(3, kPalletSize.x - kWideBoard)) {
        for (const float side : {-0.026F, 0.026F}) {
            const float stray = random.spread(0.03F);
            if (x < length - kPalletSize.x / 2) {
                deck.add(facingUp(disc(0.0045F, 5)))
                    .at({x + stray, 0.0008F, z + side})
                    .finish(kRust)
                    .shade(0.5F);
            }
        }
    }
}

/// The part of a surface inside `region`, lifted just clear of it.
Mesh patchOf(Mesh mesh, const Bounds& region) {
    for (int axis = 0; axis < 3; ++axis) {
        vec3 normal(0);
        normal[axis] = 1;
        mesh = clippedAt(clippedAt(mesh, normal, region.max[axis]), -normal, -region.min[axis]);
    }
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position += 0.0015F * vertex.normal;
    }
    return mesh;
}

constexpr float kBatten = 0.085F;  // metres wide

/// One face of a crate, whose battens end at z = 0.
void addCrateFace(const PartList& face, vec2 size, bool planked, bool braced, Random& random) {
    if (planked) {
        const int boards = piecesIn(size.y, 0.15F);
        const float pitch = size.y / static_cast<float>(boards);
        for (const float y : spreadEvenly(boards, size.y - pitch)) {
            const float shade = random.range(0.62F, 1);
            face.add(box({size.x - 2 * kBoard, pitch - 0.007F, 0.012F}))
                .at({0, y, -kBoard - 0.006F})
                .finish(kWood)
                .shade(shade)
                .goneAt(0.08F);
        }
    }
    const vec2 inner = size - 2 * kBatten;
    for (const float side : {-0.5F, 0.5F}) {
        addBoard(face, {kBatten, size.y - 0.004F, kBoard}, 0.1F, random)
            .at({side * (size.x - kBatten - 0.003F), 0, -kBoard / 2});
        addBoard(face, {inner.x, kBatten, kBoard}, 0.1F, random)
            .at({0, side * (size.y - kBatten - 0.003F), -kBoard / 2});
    }
    if (braced) {
        const float shade = random.range(0.8F, 1.1F);
        face.add(beam(vec3(-inner / 2.0F, 0), vec3(inner / 2.0F, 0), {0.018F, kBatten}, 0.003F))
            .at({0, 0, -0.013F})
            .finish(kWood)
            .shade(shade);
    }
    for (const vec2 corner : cornersOf(size - kBatten)) {
        for (const float along : {-0.018F, 0.018F}) {
            face.add(disc(0.005F, 5)).at(vec3(corner + along, 0.001F)).finish(kRust).shade(0.5F);
        }
    }
}

}  // namespace

void addPallet(const PartList& parts, float wear, Random& random) {
    for (const float lane : {-1.0F, 0.0F, 1.0F}) {
        const float width = lane == 0 ? kWideBoard : kNarrowBoard;
        const float z = lane * (kPalletSize.z - width) / 2;
        addBoard(parts, {kPalletSize.x, kBoard, width}, wear, random).at({0, kBoard / 2, z});
        for (const float x : spreadEvenly(3, kPalletSize.x - kWideBoard)) {
            addBoard(parts, {kWideBoard, kBlockHeight, width}, wear, random)
                .at({x, kBoard + kBlockHeight / 2, z})
                .shade(0.8F);
        }
        addBoard(parts, {kWideBoard, kBoard, kPalletSize.z}, wear, random)
            .at({lane * (kPalletSize.x - kWideBoard) / 2, kPalletSize.y - 1.5F * kBoard, 0})
            .shade(0.8F);
    }
    bool wide = true;
    for (const float z : spreadEvenly(5, kPalletSize.z - kWideBoard)) {
        const bool broken = !wide && random.chance(wear - 0.5F);
        const float length = broken ? random.range(0.68F, 0.9F) : kPalletSize.x;
        addBoard(parts, {length, kBoard, wide ? kWideBoard : kNarrowBoard}, wear, random)
            .at({(length - kPalletSize.x) / 2, kPalletSize.y - kBoard / 2, z});
        addNails(parts.at({0, kPalletSize.y, 0}), z, length, random);
        wide = !wide;
    }
}

void addPlainPallet(const PartList& parts, Random& random) {
    const PartList wood = parts.with(random.chance(0.3F) ? kOldWood : kWood);
    for (const float z : spreadEvenly(3, kPalletSize.z - kNarrowBoard)) {
        wood.add(box({kPalletSize.x, kBoard, kNarrowBoard})).at({0, kBoard / 2, z});
        for (const float x : spreadEvenly(3, kPalletSize.x - kWideBoard)) {
            wood.add(box({kWideBoard, kBlockHeight + kBoard, kNarrowBoard}))
                .at({x, kPalletSize.y / 2, z})
                .shade(0.7F);
        }
    }
    for (const float z : spreadEvenly(5, kPalletSize.z - 0.12F)) {
        const float shade = random.range(0.75F, 1.1F);
        wood.add(box({kPalletSize.x, kBoard, 0.12F}))
            .at({0, kPalletSize.y - kBoard / 2, z})
            .shade(shade);
    }
}

void addCarton(const PartList& parts, vec3 size, float crush, Random& random) {
    constexpr float kHalfTape = 0.026F;
    const Deformation deformation = crushing(size, crush, random.next());
    const float shade = random.range(0.75F, 1.12F);
    const vec3 lift(0, size.y / 2, 0);
    const Mesh plain = moved(box(size), lift);
    const Bounds tape{{-size.x, 0.68F * size.y, -kHalfTape}, {size.x, 2 * size.y, kHalfTape}};
    const Bounds ticket{{0.04F * size.x, 0.3F * size.y, 0},
                        {0.36F * size.x, 0.6F * size.y, size.z}};
    Mesh card = moved(chamferBox(size, 0.006F), lift);
    if (crush > 0) {
        // With vertices along the tape's edges, card and tape bend as one.
        card = moved(roundedBox(size, 0.008F, 1, {4, 3, 2}), lift);
        card = slicedAt(slicedAt(card, {0, 0, 1}, kHalfTape), {0, 0, 1}, -kHalfTape);
        card = slicedAt(card, {0, 1, 0}, tape.min.y);
    }
    parts.add(deformed(card, deformation))
        .finish({.material = "cardboard", .shade = shade, .wear = 0.25F});
    parts.add(deformed(patchOf(crush > 0 ? card : plain, tape), deformation))
        .finish(plastic(0x7D5428))
        .noShadow()
        .goneAt(0.025F);
    if (crush == 0 && random.chance(0.6F)) {
        parts.add(patchOf(plain, ticket)).finish(plastic(kOffWhite)).noShadow().goneAt(0.08F);
    }
}

float addCartonStack(const PartList& parts, int layers, float crush, Random& random) {
    const int columns = 2 + random.below(2);
    const vec3 cell(kPalletSize.x / static_cast<float>(columns), random.range(0.28F, 0.38F),
                    kPalletSize.z / 2);
    for (int layer = 0; layer < layers; ++layer) {
        const bool last = layer + 1 == layers;
        bool first = true;
        for (const float z : spreadEvenly(2, cell.z)) {
            for (const float x : spreadEvenly(columns, kPalletSize.x - cell.x)) {
                if (last && layer > 0 && !first && random.chance(0.3F)) {
                    continue;
                }
                first = false;
                const vec3 stray = random.inBox({-0.012F, 0, -0.012F}, {0.012F, 0, 0.012F});
                const float yaw = random.spread(last ? 0.09F : 0.03F) + (z < 0 ? kPi : 0);
                const float caved = last && random.chance(crush) ? random.range(0.4F, 1) : 0;
                const vec3 place(x, cell.y * static_cast<float>(layer), z);
                addCarton(parts.at(place + stray, yaw), cell - vec3(0.025F, 0, 0.025F), caved,
                          random);
            }
        }
    }
    return cell.y * static_cast<float>(layers);
}

void addCrate(const PartList& parts, vec3 size, bool planked, Random& random) {
    constexpr float kSkid = 0.08F;
    const vec3 body = size - vec3(0, kSkid, 0);
    const PartList middle = parts.at({0, kSkid + body.y / 2, 0});
    for (const float x : spreadEvenly(size.x > 1 ? 3 : 2, size.x - 0.2F)) {
        addBoard(parts, {0.09F, kSkid + 0.02F, size.z - 0.01F}, 0.5F, random)
            .at({x, kSkid / 2 + 0.01F, 0});
    }
    // Behind planks it only darkens the gaps.
    middle.add(box(body - (planked ? 0.06F : 2 * kBoard)))
        .finish(planked ? kWood : kPlywood)
        .shade(planked ? 0.55F : 1);
    for (const float yaw : {0.0F, kPi}) {
        const PartList front = middle.at(vec3(0), yaw).at({0, 0, body.z / 2});
        const PartList end = onRight(middle.at(vec3(0), yaw), {body.x / 2, 0, 0});
        addCrateFace(front, {body.x, body.y}, planked, planked && yaw > 0, random);
        addCrateFace(end, {body.z - 2 * kBoard, body.y}, planked, planked, random);
    }
    addCrateFace(onTop(middle, {0, body.y / 2 + 0.002F, 0}), vec2(body.x, body.z) - 2 * kBoard,
                 planked, false, random);
    const PartList front = middle.at({0, 0, body.z / 2 - kBoard});
    const float mark = 0.28F * std::min(body.x, body.y);
    addLabel(front.at({0, 0.16F * body.y, 0}), "lot_code", {0.55F * body.x, 0.16F * body.y});
    addLabel(front.at({-0.2F * body.x, -0.14F * body.y, 0}), "this_way_up", vec2(mark));
    addLabel(front.at({0.2F * body.x, -0.14F * body.y, 0}), "fragile", vec2(mark));
}

}  // namespace salt::library::props
