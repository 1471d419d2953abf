#include "baker/import/model.hpp"

#include <algorithm>

#include "baker/base/isolation.hpp"
#include "baker/import/assimp_scene.hpp"
#include "baker/import/fbx_scene.hpp"
#include "baker/import/gltf_scene.hpp"
#include "baker/import/scene_transfer.hpp"
#include "baker/import/spelling.hpp"
#include "baker/import/wavefront.hpp"

namespace salt::importer {
namespace {

/// It grows with the files, so that a small one which is damaged is soon refused.
Allowance allowanceFor(const ModelFiles& files) {
    std::size_t bytes = files.model.size();
    for (const auto& [name, contents] : files.companions) {
        bytes += contents.size();
    }
    const int megabytes = static_cast<int>(std::min<std::size_t>(bytes >> 20, 512));
    return {.seconds = 10 + 2 * megabytes, .megabytes = std::min(2048 + 64 * megabytes, 16384)};
}

Scene readPly(const ModelFiles& files) {
    Scene scene = readWithAssimp({.format = "ply", .model = plainPly(files.model)});
    if (const std::string image = imageOfPly(files.model); !image.empty()) {
        for (SceneMaterial& material : scene.materials) {
            material.look[Slot::Albedo].image = scene.imageNamed(image);
            material.look.colour = vec4(1);
        }
    }
    return scene;
}

Scene readAny(const ModelFiles& files, ReadOptions options) {
    if (files.model.empty()) {
        fail("it is empty");
    }
    if (files.format == "gltf" || files.format == "glb") {
        return readGltf(files, options.looksMatter);
    }
    if (files.format == "fbx") {
        return readFbx(files);
    }
    if (files.format == "obj") {
        return readObj(files);
    }
    if (files.format == "ply") {
        return readPly(files);
    }
    if (files.format == "stl") {
        return readWithAssimp({.format = "stl", .model = plainStl(files.model)});
    }
    return readWithAssimp({.format = "dae", .model = plainCollada(files.model)},
                          options.turnsUpright);
}

}  // namespace

Scene readScene(const ModelFiles& files, ReadOptions options) {
    Blob answer = isolated(files.path, allowanceFor(files),
                           [&] { return packScene(readAny(files, options)); });
    try {
        return unpackScene(std::move(answer));
    } catch (const Error& error) {
        fail("{}: {}", files.path, error.what());
    }
}

}  // namespace salt::importer
