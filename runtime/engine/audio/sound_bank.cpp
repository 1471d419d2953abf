#include "runtime/engine/audio/sound_bank.hpp"

#include <algorithm>

#include "common/cache/cache.hpp"

namespace salt::inline engine::audio {
namespace {

constexpr std::string_view kPrefix = "sound/";

bool isSound(const AssetEntry& asset) {
    return asset.id.starts_with(kPrefix) && !asset.files.empty();
}

std::vector<const AssetEntry*> soundsIn(const Cache& cache) {
    std::vector<const AssetEntry*> sounds;
    for (const AssetEntry& asset : cache.manifest().assets) {
        if (isSound(asset)) {
            sounds.push_back(&asset);
        }
    }
    return sounds;
}

}  // namespace

bool soundAlike(const Cache& first, const Cache& second) {
    return std::ranges::equal(soundsIn(first), soundsIn(second), [](auto* one, auto* other) {
        return one->id == other->id && one->files == other->files &&
               one->params["class"] == other->params["class"] &&
               one->params["distance"] == other->params["distance"];
    });
}

SoundBank::SoundBank(const Cache& cache, const SoundBank* earlier) {
    constexpr float kLeastDistance = 0.1F;
    for (const AssetEntry& asset : cache.manifest().assets) {
        if (!isSound(asset)) {
            continue;
        }
        Sound& sound = sounds_[asset.id.substr(kPrefix.size())];
        sound.soundClass = readSoundClass(asset.params["class"]);
        sound.distance = std::max(asset.params["distance"].number(), kLeastDistance);
        sound.files = asset.files;
        const Sound* known =
            earlier != nullptr ? earlier->find(asset.id.substr(kPrefix.size())) : nullptr;
        if (known != nullptr && known->files == asset.files) {
            sound.variants = known->variants;
            continue;
        }
        for (const FileEntry& file : asset.files) {
            sound.variants.push_back(decodeWav(cache.read(file.path), cache.shownPath(file.path)));
        }
    }
}

const Sound* SoundBank::find(std::string_view name) const {
    const auto found = sounds_.find(name);
    return found == sounds_.end() ? nullptr : &found->second;
}

}  // namespace salt::inline engine::audio
