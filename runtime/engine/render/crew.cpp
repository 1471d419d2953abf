#include "runtime/engine/render/crew.hpp"

namespace salt::inline engine::render {

Crew::Crew(std::size_t size) {
    for (std::size_t number = 1; number < size; ++number) {
        threads_.emplace_back([this, number](const std::stop_token& stop) { serve(stop, number); });
    }
}

void Crew::serve(const std::stop_token& stop, std::size_t number) {
    std::unique_lock lock(mutex_);
    for (std::size_t done = 0; changed_.wait(lock, stop, [&] { return round_ > done; }); ++done) {
        lock.unlock();
        (*work_)(number);
        lock.lock();
        --busy_;
        changed_.notify_all();
    }
}

void Crew::run(const std::function<void(std::size_t)>& work) {
    std::unique_lock lock(mutex_);
    work_ = &work;
    busy_ = threads_.size();
    ++round_;
    lock.unlock();
    changed_.notify_all();
    work(0);
    lock.lock();
    changed_.wait(lock, [&] { return busy_ == 0; });
}

}  // namespace salt::inline engine::render
