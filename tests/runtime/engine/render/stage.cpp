#include "tests/runtime/engine/render/stage.hpp"

#include <epoxy/gl.h>
#include <gtest/gtest.h>

#include <cmath>

#include "common/cache/model/glb.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline engine::render {

Bytes flatTexture(Rgba8 finest, Rgba8 others, int side, const Value& metadata) {
    Texture texture{.width = side, .height = side, .metadata = metadata};
    for (int level = 0; level < fullLevelCount(side); ++level) {
        const std::vector<Rgba8> texels(texture.levelBytes(level) / 4,
                                        level == 0 ? finest : others);
        texture.levels.emplace_back(Bytes(texels[0].data(), texels[0].data() + texels.size() * 4));
    }
    return writeKtx2(texture);
}

Material matt(vec3 colour) {
    return {.name = "matt", .colour = colour, .metalness = 0, .wetness = 0, .variation = 0};
}

Primitive boxPrimitive(const Bounds& box) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const float side = face % 2 == 0 ? 1 : -1;
        vec3 normal(0);
        normal[axis] = side;
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(face * 4 + corner);
        }
        for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
            vec3 sign = normal;
            sign[(axis + 1) % 3] = corner.x * side;
            sign[(axis + 2) % 3] = corner.y;
            const vec3 position = glm::mix(box.min, box.max, glm::greaterThan(sign, vec3(0)));
            const vec2 uv(position[(axis + 1) % 3], position[(axis + 2) % 3]);
            vertices.push_back({position, normal, uv, {255, 255, 255, 255}, {255, 255, 255, 0}});
        }
    }
    return {.bounds = box, .vertices = std::move(vertices), .indices = std::move(indices)};
}

Model boxModel(const Bounds& box, const Material& material) {
    return {.nodes = {{.name = "box", .primitives = {boxPrimitive(box)}}}, .materials = {material}};
}

void failOnDriverMessages() {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback([](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* message,
                              const void*) { ADD_FAILURE() << message; },
                           nullptr);
}

Stage::Stage() {
    failOnDriverMessages();
    level.extent = {{-12, -1, -12}, {12, 14, 12}};
    level.ground = {{-12, -1, -12}, {12, 0, 12}};
    sky.sunColour = vec3(kPi);
    sky.ambient = vec3(0);
    frame.cut = true;
}

void Stage::add(const Bounds& box, const Material& material, NodeRole role) {
    Primitive primitive = boxPrimitive(box);
    primitive.material = model.materials.size();
    model.materials.push_back(material);
    model.nodes.push_back({.name = "box" + std::to_string(model.nodes.size()),
                           .primitives = {primitive},
                           .extras = nodeExtras(role)});
}

void Stage::addFloor(const Material& material) {
    add(level.ground, material);
}

void Stage::flood() {
    add(level.ground, matt(vec3(0)), NodeRole::Ground);
    files["level/ground_mask.ktx2"] = flatTexture(
        {0, 255, 0, 0}, {}, 1, Value::table({{"origin", vec2(0)}, {"joint_spacing", 0}}));
}

Renderer& Stage::open(Quality preset, ivec2 size) {
    files[kLevelModelPath] = writeGlb(model);
    const std::string weather = toJson(toValue(sky));
    files[kSkyPath] = Bytes(weather.begin(), weather.end());
    Manifest manifest{.recipe = "stage", .assets = {{.id = "level"}}};
    for (const auto& [path, bytes] : files) {
        folder_.write(path, asText(bytes));
        manifest.assets[0].files.push_back(describeFile(path, bytes));
    }
    folder_.write(kManifestName, writeManifest(manifest));
    cache_ = std::make_unique<Cache>(folder_.path());
    renderer_ = std::make_unique<Renderer>(*cache_, level, Options{preset, size, 1});
    return *renderer_;
}

void Stage::draw() {
    renderer_->draw(frame);
    radiance = renderer_->readRadiance();
}

vec3 Stage::radianceToward(vec3 point) const {
    const mat3 turn(orientation(frame.view.yaw, frame.view.pitch, frame.view.roll));
    const vec3 seen = (point - frame.view.position) * turn;
    const vec2 size(radiance.width, radiance.height);
    const float focalLength = size.y / 2 / std::tan(frame.view.fieldOfView / 2);
    const ivec2 pixel = size / 2.0F + vec2(seen.x, -seen.y) / -seen.z * focalLength;
    if (seen.z >= 0 || glm::clamp(pixel, ivec2(0), ivec2(size) - 1) != pixel) {
        fail("the point is out of view");
    }
    return radiance.at(pixel.x, pixel.y);
}

}  // namespace salt::inline engine::render
