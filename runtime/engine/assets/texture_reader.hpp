#pragma once

#include <climits>
#include <future>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "common/cache/texture/texture.hpp"

namespace salt::inline cache {
class Cache;
}

namespace salt::inline engine::assets {

/// Mips larger than `largestSide` are left empty, as long as one remains.
Texture readTexture(const Cache& cache, std::string_view path, int largestSide = INT_MAX);

/// With every level empty, from the start of the file alone.
Texture readTextureShape(const Cache& cache, std::string_view path);

/// Reads, checks and unpacks textures on every core, ahead of the one thread that uploads them.
class TextureReader {
  public:
    /// A path, and the largest side that is wanted of it.
    using Key = std::pair<std::string, int>;

    TextureReader(const Cache& cache, const std::vector<Key>& expected);
    ~TextureReader();

    const Cache& cache() const { return cache_; }

    /// Starts on it, if the cache has it. A fault waits for take().
    void expect(std::string_view path, int largestSide = INT_MAX);
    /// As readTexture. While it waits for another thread, it works on what else is expected.
    Texture take(std::string_view path, int largestSide = INT_MAX);
    /// Drops what was expected and never taken.
    void forget();

  private:
    using Task = std::pair<Key, std::packaged_task<Texture()>>;

    /// Runs the task of that key if it is still waiting, or else the oldest. False if none is.
    bool work(const Key* wanted);

    const Cache& cache_;
    std::map<Key, std::future<Texture>> results_;
    std::mutex mutex_;  ///< guards the next two
    std::list<Task> waiting_;
    unsigned busyWorkers_ = 0;
    std::vector<std::future<void>> workers_;
};

}  // namespace salt::inline engine::assets
