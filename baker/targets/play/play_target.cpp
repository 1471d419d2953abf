#include "baker/targets/play/play_target.hpp"

#include "baker/targets/play/coats.hpp"
#include "baker/targets/play/maps.hpp"
#include "baker/targets/play/models.hpp"
#include "baker/targets/sound/sound_encoding.hpp"

namespace salt::targets::play {
namespace {

using namespace pipeline;

std::optional<Plan> planEncoding(const EncodingRequest& request) {
    if (request.asset.id.starts_with("sound/")) {
        return sound::planSoundEncoding(request, sound::Readers::AdpcmToo);
    }
    if (request.asset.id == "level/terrain") {
        return planTerrain(request);
    }
    std::optional<Plan> plan;
    if (hasMaps(request.asset)) {
        plan = planMaps(request);
    }
    return hasModels(request.asset) ? planModels(request, plan) : plan;
}

}  // namespace

Target playTarget() {
    return {.name = kPlayTarget, .encode = planEncoding, .derive = planCoat};
}

}  // namespace salt::targets::play
