#include "runtime/engine/device/workshop.hpp"

#include <epoxy/gl.h>
#include <malloc.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "runtime/engine/device/context.hpp"
#include "runtime/engine/device/draw_state.hpp"
#include "runtime/engine/device/native_context.hpp"

// Linking carries over between shared contexts, but llvmpipe's machine code does not: each context
// makes its own, at the first draw with each state. Only the driver's cache on disk joins them. So
// a helper draws with a program first, and the context that needs it then finds the code there.
namespace salt::inline engine::device {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Mesa writes its cache from a thread of the lowest priority, and does not tell when it has. So
/// a helper's code is left for the longer time while there is other work.
constexpr auto kSoonestOnDisk = 12ms;
constexpr auto kSurelyOnDisk = 200ms;
/// Code that takes less of a thread's time was on disk already, or would take as long to load.
constexpr auto kNotWorthHelping = 50ms;

std::chrono::nanoseconds threadTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

int ask(GLenum what) {
    GLint answer = 0;
    glGetIntegerv(what, &answer);
    return answer;
}

/// One program's draws. Mesa lets only one context at a time meet a program, and files its second
/// piece of code under another key than if that had come first, so they stay together and in order.
struct Job {
    std::vector<const DrawState*> draws;
    int size = 0;
    Clock::time_point compiledAt;

    void rehearse() const {
        std::this_thread::sleep_until(compiledAt + kSoonestOnDisk);
        std::ranges::for_each(draws, &DrawState::rehearse);
    }
};

std::deque<Job> byProgram(std::span<const DrawState> draws) {
    std::map<unsigned, Job> found;
    for (const DrawState& draw : draws) {
        found[draw.program()].draws.push_back(&draw);
    }
    std::deque<Job> jobs;
    for (auto& [program, job] : found) {
        jobs.push_back(std::move(job));
    }
    return jobs;
}

/// So that no thread is left with a long one at the end.
std::deque<Job> largestFirst(std::deque<Job> jobs) {
    for (Job& job : jobs) {
        glGetProgramiv(job.draws[0]->program(), GL_PROGRAM_BINARY_LENGTH, &job.size);
    }
    std::ranges::stable_sort(jobs, std::greater(), &Job::size);
    return jobs;
}

}  // namespace

class Workshop::Crew {
  public:
    explicit Crew(int helpers) : compilers_(helpers) {
        const NativeContext own = NativeContext::current();
        for (int helper = 0; helper < helpers; ++helper) {
            threads_.emplace_back([this, own] { help(own); });
        }
    }

    ~Crew() {
        change([&] { isDismissed_ = true; });
    }

    void link(const Program& program) {
        change([&] { unlinked_.push_back(program); });
    }

    /// Takes over what no helper has begun.
    void linkHere() {
        for (std::unique_lock lock(mutex_); !unlinked_.empty(); lock.lock()) {
            const Program program = std::move(unlinked_.back());
            unlinked_.pop_back();
            lock.unlock();
            program.link();
        }
    }

    /// Gives back the jobs that are left once no helper finds anything worth compiling.
    std::deque<Job> rehearse(std::deque<Job> jobs) {
        // Another context may see only what this one has finished.
        glUseProgram(0);
        glFinish();
        std::size_t left = jobs.size();
        change([&] { waiting_ = std::move(jobs); });
        for (; left > 0 && compilers_ > 0; --left) {
            takeJob().rehearse();
        }
        const std::lock_guard lock(mutex_);
        std::ranges::move(compiled_, std::back_inserter(waiting_));
        compiled_.clear();
        return std::exchange(waiting_, {});
    }

  private:
    void change(const std::function<void()>& action) {
        const std::lock_guard lock(mutex_);
        action();
        changed_.notify_all();
    }

    /// What only this thread can do comes first: loading what a helper has compiled.
    Job takeJob() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return !waiting_.empty() || !compiled_.empty(); });
        const bool loads =
            waiting_.empty() ||
            (!compiled_.empty() && compiled_.front().compiledAt + kSurelyOnDisk <= Clock::now());
        std::deque<Job>& from = loads ? compiled_ : waiting_;
        Job job = std::move(from.front());
        from.pop_front();
        return job;
    }

    void help(const NativeContext& own) {
        NativeContext context;
        try {
            context = own.shared(false);
            context.enter();
        } catch (const Error&) {
            --compilers_;
            return;  // and the others do its share
        }
        work();
        // Mesa goes through every shared program as a context ends, with no lock.
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return busy_ == 0; });
        context.leave();
        context = {};
    }

    void work() {
        bool compiles = true;
        std::unique_lock lock(mutex_);
        while (!isDismissed_) {
            // The last is left to the thread that would otherwise wait for it.
            if (unlinked_.empty() && (!compiles || waiting_.size() < 2)) {
                changed_.wait(lock);
                continue;
            }
            ++busy_;
            if (!unlinked_.empty()) {
                const Program program = std::move(unlinked_.front());
                unlinked_.pop_front();
                lock.unlock();
                program.linkAhead();
                lock.lock();
            } else {
                Job job = std::move(waiting_.front());
                waiting_.pop_front();
                lock.unlock();
                const auto began = threadTime();
                job.rehearse();
                glUseProgram(0);
                glFinish();
                compiles = threadTime() - began > kNotWorthHelping;
                job.compiledAt = compiles ? Clock::now() : Clock::time_point();
                lock.lock();
                compiled_.push_back(std::move(job));
                compilers_ -= compiles ? 0 : 1;
            }
            --busy_;
            changed_.notify_all();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Program> unlinked_;
    std::deque<Job> waiting_;
    std::deque<Job> compiled_;
    std::atomic<int> compilers_;  ///< helpers that will still take a job
    int busy_ = 0;
    bool isDismissed_ = false;
    std::vector<std::jthread> threads_;  ///< last, so that they end first
};

Workshop::Workshop(int helpers) : crew_(helpers > 0 ? std::make_unique<Crew>(helpers) : nullptr) {}

Workshop::~Workshop() = default;

int Workshop::usefulHelpers() {
    constexpr int kMost = 7;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    sched_getaffinity(0, sizeof cores, &cores);
    return std::clamp(CPU_COUNT(&cores) - 1, 0, kMost);
}

void Workshop::dismissHelpers() {
    link();
    crew_.reset();
}

Program Workshop::order(std::string_view vertexFile, std::string_view fragmentFile,
                        const std::vector<std::string>& defines) {
    std::vector<std::string> key = defines;
    key.emplace_back(vertexFile);
    key.emplace_back(fragmentFile);
    if (const auto known = programs_.find(key); known != programs_.end()) {
        return known->second;
    }
    const Program program(vertexFile, fragmentFile, defines);
    crew_ ? crew_->link(program) : program.link();
    return programs_[key] = program;
}

void Workshop::link() {
    if (crew_) {
        crew_->linkHere();
        for (const auto& [key, program] : programs_) {
            program.link();
        }
    }
}

std::span<const int> Workshop::unitsOf(unsigned program) const {
    const auto found = std::ranges::find(programs_, program,
                                         [](const auto& entry) { return entry.second.name(); });
    return found == programs_.end() ? std::span<const int>() : found->second.units();
}

void Workshop::rehearse(std::span<const DrawState> draws, const std::function<void()>& meanwhile) {
    std::deque<Job> jobs = byProgram(draws);
    // Mesa offers binaries just when its cache on disk is on. A GPU's driver compiles as it links.
    if (crew_ && capabilities().isSoftware && ask(GL_NUM_PROGRAM_BINARY_FORMATS) > 0) {
        jobs = crew_->rehearse(largestFirst(std::move(jobs)));
    }
    // llvmpipe looks into every context before it writes to a texture, with no lock on their
    // targets. And theirs hold a copy of each program that they linked.
    dismissHelpers();
    malloc_trim(0);  // or their heaps would keep it
    for (const Job& job : jobs) {
        meanwhile();
        job.rehearse();
    }
}

}  // namespace salt::inline engine::device
