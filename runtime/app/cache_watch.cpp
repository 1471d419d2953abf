#include "runtime/app/cache_watch.hpp"

#include <sys/stat.h>

#include <filesystem>
#include <utility>

#include "common/cache/bake_sign.hpp"
#include "common/cache/manifest.hpp"
#include "runtime/platform/clock.hpp"

namespace salt::app {

CacheWatch::CacheWatch(const std::string& folder) : folder_(folder), seen_(stamp()) {}

bool CacheWatch::hasChanged() {
    constexpr double kBetweenLooks = 0.02;  // seconds
    constexpr double kBetweenLooksAtEveryFile = 0.25;
    if (platform::now() < nextLook_) {
        return false;
    }
    nextLook_ = platform::now() + (broken_ ? kBetweenLooksAtEveryFile : kBetweenLooks);
    const Stamp latest = stamp();
    return std::exchange(seen_, latest) != latest && latest != Stamp{};
}

bool CacheWatch::isAwaited() {
    constexpr double kLongestEdit = 2;  // seconds
    if (!hasBakeSign(folder_)) {
        bakeSeenAt_.reset();
        return false;
    }
    bakeSeenAt_ = bakeSeenAt_.value_or(platform::now());
    return platform::now() < *bakeSeenAt_ + kLongestEdit;
}

CacheWatch::Stamp CacheWatch::stamp() const {
    Stamp sum{};
    const auto add = [&sum](const std::string& path) {
        if (struct stat file{}; stat(path.c_str(), &file) == 0) {
            sum = {sum[0] + file.st_ino, sum[1] + file.st_ctim.tv_sec,
                   sum[2] + file.st_ctim.tv_nsec};
        }
    };
    add(folder_ + "/" + kManifestName);
    if (broken_) {
        std::error_code gone;
        for (std::filesystem::recursive_directory_iterator entry(folder_, gone);
             entry != end(entry); entry.increment(gone)) {
            add(entry->path());
        }
    }
    return sum;
}

}  // namespace salt::app
