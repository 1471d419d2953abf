#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "common/core/value.hpp"

namespace salt::app {

/// An SDL scancode, which names a key by its place; or kMouseKeys plus an SDL mouse button.
using Key = int;
constexpr Key kNoKey = 0;
constexpr Key kMouseKeys = 512;
constexpr Key kKeyCount = kMouseKeys + 6;

/// What is printed on the key in the player's layout. It lasts until the next call.
std::string_view keyLabel(Key key);
/// Escape and F1 are kept for the pause and the free camera.
bool canBind(Key key);

enum class Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sprint,
    Crouch,
    Fire,
    Aim,
    Reload,
    Melee,
    Use
};
constexpr std::size_t kActionCount = 12;

struct ActionInfo {
    const char* name;  ///< in the file
    const char* label;
    const char* onGamepad;
};

const ActionInfo& describe(Action action);

/// Two keys for each Action.
using Bindings = std::array<std::array<Key, 2>, kActionCount>;

Bindings defaultBindings();
/// Whatever had the key takes the one that it replaces, so no key ever does two things.
void bindKey(Bindings& bindings, Action action, std::size_t slot, Key key);

/// A switch is 0 or 1, and a share is in percent.
struct Settings {
    int quality = 0;  ///< 0 suits the machine; otherwise one more than a Quality
    int fullscreen = 0;
    int fieldOfView = 74;  ///< vertical, in degrees
    int motionBlur = 1;
    int cameraShake = 1;
    int lightningFlashes = 1;
    int mouseSensitivity = 100;
    int stickSensitivity = 100;
    int invertLook = 0;
    int masterVolume = 100;
    int effectsVolume = 100;
    int musicVolume = 100;
    Bindings keys = defaultBindings();

    bool operator==(const Settings&) const = default;
};

/// One of the settings. The menu and the file both follow from these.
struct Option {
    enum class Kind { Switch, Slider, Quality };

    const char* name;  ///< in the file
    const char* label;
    const char* help;
    int Settings::* value;
    Kind kind = Kind::Switch;
    int least = 0;
    int most = 1;
    int step = 1;
    const char* unit = "";
};

constexpr std::size_t kOptionCount = 12;
std::span<const Option, kOptionCount> allOptions();
/// Of a value of Settings::quality.
std::string_view qualityChoice(int quality);

Value toValue(const Settings& settings);
/// What the document leaves out keeps its default.
Settings readSettings(const Value& document);

/// Keeps the settings between runs. No fault of the disk or the file stops a game: each is a
/// warning on stderr.
class SettingsFile {
  public:
    /// A damaged file is renamed; one from a newer version is left alone, and never saved over.
    explicit SettingsFile(std::string path);

    const Settings& settings() const { return saved_; }
    /// For the player, if the file could not be used.
    std::string_view notice() const { return notice_; }
    /// Writes only if something has changed.
    void save(const Settings& settings);

  private:
    void keepAside(const std::exception& error);

    std::string path_;
    Settings saved_;
    std::string_view notice_;
    bool writable_ = true;
};

}  // namespace salt::app
