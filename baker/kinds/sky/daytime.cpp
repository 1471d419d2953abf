#include "baker/kinds/sky/daytime.hpp"

#include <algorithm>
#include <array>

#include "common/image/colour.hpp"

namespace salt::kinds::sky {
namespace {

struct Hour {
    float sunHeight;
    Daytime light;
};

const auto& hours() {
    const vec3 golden = hexColour(0xffc48a);
    const vec3 moon(0.52F, 0.7F, 1);
    const vec3 none(0);
    // clang-format off
    static const auto table = std::to_array<Hour>({
        // The direct light, the zenith and the horizon;
        // then the glow, the afterglow, the deck, the darkness and the exposure.
        {-14, {moon, 0.2F, {0.0012F, 0.0025F, 0.0068F}, {0.007F, 0.012F, 0.022F},
               none, none, {0.035F, 0.04F, 0.05F}, 1, -2}},
        {-7, {moon, 0.14F, {0.004F, 0.01F, 0.036F}, {0.022F, 0.03F, 0.066F},
              {0.11F, 0.045F, 0.018F}, {0.04F, 0.015F, 0.02F}, {0.07F, 0.08F, 0.12F}, 0.75F, -1.5F}},
        {-3, {moon, 0.06F, {0.011F, 0.031F, 0.088F}, {0.07F, 0.08F, 0.125F},
              {0.8F, 0.24F, 0.035F}, {0.7F, 0.17F, 0.06F}, {0.2F, 0.19F, 0.25F}, 0.4F, -1.2F}},
        {kSunsetHeight, {moon, 0, {0.017F, 0.047F, 0.12F}, {0.12F, 0.12F, 0.16F},
                         {1.1F, 0.35F, 0.05F}, {1.6F, 0.45F, 0.12F}, {0.36F, 0.31F, 0.36F}, 0.3F, -0.95F}},
        {kSunsetHeight, {{1, 0.24F, 0.06F}, 0, {0.017F, 0.047F, 0.12F}, {0.12F, 0.12F, 0.16F},
                         {1.1F, 0.35F, 0.05F}, {1.6F, 0.45F, 0.12F}, {0.36F, 0.31F, 0.36F}, 0.3F, -0.95F}},
        {0, {{1, 0.3F, 0.08F}, 2, {0.021F, 0.058F, 0.145F}, {0.17F, 0.16F, 0.19F},
             {1.15F, 0.37F, 0.08F}, {0.2F, 0.2F, 0.08F}, {0.45F, 0.4F, 0.43F}, 0.2F, -0.95F}},
        {4, {{1, 0.41F, 0.14F}, 4.2F, {0.035F, 0.085F, 0.23F}, {0.32F, 0.29F, 0.32F},
             {1.3F, 0.56F, 0.15F}, {0, 0.1F, 0.1F}, {0.72F, 0.69F, 0.69F}, 0, -0.5F}},
        {12, {golden, 6.2F, {0.05F, 0.135F, 0.37F}, {0.5F, 0.55F, 0.62F},
              {0.9F, 0.58F, 0.26F}, {0, 0.6F, 0.8F}, vec3(1), 0, 0}},
        {15, {golden, 6.2F, {0.052F, 0.145F, 0.41F}, {0.55F, 0.62F, 0.7F},
              {0.75F, 0.53F, 0.28F}, {0, 0.9F, 1.2F}, vec3(1), 0, 0}},
        {25, {{1, 0.84F, 0.64F}, 8.4F, {0.058F, 0.175F, 0.52F}, {0.76F, 0.9F, 1.15F},
              {0.45F, 0.37F, 0.25F}, {0, 0.3F, 0.8F}, vec3(1), 0, 0}},
        {45, {{1, 0.94F, 0.83F}, 10, {0.062F, 0.2F, 0.62F}, {0.92F, 1.13F, 1.48F},
              {0.16F, 0.14F, 0.1F}, {0, 0.3F, 0.8F}, vec3(1), 0, 0}},
    });
    // clang-format on
    return table;
}

}  // namespace

Daytime daytimeAt(float sunHeight) {
    const auto& table = hours();
    const auto* const next = std::ranges::upper_bound(table, sunHeight, {}, &Hour::sunHeight);
    if (next == table.begin() || next == table.end()) {
        return (next == table.begin() ? table.front() : table.back()).light;
    }
    const Hour& last = *std::prev(next);
    const float share = (sunHeight - last.sunHeight) / (next->sunHeight - last.sunHeight);
    // In this form, what two hours have alike comes out exactly.
    const auto blend = [&](auto field) {
        return last.light.*field + (next->light.*field - last.light.*field) * share;
    };
    return {blend(&Daytime::colour),  blend(&Daytime::strength), blend(&Daytime::zenith),
            blend(&Daytime::horizon), blend(&Daytime::glow),     blend(&Daytime::afterglow),
            blend(&Daytime::deck),    blend(&Daytime::darkness), blend(&Daytime::exposure)};
}

}  // namespace salt::kinds::sky
