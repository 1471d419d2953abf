#include "baker/pipeline/delivery/source_files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <thread>

#include "common/core/error.hpp"
#include "common/core/messages.hpp"
#include "common/core/paths.hpp"

namespace salt::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPause(15);
/// File systems date files by a clock that ticks a hundred times a second, or faster.
constexpr std::chrono::milliseconds kClockTick(11);

fs::path nearestFolderOf(fs::path path) {
    std::error_code unreachable;
    while (path.has_relative_path() && !fs::is_directory(path, unreachable)) {
        path = path.parent_path();
    }
    return path.empty() ? "." : path;
}

}  // namespace

SourceFiles::Stamp SourceFiles::stampOf(const std::string& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec};
}

void SourceFiles::add(const std::string& path) {
    stamps_.try_emplace(path, stampOf(path));
}

void SourceFiles::protectFrom(const std::string& output) const {
    for (const auto& [path, stamp] : stamps_) {
        refuseToReplace(path, output);
        if (liesIn(path, output)) {
            fail("{}: holds {}, which this command reads; choose another folder", output, path);
        }
    }
}

std::vector<std::string> SourceFiles::prerequisites() const {
    std::set<std::string> paths;
    for (const auto& [path, stamp] : stamps_) {
        paths.insert(stamp == Stamp{} ? nearestFolderOf(path).string() : path);
    }
    return {paths.begin(), paths.end()};
}

SourceFiles::Date SourceFiles::dateOfResult() const {
    Date date = began_;
    std::error_code gone;
    // The bake may itself have written into a folder that stands for a missing file.
    for (const auto& [path, stamp] : stamps_) {
        if (stamp == Stamp{}) {
            date = std::max(date, fs::last_write_time(nearestFolderOf(path), gone));
        }
    }
    // From then on, whatever changes is newer than the date; until then, the stamps show it.
    date = std::min(date, Date::clock::now());
    std::this_thread::sleep_until(date + kClockTick);
    for (const auto& [path, stamp] : stamps_) {
        if (stampOf(path) != stamp) {
            const Date edited = fs::last_write_time(path, gone);
            date = std::min(began_, gone ? date : std::min(date, edited - std::chrono::seconds(1)));
        }
    }
    return date;
}

void SourceFiles::waitForChange() const {
    say("watching {} file{}; Ctrl-C stops\n", stamps_.size(), stamps_.size() == 1 ? "" : "s");
    for (auto seen = stamps_;;) {
        std::this_thread::sleep_for(kPause);
        const auto before = seen;
        for (auto& [path, stamp] : seen) {
            stamp = stampOf(path);
        }
        if (seen == before && seen != stamps_) {
            return;
        }
    }
}

}  // namespace salt::pipeline
