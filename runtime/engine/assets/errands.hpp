#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <vector>

namespace salt::inline engine::assets {

/// Work in two halves: a long one for any thread, and a short one, such as an upload, for the
/// owner's. Only a few lie ready between the two, so memory does not grow with their number.
class Errands {
  public:
    using Delivery = std::function<void()>;

    Errands() = default;
    Errands(const Errands&) = delete;
    Errands& operator=(const Errands&) = delete;
    /// Drops what is not delivered.
    ~Errands();

    /// `fetch` starts when a further core is free.
    void add(std::function<Delivery()> fetch);
    // These two throw what a fetch has thrown.
    void deliverReady();
    /// Fetches too, while it waits.
    void deliverAll();

  private:
    using Lock = std::unique_lock<std::mutex>;

    void work();
    void fetchOne(Lock& lock);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::packaged_task<Delivery()>> waiting_;
    std::deque<std::future<Delivery>> ready_;
    unsigned fetching_ = 0;
    unsigned working_ = 0;
    std::vector<std::future<void>> workers_;  ///< last, so that they end first
};

}  // namespace salt::inline engine::assets
