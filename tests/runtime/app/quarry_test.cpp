#include <gtest/gtest.h>

#include "common/math/vectors.hpp"
#include "tests/support/saltplay.hpp"

namespace salt::test {
namespace {

class Quarry : public Saltplay {
  protected:
    void expectWon(const std::string& cache) const {
        const Result played = shell(fmt::format(
            "saltplay '{}' --headless --autoplay --size 96x54 --seconds 900 --draw-from 900 "
            "--json > played.json",
            cache));
        ASSERT_EQ(played.status, 0) << played.err;
        const Value report = json("played.json");
        EXPECT_EQ(report["outcome"].text(), "won");
        EXPECT_EQ(report["relays_cut"].integer(), 3);
        EXPECT_CONTAINS(toJson(report["triggers_fired"]), "tunnel_gate");
    }

    static vec3 relayOf(const std::string& cache, std::string_view name) {
        const Value level = parseJson(readText(cache + "/level/level.json"), "level.json");
        for (const Value& marker : level["markers"].items()) {
            if (marker["name"].text() == name) {
                return marker["position"].vec3();
            }
        }
        ADD_FAILURE() << "there is no " << name;
        return {};
    }

    std::string quarry = bakedCache("quarry");
};

TEST_F(Quarry, TheBotWinsItAndAnotherPlanThatBakesWithoutAWarning) {
    expectWon(quarry);

    const Result baked =
        shell("bake quarry --set level.params.variant=2 --set level.light.spacing=4 -o other");
    ASSERT_EQ(baked.status, 0) << baked.err;
    EXPECT_FALSE(contains(baked.err, "warning")) << baked.err;
    for (const char* relay : {"relay_crusher", "relay_bench", "relay_pump"}) {
        EXPECT_GT(glm::distance(relayOf(quarry, relay), relayOf(scratch / "other", relay)), 1);
    }
    expectWon(scratch / "other");
}

}  // namespace
}  // namespace salt::test
