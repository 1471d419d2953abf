#include "baker/cli/source_files.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <thread>

#include "common/cache/manifest.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace salt {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kPause(100);

std::string escapedForMake(const std::string& path) {
    if (path.find_first_of("\n\r\t;|=") != std::string::npos) {
        fail("{}: a depfile cannot name a path that holds a line break, a tab, ';', '|' or '='",
             path);
    }
    std::string escaped;
    for (const char character : path) {
        if (character == '$') {
            escaped += '$';
        } else if (character == ' ' || character == '#' || character == ':') {
            escaped += '\\';
        }
        escaped += character;
    }
    return escaped;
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

void SourceFiles::writeDepfile(const std::string& path, const std::string& folder) const {
    const fs::path manifest = fs::path(folder) / kManifestName;
    std::string rule = escapedForMake(manifest) + ":";
    std::string emptyRules;  // or Make would stop at a file that has since been removed
    for (const auto& [source, stamp] : stamps_) {
        rule += " \\\n  " + escapedForMake(source);
        emptyRules += escapedForMake(source) + ":\n";
    }
    writeFile(path, asBytes(rule + "\n" + emptyRules));
    fs::last_write_time(manifest, fs::file_time_type::clock::now());
}

void SourceFiles::waitForChange() const {
    fmt::print(stderr, "watching {} file{}; Ctrl-C stops\n", stamps_.size(),
               stamps_.size() == 1 ? "" : "s");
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

}  // namespace salt
