#include "baker/targets/standard/scene_encoding.hpp"

#include <filesystem>
#include <set>

#include "baker/targets/standard/map_encoding.hpp"
#include "baker/targets/standard/markings.hpp"
#include "baker/targets/standard/scenes.hpp"
#include "baker/targets/standard/sea.hpp"
#include "baker/targets/standard/sky_image.hpp"
#include "baker/targets/standard/terrain.hpp"
#include "common/cache/collision/storage.hpp"
#include "common/cache/level/level.hpp"
#include "common/cache/level/scatter.hpp"
#include "common/cache/level/sky.hpp"
#include "common/cache/level/triggers.hpp"
#include "common/cache/model/glb.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/json.hpp"

namespace salt::targets::standard {
namespace {

using namespace pipeline;

/// The masters that one encoding reads. A map's asset becomes an input when the map is asked for.
class Masters {
  public:
    Masters(Job& job, const std::string& id) : job_(job), id_(id) { open(id); }

    void open(const std::string& id) {
        if (!id.empty() && opened_.insert(id).second) {
            for (const OutputFile& file : job_.input(id)) {
                files_.try_emplace(file.path, file.contents, id);
            }
        }
    }

    ReadFile reader() {
        return withMadeMaps([this](const std::string& path) -> std::optional<Blob> {
            open(ownerOf(path));
            const auto found = files_.find(path);
            return found == files_.end() ? std::nullopt : std::optional(found->second.first);
        });
    }

    /// Adds the file, and among its needs the assets that write its images.
    void write(const Scene& scene, const std::string& path, const ReadFile& read, Flavour flavour,
               Output& output) const {
        const std::filesystem::path folder = std::filesystem::path(path).parent_path();
        std::vector<ImageSource> images;
        std::set<std::string> needs;
        for (const Picture& picture : scene.materials().pictures()) {
            const Texture master = readKtx2(neededFile(read, picture.map), picture.map, 1);
            const std::filesystem::path image = pathOf(picture, master, flavour);
            images.push_back({image.lexically_relative(folder)});
            const auto found = files_.find(picture.map);
            needs.insert(picture != usualPicture(picture.map, master) ? paintId(picture)
                         : found != files_.end()                      ? found->second.second
                                                                      : ownerOf(picture.map));
        }
        needs.erase(id_);
        output.needs.insert(output.needs.end(), needs.begin(), needs.end());
        const auto packing = flavour == Flavour::Web ? std::optional(GlbPacking()) : std::nullopt;
        output.files.push_back({path, scene.write(std::move(images), packing)});
    }

  private:
    Job& job_;
    std::string id_;
    std::set<std::string> opened_;
    std::map<std::string, std::pair<Blob, std::string>> files_;  ///< each with its asset
};

Output encodeModel(Job& job, const std::string& id, Flavour flavour) {
    Masters masters(job, id);
    const ReadFile read = masters.reader();
    Output output;
    for (const OutputFile& file : withImageFiles(job.input(id), flavour, false)) {
        if (file.path.ends_with(".glb")) {
            masters.write(sceneOfMesh(readGlb(file.contents, file.path), read, Contents::All),
                          file.path, read, flavour, output);
        } else {
            output.files.push_back(file);
        }
    }
    return output;
}

Output encodeLevel(Job& job, const std::vector<std::string>& parts, Flavour flavour) {
    Masters masters(job, "level");
    const ReadFile read = masters.reader();
    const Blob description = neededFile(read, kLevelPath);
    const Level level = readLevel(parseJson(asText(description), kLevelPath));
    for (const std::string& part : parts) {
        masters.open(part);
    }
    // An imported model's maps are among its own masters.
    for (const Placement& copy : level.placements) {
        masters.open("mesh/" + copy.mesh);
    }
    if (const std::optional<Blob> scatter = read(kScatterPath)) {
        for (const ScatterKind& kind : readScatter(*scatter, kScatterPath)) {
            masters.open("mesh/" + kind.mesh);
        }
    }
    Scene scene = sceneOfLevel(read, Contents::All, flavour == Flavour::Web);
    if (flavour == Flavour::Web) {
        scene.instanceOnGpu();
    }
    Output output;
    if (level.sea) {
        output.files = withImageFiles({{kRipplesPath, ripplesMaster()}}, flavour, false);
    }
    masters.write(scene, kLevelModelPath, read, flavour, output);
    output.files.push_back({kLevelPath, description});
    for (const char* path : {kLevelTrianglesPath, kTriggersPath}) {
        if (const std::optional<Blob> contents = read(path)) {
            output.files.push_back({path, *contents});
        }
    }
    return output;
}

Output encodePart(Job& job, const std::string& id, Flavour flavour) {
    Masters masters(job, id);
    const ReadFile read = masters.reader();
    std::vector<OutputFile> kept;
    if (id == "level/sky") {
        kept = {{"level/sky.hdr", skyImage(read)}, {kSkyPath, neededFile(read, kSkyPath)}};
    } else if (id == "level/terrain") {
        kept = terrainFiles(read);
    } else if (id == "level/ground") {
        if (const std::optional<Blob> albedo = read(kMarkingsAlbedoPath)) {
            kept = {{kMarkingsAlbedoPath, *albedo}};
        }
    } else if (id != "level/light" && id != "level/poster") {
        kept = job.input(id);
        std::erase_if(kept, [](const OutputFile& file) { return file.path.ends_with(".glb"); });
    }
    return {.files = withImageFiles(kept, flavour, false)};
}

}  // namespace

Plan planModel(const EncodingRequest& request, Flavour flavour) {
    return {.generator = "model",
            .params = Value::table({{"target", nameOf(flavour)}}),
            .generate = [id = request.asset.id, flavour](Job& job) {
                return encodeModel(job, id, flavour);
            }};
}

Plan planLevelPart(const std::string& id, Flavour flavour) {
    Plan plan{.generator = "level", .params = Value::table({{"target", nameOf(flavour)}})};
    if (id == "level") {
        plan.inputs = {"level/decals", "level/ground", "level/sky"};
        plan.needs = plan.inputs;
        plan.cost = 1;
        plan.generate = [parts = plan.inputs, flavour](Job& job) {
            return encodeLevel(job, parts, flavour);
        };
    } else {
        plan.generate = [id, flavour](Job& job) { return encodePart(job, id, flavour); };
    }
    return plan;
}

}  // namespace salt::targets::standard
