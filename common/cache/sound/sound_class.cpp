#include "common/cache/sound/sound_class.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/core/text.hpp"

namespace salt::inline cache {

const std::vector<std::string>& soundClassNames() {
    static const std::vector<std::string> kNames{"impact", "weapon",   "explosion", "foley",
                                                 "robot",  "ambience", "distant",   "interface",
                                                 "sting",  "music",    "room"};
    return kNames;
}

SoundClass readSoundClass(const Value& name) {
    const std::vector<std::string>& names = soundClassNames();
    const auto found = std::find(names.begin(), names.end(), name.text());
    if (found == names.end()) {
        name.fail(fmt::format("unknown class '{}'{}", name.text(), suggest(name.text(), names)));
    }
    return static_cast<SoundClass>(found - names.begin());
}

std::string soundPath(const std::string& name, int variant) {
    return fmt::format("sounds/{}_{}.wav", name, variant);
}

}  // namespace salt::inline cache
