#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "common/cache/sprites/texels.hpp"
#include "common/core/files.hpp"
#include "common/image/png.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

/// Opaque where `isDrawn(x, height)`, and of another colour at every pixel.
inline Image<Rgba8> pictureOf(ivec2 size, const std::function<bool(int, int)>& isDrawn) {
    Image<Rgba8> picture(size.x, size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (isDrawn(x, size.y - 1 - y)) {
                picture.at(x, y) = sprites::opaque(0x80 + x * 0x070000 + y * 0x0700);
            }
        }
    }
    return picture;
}

inline Image<Rgba8> filled(ivec2 size) {
    return pictureOf(size, [](int, int) { return true; });
}

inline Image<Rgba8> triangle() {
    return pictureOf({16, 16}, [](int x, int up) { return std::abs(x - 7.5) <= 8 - up / 2.0; });
}

/// Two boards, with a gap of 4 in the middle.
inline Image<Rgba8> gappedFence() {
    return pictureOf({40, 20}, [](int x, int) { return x < 18 || x >= 22; });
}

/// Bakes into the folder's "cache".
inline Result bake(const Scratch& folder, const std::string& recipe) {
    folder.write("recipe.toml", "format = 1\n" + recipe);
    return run(folder, "saltbake build recipe.toml -o cache --quality low");
}

}  // namespace salt::test
