#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/engine/render/sieve.hpp"

namespace salt::inline engine::render {

class Crew;

/// Sifts a view on several cores, each with a Sieve for one upright strip of it, and gathers the
/// indices of what shows. The driver has nothing to do meanwhile.
class Sieves {
  public:
    /// A part of `indices`.
    struct Range {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    /// The batch of that number, unless the sieve hides all of it. Several threads call it at once.
    /// The batch's positions may lie in `room`, but its indices must last.
    using Source = std::function<std::optional<Sieve::Batch>(std::size_t number, const Sieve& sieve,
                                                             std::vector<vec3>& room)>;

    /// With 0, a strip for each core, up to the most that gain anything.
    explicit Sieves(unsigned strips = 0);
    ~Sieves();

    /// Empties `indices`.
    void clear();
    /// Sifts one batch in a small picture of its own.
    Range siftAlone(const Sieve::Batch& batch, ivec2 size, float focalLength);
    /// Sifts batches 0 to `count` - 1, nearest first, and gives what shows of each: none if
    /// `source` never gave it.
    std::span<const std::optional<Range>> siftView(std::size_t count, const Source& source,
                                                   ivec2 size, float focalLength);

    std::span<const std::uint32_t> indices() const { return indices_; }
    /// Of the last view, as Sieve::depths.
    std::span<const float> depths() const { return depths_; }
    ivec2 size() const { return size_; }

  private:
    /// What a strip found of a batch.
    struct Found {
        const std::uint32_t* indices = nullptr;
        Range shown;
    };

    /// Aligned, as a cache line that two threads write to would slow both.
    struct alignas(64) Strip {
        float share = 1;  ///< of the picture's width
        int left = 0;
        int right = 0;
        Sieve sieve;
        std::vector<vec3> room;
        std::vector<std::uint32_t> shown;
        std::vector<std::optional<Found>> found;
        float work = 0;
    };

    void sift(Strip& strip, std::size_t count, const Source& source, float focalLength);
    Range append(const std::uint32_t* indices, std::span<const std::uint32_t> triangles);
    void balance();

    std::vector<Strip> strips_;
    std::unique_ptr<Crew> crew_;  ///< from the first view on
    ivec2 size_{0};
    std::vector<float> depths_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::optional<Range>> ranges_;
    std::vector<std::uint32_t> merged_;
    std::vector<std::uint32_t> before_;
};

}  // namespace salt::inline engine::render
