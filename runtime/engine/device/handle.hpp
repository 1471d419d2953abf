#pragma once

#include <utility>

namespace salt::inline engine::device {

/// Owns one of the driver's objects, which must not outlive its context. Outside the back end,
/// its name serves only to tell objects apart.
class Handle {
  public:
    Handle() = default;
    Handle(unsigned name, void (*destroy)(unsigned)) : name_(name), destroy_(destroy) {}
    Handle(Handle&& other) noexcept { *this = std::move(other); }
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Handle() {
        if (name_ != 0) {
            destroy_(name_);
        }
    }

    unsigned name() const { return name_; }

  private:
    unsigned name_ = 0;
    void (*destroy_)(unsigned) = nullptr;
};

}  // namespace salt::inline engine::device
