// Reads a level, a mesh with its textures, and a sound: read_cache out/yard
#include <iostream>
#include <saltworks/cache.hpp>

int main(int argc, char** argv) try {
    const salt::Cache cache(argc > 1 ? argv[1] : "out/yard");

    const salt::Level level = salt::readLevel(cache.readJson("level/level.json"));
    for (const salt::Placement& placed : level.placements) {
        std::cout << placed.name << ": " << placed.mesh << " at x = " << placed.position.x << '\n';
    }

    const salt::Model barrel = salt::readGlb(cache.read("meshes/barrel.glb"), "barrel");
    for (const salt::Node& node : barrel.nodes) {
        for (const salt::Primitive& part : node.primitives) {
            const salt::Material& material = barrel.materials[part.material];
            std::cout << material.name << ": " << part.indices.size() / 3 << " triangles\n";
            if (!material.maps.empty()) {
                const std::string path = material.maps + "/albedo.ktx2";
                const salt::Texture albedo = salt::readKtx2(cache.read(path), path);
                std::cout << path << ": " << albedo.width << " x " << albedo.height << '\n';
            }
        }
    }

    const salt::Clip jump = salt::decodeWav(cache.read("sounds/jump_0.wav"), "jump");
    std::cout << "jump: " << jump.samples.size() << " samples at " << jump.rate << " Hz\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
