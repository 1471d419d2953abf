#include "baker/kinds/level/clips.hpp"

#include <fmt/core.h>

#include <tuple>

#include "common/cache/model/pose.hpp"
#include "common/core/text.hpp"
#include "common/math/random.hpp"

namespace salt::kinds::level {
namespace {

constexpr std::size_t kMostPerformers = 1000;

const AnimationClip& findClip(const Shape& shape, const std::string& mesh, const Value& name) {
    std::vector<std::string> names;
    for (const AnimationClip& clip : shape.source.clips) {
        if (clip.name == name.text()) {
            return clip;
        }
        names.push_back(clip.name);
    }
    for (const AnimationClip& clip : shape.source.clips) {
        if (lowerCase(clip.name) == lowerCase(name.text())) {
            return clip;
        }
    }
    name.fail(fmt::format("mesh '{}' has no clip '{}'{}", mesh, name.text(),
                          names.empty() ? ", nor any other" : suggest(name.text(), names)));
}

Performer performerOf(const Copy& copy, const AnimationClip& clip) {
    const Value& place = *copy.place;
    // A stream of its own, so that a clip moves no copy.
    const float ahead =
        Random(deriveSeed(copy.seed, "clip")).range(0, place["clip_jitter"].number());
    return {.name = copy.name,
            .model = "meshes/" + copy.mesh + ".glb",
            .clip = clip.name,
            .transform = copy.transform,
            .speed = place["clip_speed"].number(),
            .phase = place["clip_phase"].number() + ahead,
            .castsShadow = copy.is("shadow"),
            .afloat = copy.is("afloat")};
}

}  // namespace

void castClips(std::vector<Copy>& copies, const Shapes& shapes, const Value& places) {
    for (const std::string& name : places.keys()) {
        if (const Value* clip = places[name].find("clip")) {
            for (const Value& mesh : places[name]["mesh"].items()) {
                findClip(shapes.at(mesh.text()), mesh.text(), *clip);
            }
        }
    }
    std::map<std::tuple<std::string, std::string, float>, std::shared_ptr<const Shape>> known;
    std::size_t performers = 0;
    for (Copy& copy : copies) {
        const Value* name = copy.place->find("clip");
        if (name == nullptr) {
            continue;
        }
        const AnimationClip& clip = findClip(*copy.shape, copy.mesh, *name);
        const Performer performer = performerOf(copy, clip);
        if (performer.speed != 0 && clip.duration() > 0) {
            if (++performers > kMostPerformers) {
                name->fail(fmt::format(
                    "'{}' takes the level over its limit of {} copies that move by a clip",
                    copy.name, kMostPerformers));
            }
            copy.performer = performer;
        }
        const float start = performer.clipTime(clip.duration(), 0);
        std::shared_ptr<const Shape>& posed = known[{copy.mesh, clip.name, start}];
        if (!posed) {
            const Model& source = copy.shape->source;
            posed = std::make_shared<const Shape>(frozen(source, poseOf(source, clip, start)));
        }
        copy.posed = posed;
    }
}

}  // namespace salt::kinds::level
