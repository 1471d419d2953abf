#include "runtime/engine/assets/texture_reader.hpp"

#include <algorithm>
#include <thread>

#include "common/cache/cache.hpp"
#include "common/cache/texture/ktx2.hpp"
#include "common/core/error.hpp"

namespace salt::inline engine::assets {

Texture readTexture(const Cache& cache, std::string_view path, int largestSide) {
    Texture texture = readKtx2(cache.read(path), cache.shownPath(path), largestSide);
    if (texture.faces != 1 || (texture.layers > 0 && texture.depth > 0)) {
        fail("{}: cube maps and arrays of volumes are not drawn", cache.shownPath(path));
    }
    return texture;
}

Texture readTextureShape(const Cache& cache, std::string_view path) {
    constexpr std::size_t kUsualStart = 2048;
    try {
        return readKtx2Shape(cache.peek(path, kUsualStart), cache.shownPath(path));
    } catch (const Error&) {
        // Its keys are long, or it is damaged, which the checksum says better.
        return readKtx2Shape(cache.read(path), cache.shownPath(path));
    }
}

TextureReader::TextureReader(const Cache& cache, const std::vector<Key>& expected) : cache_(cache) {
    for (const auto& [path, largestSide] : expected) {
        expect(path, largestSide);
    }
}

TextureReader::~TextureReader() {
    forget();
}

void TextureReader::expect(std::string_view path, int largestSide) {
    const Key key(path, largestSide);
    if (!cache_.has(path) || results_.contains(key)) {
        return;
    }
    std::packaged_task<Texture()> task(
        [this, key] { return readTexture(cache_, key.first, key.second); });
    results_.emplace(key, task.get_future());
    const std::scoped_lock lock(mutex_);
    waiting_.emplace_back(key, std::move(task));
    // The caller's thread has the last core.
    static const unsigned kMostWorkers = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    if (busyWorkers_ < kMostWorkers) {
        workers_.push_back(std::async(std::launch::async, [this] {
            while (work(nullptr)) {
            }
        }));
        ++busyWorkers_;
    }
}

Texture TextureReader::take(std::string_view path, int largestSide) {
    const Key key(path, largestSide);
    auto result = results_.extract(key);
    if (result.empty()) {
        return readTexture(cache_, path, largestSide);
    }
    while (result.mapped().wait_for(std::chrono::seconds(0)) != std::future_status::ready &&
           work(&key)) {
    }
    return result.mapped().get();
}

void TextureReader::forget() {
    std::unique_lock lock(mutex_);
    waiting_.clear();
    lock.unlock();
    workers_.clear();
    results_.clear();
}

bool TextureReader::work(const Key* wanted) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) {
        busyWorkers_ -= wanted == nullptr ? 1 : 0;
        return false;
    }
    auto next =
        wanted != nullptr ? std::ranges::find(waiting_, *wanted, &Task::first) : waiting_.end();
    next = next == waiting_.end() ? waiting_.begin() : next;
    std::packaged_task<Texture()> task = std::move(next->second);
    waiting_.erase(next);
    lock.unlock();
    task();
    return true;
}

}  // namespace salt::inline engine::assets
