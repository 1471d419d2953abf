#include "baker/kit/glsl/deep_stack.hpp"

#include <pthread.h>

#include <future>
#include <system_error>

#include "common/core/error.hpp"

namespace salt::inline kit::glsl {

void runWithStack(std::size_t bytes, const std::function<void()>& action) {
    using Task = std::packaged_task<void()>;
    Task task(action);
    const auto start = [](void* pointer) -> void* {
        (*static_cast<Task*>(pointer))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, start, &task);
    pthread_attr_destroy(&attributes);
    if (error != 0) {
        fail("cannot start a thread with a stack of {} MB: {}", bytes >> 20,
             std::generic_category().message(error));
    }
    pthread_join(thread, nullptr);
    task.get_future().get();
}

}  // namespace salt::inline kit::glsl
