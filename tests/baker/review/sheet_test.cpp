#include <gtest/gtest.h>

#include "baker/review/sheet.hpp"

namespace salt::test {
namespace {

/// Of the bright pixels on a sheet with one black panel.
Bounds inkOf(const std::string& caption) {
    const Image<Rgba8> sheet = review::layOutSheet({{{64, 4}, caption}}, 1);
    Bounds ink;
    for (int y = 0; y < sheet.height; ++y) {
        for (int x = 0; x < sheet.width; ++x) {
            if (sheet.at(x, y)[0] > 90) {
                ink.add(vec3(x, y, 0));
            }
        }
    }
    return ink;
}

TEST(Sheet, ACaptionIsUtf8AndStaysOnItsCard) {
    const Bounds plain = inkOf("e");
    const Bounds accented = inkOf("é");
    ASSERT_FALSE(plain.empty());
    EXPECT_NEAR(accented.max.x, plain.max.x, 1);
    EXPECT_EQ(accented.max.y, plain.max.y);
    EXPECT_LT(accented.min.y, plain.min.y);

    const Bounds tooLong = inkOf(std::string(40, 'H'));
    EXPECT_NEAR(tooLong.size().x, 64, 8);
    EXPECT_TRUE(inkOf("").empty());
}

}  // namespace
}  // namespace salt::test
