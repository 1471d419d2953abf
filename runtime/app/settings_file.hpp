#pragma once

#include <span>
#include <string>

#include "common/core/value.hpp"
#include "runtime/engine/game/settings.hpp"

namespace salt::app {

using game::Settings;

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
