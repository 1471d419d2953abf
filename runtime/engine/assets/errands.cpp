#include "runtime/engine/assets/errands.hpp"

#include "runtime/engine/device/workshop.hpp"

namespace salt::inline engine::assets {
namespace {

constexpr std::size_t kMostReady = 4;

}  // namespace

Errands::~Errands() {
    const Lock lock(mutex_);
    waiting_.clear();
    changed_.notify_all();
}

void Errands::add(std::function<Delivery()> fetch) {
    static const auto kMostWorkers = static_cast<unsigned>(device::Workshop::usefulHelpers());
    const Lock lock(mutex_);
    waiting_.emplace_back(std::move(fetch));
    if (working_ < kMostWorkers) {
        workers_.push_back(std::async(std::launch::async, &Errands::work, this));
        ++working_;
    }
}

void Errands::deliverReady() {
    for (Lock lock(mutex_); !ready_.empty(); lock.lock()) {
        std::future<Delivery> delivery = std::move(ready_.front());
        ready_.pop_front();
        changed_.notify_all();
        lock.unlock();
        delivery.get()();
    }
}

void Errands::deliverAll() {
    for (bool isDone = false; !isDone; deliverReady()) {
        Lock lock(mutex_);
        if (!waiting_.empty()) {
            fetchOne(lock);
            continue;
        }
        changed_.wait(lock, [&] { return fetching_ == 0; });
        isDone = true;
    }
    workers_.clear();
}

void Errands::work() {
    Lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return waiting_.empty() || ready_.size() < kMostReady; });
        if (waiting_.empty()) {
            --working_;
            return;
        }
        fetchOne(lock);
    }
}

void Errands::fetchOne(Lock& lock) {
    std::packaged_task<Delivery()> fetch = std::move(waiting_.front());
    waiting_.pop_front();
    ++fetching_;
    lock.unlock();
    fetch();
    lock.lock();
    --fetching_;
    ready_.push_back(fetch.get_future());
    changed_.notify_all();
}

}  // namespace salt::inline engine::assets
