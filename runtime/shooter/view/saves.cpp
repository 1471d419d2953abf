#include "runtime/shooter/view/saves.hpp"

#include <filesystem>

#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "runtime/shooter/sim/checkpoint.hpp"
#include "runtime/shooter/sim/simulation.hpp"
#include "runtime/shooter/sim/world_hash.hpp"

namespace salt::shooter::view {
namespace {

constexpr int kCheckpointFormat = 1;

/// Version 0.1.0 named a checkpoint for the bytes of mission.json, which two levels can share. The
/// first world to find such a file takes it over. Returns the file to read.
std::string adoptCheckpoint(const std::string& missionHash, const std::filesystem::path& file) {
    constexpr std::size_t kDigits = 12;
    const std::filesystem::path old =
        file.parent_path() / (missionHash.substr(0, kDigits) + ".json");
    if (std::filesystem::exists(file) || !std::filesystem::exists(old)) {
        return file;
    }
    std::error_code readOnly;
    std::filesystem::rename(old, file, readOnly);
    return readOnly ? old : file;
}

}  // namespace

Saves::Saves(const sim::World& world, const std::string& missionHash) {
    if (world.mission.relays.empty()) {
        return;
    }
    try {
        file_ = fmt::format("{}/checkpoints/{}.json", xdgFolder("XDG_DATA_HOME", ".local/share"),
                            sim::worldHash(world));
        const std::string file = adoptCheckpoint(missionHash, file_);
        if (!std::filesystem::exists(file)) {
            return;
        }
        const Value document = parseJson(asText(readFile(file)), file);
        checkFormat(document, kCheckpointFormat);
        const sim::Checkpoint checkpoint = sim::readCheckpoint(document);
        if (!sim::belongsTo(checkpoint, world.mission)) {
            document.fail("names a relay that the mission does not have");
        }
        saved_ = checkpoint;
    } catch (const std::exception& error) {
        say("ignoring the saved checkpoint: {}\n", error.what());
    }
}

void Saves::keep(const std::optional<sim::Checkpoint>& checkpoint) {
    if (file_.empty()) {
        return;
    }
    saved_ = checkpoint;
    try {
        if (!saved_) {
            std::filesystem::remove(file_);
            return;
        }
        Value document = sim::toValue(*saved_);
        document.set("format", kCheckpointFormat);
        std::filesystem::create_directories(std::filesystem::path(file_).parent_path());
        writeFile(file_, asBytes(toIndentedJson(document)));
    } catch (const std::exception& error) {
        say("the checkpoint is not saved: {}\n", error.what());
    }
}

}  // namespace salt::shooter::view
