#include "runtime/platform/cache_watch.hpp"

#include <sys/stat.h>

#include <utility>

#include "common/cache/manifest.hpp"
#include "runtime/platform/report.hpp"

namespace salt::platform {

CacheWatch::CacheWatch(const std::string& folder)
    : manifest_(folder + "/" + kManifestName), seen_(stamp()) {}

bool CacheWatch::hasChanged() {
    constexpr double kBetweenLooks = 0.25;  // seconds
    if (now() < nextLook_) {
        return false;
    }
    nextLook_ = now() + kBetweenLooks;
    const Stamp latest = stamp();
    return std::exchange(seen_, latest) != latest && latest != Stamp{};
}

CacheWatch::Stamp CacheWatch::stamp() const {
    struct stat file{};
    if (stat(manifest_.c_str(), &file) != 0) {
        return {};
    }
    return {static_cast<std::int64_t>(file.st_ino), file.st_mtim.tv_sec, file.st_mtim.tv_nsec};
}

}  // namespace salt::platform
