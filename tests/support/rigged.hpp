#pragma once

#include "common/cache/model/model.hpp"

namespace salt::test {

/// A square of 1 m that stands on the origin and faces +Z, with its image upright.
inline Primitive uprightSquare() {
    std::vector<Vertex> vertices;
    Primitive square;
    for (const vec2 uv : {vec2(0, 1), vec2(1, 1), vec2(1, 0), vec2(0, 0)}) {
        vertices.push_back(
            {{uv.x - 0.5F, 1 - uv.y, 0}, {0, 0, 1}, uv, {255, 255, 255, 255}, {255, 255, 255, 0}});
        square.bounds.add(vertices.back().position);
    }
    square.vertices = std::move(vertices);
    square.indices = std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3};
    square.tangents = std::vector<vec4>(4, {1, 0, 0, 1});
    return square;
}

/// That square, with its foot on the joint "root" and its top on "tip", 1 m above. In 2 s, "lean"
/// turns the root by a quarter about Z; "rise" lifts the tip by 1 m after 1 s, in one step; and
/// "widen" morphs the square from 1 m wide to 3.
inline Model riggedSquare() {
    Primitive square = uprightSquare();
    const Influence top{.joints = {1, 0, 0, 0}};
    square.influences = std::vector<Influence>{{}, {}, top, top};
    square.targets = {{std::vector<vec3>{{-1, 0, 0}, {1, 0, 0}, {1, 0, 0}, {-1, 0, 0}}, {}}};
    const Trs tip{.translation = {0, 1, 0}};
    const auto keys = [](std::initializer_list<float> numbers) {
        return Buffer<float>(std::vector<float>(numbers));
    };
    constexpr float kHalfRoot = 0.70710678F;
    return {
        .nodes = {{.name = "root", .trs = Trs()},
                  {.name = "tip", .parent = 0, .transform = toMatrix(tip), .trs = tip},
                  {.name = "cloth",
                   .primitives = {square},
                   .skin = 0,
                   .weights = {0},
                   .targetNames = {"wide"}}},
        .materials = {{.name = "cloth", .metalness = 0, .imported = ImportedMaterial()}},
        .skins = {{"rig", {0, 1}, std::vector<mat4>{mat4(1), translation({0, -1, 0})}}},
        .clips = {{"lean",
                   {{0, AnimatedProperty::Rotation, false, keys({0, 2}),
                     keys({0, 0, 0, 1, 0, 0, kHalfRoot, kHalfRoot})}}},
                  {"rise",
                   {{1, AnimatedProperty::Translation, true, keys({0, 1, 2}),
                     keys({0, 1, 0, 0, 2, 0, 0, 2, 0})}}},
                  {"widen", {{2, AnimatedProperty::Weights, false, keys({0, 2}), keys({0, 1})}}}}};
}

}  // namespace salt::test
