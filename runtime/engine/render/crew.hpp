#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace salt::inline engine::render {

/// Threads that sleep between frames, so that sharing out a frame's work allocates nothing.
class Crew {
  public:
    /// The caller's thread counts as one.
    explicit Crew(std::size_t size);

    /// Calls `work`, which must not throw, with each number below the size at once.
    void run(const std::function<void(std::size_t)>& work);

  private:
    void serve(const std::stop_token& stop, std::size_t number);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    const std::function<void(std::size_t)>* work_ = nullptr;
    std::size_t round_ = 0;
    std::size_t busy_ = 0;
    std::vector<std::jthread> threads_;  ///< last, so that they end first
};

}  // namespace salt::inline engine::render
