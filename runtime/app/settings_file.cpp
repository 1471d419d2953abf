#include "runtime/app/settings_file.hpp"

#include <algorithm>
#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/json.hpp"
#include "common/core/messages.hpp"
#include "common/core/quality.hpp"
#include "common/core/text.hpp"

namespace salt::app {
namespace {

constexpr int kFormat = 1;
constexpr int kQualityChoices = 5;

using namespace game;
using namespace platform;

/// In the order of Action.
constexpr std::array<const char*, kActionCount> kActionNames = {
    "forward", "back", "left", "right",  "jump",   "sprint",
    "crouch",  "fire", "aim",  "reload", "strike", "use"};

using Kind = Option::Kind;

constexpr std::array<Option, kOptionCount> kOptions = {{
    {"quality", "Quality",
     "Automatic suits the graphics card, and gives up resolution to hold 60 frames a second.",
     &Settings::quality, Kind::Quality, 0, kQualityChoices - 1},
    {"fullscreen", "Fullscreen", "Fills the display at its own resolution.", &Settings::fullscreen},
    {"field_of_view", "Field of view", "From the top of the picture to the bottom.",
     &Settings::fieldOfView, Kind::Slider, 50, 100, 2, "°"},
    {"motion_blur", "Motion blur", "Blurs quick turns, at the qualities that have it.",
     &Settings::motionBlur},
    {"camera_shake", "Camera shake", "Explosions, wounds and hard landings jolt the view.",
     &Settings::cameraShake},
    {"lightning_flashes", "Lightning flashes", "Off keeps the thunder and takes away the flicker.",
     &Settings::lightningFlashes},
    {"mouse_sensitivity", "Mouse sensitivity", "At 100%, ten counts of the mouse turn one degree.",
     &Settings::mouseSensitivity, Kind::Slider, 5, 400, 5, "%"},
    {"stick_sensitivity", "Stick sensitivity",
     "At 100%, the stick turns up to 200 degrees a second.", &Settings::stickSensitivity,
     Kind::Slider, 20, 300, 10, "%"},
    {"invert_look", "Invert look", "Push forward to look down.", &Settings::invertLook},
    {"master_volume", "Master volume", "Everything that you hear.", &Settings::masterVolume,
     Kind::Slider, 0, 100, 5, "%"},
    {"effects_volume", "Effects volume", "Everything but the music.", &Settings::effectsVolume,
     Kind::Slider, 0, 100, 5, "%"},
    {"music_volume", "Music volume", "The score, and the phrases for a win or a loss.",
     &Settings::musicVolume, Kind::Slider, 0, 100, 5, "%"},
}};

/// The place of `name` among `count` names, which `nameOf` gives.
template <typename NameOf>
int findName(const std::string& name, const Value& place, const char* what, int count,
             NameOf nameOf) {
    std::vector<std::string> known;
    for (int index = 0; index < count; ++index) {
        if (known.emplace_back(nameOf(index)) == name) {
            return index;
        }
    }
    place.fail(fmt::format("unknown {} '{}'{}", what, name, suggest(name, known)));
}

int readOption(const Option& option, const Value& value) {
    if (option.kind == Kind::Switch) {
        return value.flag() ? 1 : 0;
    }
    if (option.kind == Kind::Quality) {
        return findName(value.text(), value, "quality", kQualityChoices, qualityChoice);
    }
    if (value.integer() < option.least || value.integer() > option.most) {
        value.fail(
            fmt::format("'{}' must be from {} to {}", option.name, option.least, option.most));
    }
    return value.integer();
}

void readKeys(const Value& table, Bindings& bindings) {
    for (const std::string& name : table.keys()) {
        const Value& keys = table[name];
        const int action = findName(name, keys, "action", kActionCount,
                                    [](int index) { return kActionNames[index]; });
        if (keys.items().size() != bindings[action].size()) {
            keys.fail("an action has two keys; write \"\" for none");
        }
        for (std::size_t slot = 0; slot < keys.items().size(); ++slot) {
            const Key key = findName(keys.items()[slot].text(), keys, "key", kPadKeys, keyName);
            if (key != kNoKey && !canBind(key)) {
                keys.fail(fmt::format("{} cannot be bound", keyName(key)));
            }
            bindKey(bindings, static_cast<Action>(action), slot, key);
        }
    }
}

}  // namespace

std::span<const Option, kOptionCount> allOptions() {
    return kOptions;
}

std::string_view qualityChoice(int quality) {
    return quality == 0 ? "automatic" : qualityName(static_cast<Quality>(quality - 1));
}

Value toValue(const Settings& settings) {
    Value keys = Value::table();
    for (std::size_t action = 0; action < kActionCount; ++action) {
        const auto [first, second] = settings.keys[action];
        keys.set(kActionNames[action], Value::list({keyName(first), keyName(second)}));
    }
    Value document = Value::table({{"format", kFormat}, {"keys", keys}});
    for (const Option& option : kOptions) {
        const int value = settings.*option.value;
        document.set(option.name, option.kind == Kind::Switch    ? Value(value != 0)
                                  : option.kind == Kind::Quality ? Value(qualityChoice(value))
                                                                 : Value(value));
    }
    return document;
}

Settings readSettings(const Value& document) {
    checkFormat(document, kFormat);
    Settings settings;
    for (const std::string& name : document.keys()) {
        const Value& value = document[name];
        if (name == "keys") {
            readKeys(value, settings.keys);
        } else if (name != "format") {
            const Option& option =
                kOptions[findName(name, value, "setting", kOptionCount,
                                  [](int index) { return kOptions[index].name; })];
            settings.*option.value = readOption(option, value);
        }
    }
    return settings;
}

SettingsFile::SettingsFile(std::string path) : path_(std::move(path)) {
    if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) {
        return;
    }
    try {
        const Value document = parseJson(normaliseText(asText(readFile(path_))), path_);
        writable_ = document["format"].integer() <= kFormat;
        saved_ = readSettings(document);
    } catch (const std::exception& error) {
        keepAside(error);
    }
}

void SettingsFile::keepAside(const std::exception& error) {
    const std::string aside = path_ + ".damaged";
    if (writable_) {
        std::error_code failure;
        std::filesystem::rename(path_, aside, failure);
        writable_ = !failure;
    }
    notice_ = writable_
                  ? "The settings file was damaged. It is kept aside, and the defaults are in use."
                  : "The settings file cannot be used. Changes will last until you quit.";
    say("warning: {}\nUsing the default settings; the file is {}.\n", error.what(),
        writable_ ? "kept as " + aside : "left as it is, and changes will not be saved");
}

void SettingsFile::save(const Settings& settings) {
    if (!writable_ || std::exchange(saved_, settings) == settings) {
        return;
    }
    try {
        std::filesystem::create_directories(std::filesystem::path(path_).parent_path());
        writeFile(path_, asBytes(toIndentedJson(toValue(settings))));
    } catch (const std::exception& error) {
        say("warning: the settings are not saved: {}\n", error.what());
    }
}

}  // namespace salt::app
