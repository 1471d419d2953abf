#pragma once

#include <memory>

#include "runtime/shooter/view/presenter.hpp"

namespace salt::inline cache {
class Cache;
class Collision;
}  // namespace salt::inline cache
namespace salt::inline engine::render {
class Renderer;
}

namespace salt::shooter::view::actors {

/// Points of the rifle in the world, for effects to start from. The rifle is drawn through a lens
/// of its own, so they are shifted to where the world's lens shows them on the same pixel.
struct RifleMarks {
    vec3 muzzle{0};
    vec3 forward{0, 0, -1};  ///< unit
    vec3 port{0};            ///< where cases leave
    vec3 eject{1, 0, 0};     ///< unit: which way they fly
};

/// Shows the rifle, the hands and the machines.
class Actors : public Presenter {
  public:
    /// All three must outlive it. A model that the cache lacks is not shown.
    Actors(const Cache& cache, const Collision& ground, render::Renderer& renderer);
    ~Actors() override;

    void present(const Moment& moment, render::Frame& frame) override;

    /// As of the last frame presented.
    const RifleMarks& rifle() const { return marks_; }

  private:
    struct Cast;

    std::unique_ptr<Cast> cast_;
    RifleMarks marks_;
};

}  // namespace salt::shooter::view::actors
