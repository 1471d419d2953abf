#include "runtime/platform/clock.hpp"

#include <ctime>

namespace salt::platform {

double now() {
    timespec time{};
    clock_gettime(CLOCK_BOOTTIME, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace salt::platform
