#include "baker/import/fbx_scene.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "baker/import/assimp_scene.hpp"
#include "baker/import/fbx_curve.hpp"
#include "baker/import/fbx_transform.hpp"
#include "common/core/error.hpp"

namespace salt::importer {
namespace {

constexpr int kDeepest = 1000;
constexpr double kLongestGap = 1.0 / 24;  // seconds between the samples of a curve
constexpr double kLongestClip = 3600;
constexpr float kFullPercent = 100;

/// A slider that blends in one shape, or several in turn.
struct Slider {
    const FbxRecord* record = nullptr;
    std::vector<double> fullAt;  ///< for each shape, the percentage at which it is all there

    void appendWeights(float percent, std::vector<float>& weights) const {
        const std::size_t first = weights.size();
        weights.resize(first + fullAt.size());
        const std::size_t next = std::min<std::size_t>(
            std::ranges::lower_bound(fullAt, percent) - fullAt.begin(), fullAt.size() - 1);
        const double from = next > 0 ? fullAt[next - 1] : 0;
        const auto share =
            static_cast<float>(fullAt[next] != from ? (percent - from) / (fullAt[next] - from) : 1);
        weights[first + next] = share;
        if (next > 0) {
            weights[first + next - 1] = 1 - share;
        }
    }
};

struct FbxModel {
    const FbxRecord* record = nullptr;
    const FbxRecord* parent = nullptr;
    FbxTransform transform;
    std::size_t node = 0;
    std::size_t holder = 0;  ///< the node of its mesh
    std::vector<Slider> sliders;
};

/// What one clip does. Where layers overlap, the first counts.
class Take {
  public:
    Take(const FbxFile& file, const FbxRecord& stack) : file_(file) {
        for (const FbxFile::Link& layer : file.linkedTo(&stack, "AnimationLayer")) {
            for (const FbxFile::Link& group : file.linkedTo(layer.object, "AnimationCurveNode")) {
                for (const FbxFile::Link& link : file.linkedTo(group.object, "AnimationCurve")) {
                    FbxCurve curve(*link.object);
                    if (!curve.times().empty()) {
                        start_ = std::min(start_, curve.times().front());
                        stop_ = std::max(stop_, curve.times().back());
                        curves_[group.object].emplace(link.property, std::move(curve));
                    }
                }
            }
        }
        const auto start = static_cast<double>(file.integer(stack, "LocalStart"));
        const auto stop = static_cast<double>(file.integer(stack, "LocalStop"));
        if (stop > start) {
            start_ = start / kFbxTicksASecond;
            stop_ = stop / kFbxTicksASecond;
        }
        if (!curves_.empty() && !(stop_ - start_ <= kLongestClip)) {
            fail("clip '{}' is longer than the limit of {} s", stack.objectName(), kLongestClip);
        }
    }

    using Curves = std::map<std::string_view, FbxCurve>;

    /// Null if the clip leaves it alone.
    const Curves* curvesOf(const FbxRecord* object, std::string_view property) const {
        for (const FbxFile::Link& link : file_.linkedTo(object, "AnimationCurveNode")) {
            if (link.property == property && curves_.contains(link.object)) {
                return &curves_.at(link.object);
            }
        }
        return nullptr;
    }

    /// At every key, and often enough between them to follow curves and long turns.
    std::vector<double> samplesOf(const std::vector<const Curves*>& all) const {
        std::set<double> keys;
        for (const Curves* curves : all) {
            if (curves == nullptr) {
                continue;
            }
            keys.insert({start_, stop_});
            for (const auto& [name, curve] : *curves) {
                std::ranges::copy_if(curve.times(), std::inserter(keys, keys.end()),
                                     [&](double time) { return time > start_ && time < stop_; });
            }
        }
        std::vector<double> samples;
        for (const double key : keys) {
            const double last = samples.empty() ? key : samples.back();
            const int pieces = static_cast<int>(std::ceil((key - last) / kLongestGap - 0.01));
            for (int piece = 1; piece < pieces; ++piece) {
                samples.push_back(last + (key - last) * piece / pieces);
            }
            samples.push_back(key);
        }
        return samples;
    }

    std::vector<float> fromStart(const std::vector<double>& samples) const {
        std::vector<float> times;
        for (const double sample : samples) {
            times.push_back(static_cast<float>(sample - start_));
        }
        return times;
    }

    static float at(const Curves* curves, std::string_view name, double seconds, float otherwise) {
        return curves != nullptr && curves->contains(name) ? curves->at(name).at(seconds)
                                                           : otherwise;
    }

    static vec3 at(const Curves* curves, double seconds, vec3 otherwise) {
        return {at(curves, "d|X", seconds, otherwise.x), at(curves, "d|Y", seconds, otherwise.y),
                at(curves, "d|Z", seconds, otherwise.z)};
    }

  private:
    const FbxFile& file_;
    std::map<const FbxRecord*, Curves> curves_;
    double start_ = 1e30;
    double stop_ = -1e30;
};

class Reader {
  public:
    explicit Reader(const FbxFile& file) : file_(file) {}

    Scene read() {
        // Before Assimp follows the same links, as it does not look for loops.
        addModels(nullptr, -1, vec3(1), 0);
        Scene scene = readWithAssimp({.format = "fbx", .model = file_.contents()});
        const std::vector<SceneNode> theirs = std::exchange(scene.nodes, std::move(ours_.nodes));
        moveParts(theirs, scene);
        scene.clips.clear();
        for (const FbxRecord& object : file_.root()["Objects"].children) {
            if (object.name == "AnimationStack") {
                const Take take(file_, object);
                AnimationClip& clip = scene.clips.emplace_back(AnimationClip{object.objectName()});
                for (const FbxModel& model : models_) {
                    addMotion(take, model, scene, clip);
                    addMorphing(take, model, clip);
                }
            }
        }
        const FbxRecord& settings = file_.root()["GlobalSettings"];
        constexpr double kCentimetresAMetre = 100;
        scene.unit =
            static_cast<float>(file_.number(settings, "UnitScaleFactor", 1) / kCentimetresAMetre);
        if (const float axis = file_.number(settings, "UpAxis", 1); axis >= 0 && axis < 3) {
            scene.up = vec3(0);
            scene.up[static_cast<int>(axis)] = file_.number(settings, "UpAxisSign", 1) < 0 ? -1 : 1;
        }
        return scene;
    }

  private:
    int addSteps(const std::vector<mat4>& steps, const std::string& name, int parent) {
        for (const mat4& step : steps) {
            parent = ours_.addNode({name, parent, step, &step != &steps.back()});
        }
        return parent;
    }

    void addModels(const FbxRecord* parent, int parentNode, vec3 parentScale, int depth) {
        if (depth > kDeepest) {
            fail("a node is its own ancestor, or nodes are nested deeper than {}", kDeepest);
        }
        for (const auto& [record, property] : file_.linkedTo(parent, "Model")) {
            if (!property.empty() || record->sort() == "IKEffector" ||
                record->sort() == "FKEffector") {
                continue;  // as Assimp leaves them out
            }
            FbxTransform transform(file_, *record);
            transform.parentScale = parentScale;
            const std::string name = record->objectName();
            const int node = addSteps(transform.steps(), name, parentNode);
            const int holder = addSteps(transform.geometricSteps(), name + " geometry", node);
            nodeOf_.try_emplace(record, node);
            models_.push_back({record, parent, transform, std::size_t(node), std::size_t(holder)});
            addModels(record, node, transform.scale, depth + 1);
        }
    }

    /// The deformers of that sort on a model's mesh, and in turn what is linked to them.
    std::vector<const FbxRecord*> subDeformers(const FbxModel& model, std::string_view sort) const {
        std::vector<const FbxRecord*> found;
        for (const FbxFile::Link& mesh : file_.linkedTo(model.record, "Geometry")) {
            for (const FbxFile::Link& deformer : file_.linkedTo(mesh.object, "Deformer")) {
                for (const FbxFile::Link& link : file_.linkedTo(deformer.object, "Deformer")) {
                    if (link.object->sort() == sort) {
                        found.push_back(link.object);
                    }
                }
            }
        }
        return found;
    }

    void addSliders(FbxModel& model, SceneNode& holder) const {
        for (const FbxRecord* channel : subDeformers(model, "BlendShapeChannel")) {
            const std::vector<FbxFile::Link> shapes = file_.linkedTo(channel, "Geometry");
            Slider slider{channel, (*channel)["FullWeights"].numbers()};
            // Blender writes a weight for each vertex there.
            if (slider.fullAt.size() != shapes.size() || shapes.size() == 1) {
                slider.fullAt.assign(shapes.size(), kFullPercent);
            }
            if (shapes.empty()) {
                continue;
            }
            for (const FbxFile::Link& shape : shapes) {
                holder.targetNames.push_back(
                    (shapes.size() > 1 ? shape.object : channel)->objectName());
            }
            slider.appendWeights(savedPercent(*channel), holder.weights);
            model.sliders.push_back(std::move(slider));
        }
    }

    float savedPercent(const FbxRecord& channel) const {
        const std::vector<FbxValue>& stated = channel["DeformPercent"].values;
        return file_.number(channel, "DeformPercent", stated.empty() ? 0 : stated[0].number());
    }

    /// Assimp's nodes are its root, one for each model in our order, and its own pivots.
    void moveParts(const std::vector<SceneNode>& theirs, Scene& scene) {
        std::vector<std::size_t> modelOf(theirs.size());
        std::size_t count = 0;
        for (std::size_t node = 1; node < theirs.size(); ++node) {
            count += theirs[node].name.find("_$AssimpFbx$_") == std::string::npos ? 1 : 0;
            modelOf[node] = count - 1;
        }
        if (count != models_.size()) {
            fail("only {} of its {} nodes can be read", count, models_.size());
        }
        for (ScenePart& part : scene.parts) {
            FbxModel& model = models_.at(modelOf[part.node]);
            part.node = model.holder;
            if (model.sliders.empty()) {
                addSliders(model, scene.nodes[model.holder]);
            }
            if (part.skin >= 0) {
                rebind(model, scene.skins[part.skin]);
            }
        }
    }

    /// Its joints are the model's clusters, in order, and then perhaps the mesh's own node.
    void rebind(const FbxModel& model, Skin& skin) const {
        const std::vector<const FbxRecord*> clusters = subDeformers(model, "Cluster");
        const mat4 geometric = productOf(model.transform.geometricSteps());
        std::vector<mat4> inverseBinds(skin.joints.size(), mat4(1));
        std::ranges::fill(skin.joints, model.holder);
        for (std::size_t joint = 0; joint < std::min(skin.joints.size(), clusters.size());
             ++joint) {
            for (const FbxFile::Link& bone : file_.linkedTo(clusters[joint], "Model")) {
                if (nodeOf_.contains(bone.object)) {
                    skin.joints[joint] = nodeOf_.at(bone.object);
                    inverseBinds[joint] = skin.inverseBinds[joint] * geometric;
                }
            }
        }
        skin.inverseBinds = std::move(inverseBinds);
    }

    static void addMotion(const Take& take, const FbxModel& model, Scene& scene,
                          AnimationClip& clip) {
        const FbxTransform& saved = model.transform;
        const Take::Curves* moves = take.curvesOf(model.record, "Lcl Translation");
        const Take::Curves* turns = take.curvesOf(model.record, "Lcl Rotation");
        const Take::Curves* scales = take.curvesOf(model.record, "Lcl Scaling");
        const Take::Curves* above =
            saved.undoesParentScale ? take.curvesOf(model.parent, "Lcl Scaling") : nullptr;
        const std::vector<double> samples = take.samplesOf({moves, turns, scales, above});
        if (samples.empty()) {
            return;
        }
        scene.nodes[model.node].trs = saved.trs();
        std::array<std::vector<float>, 3> values;
        for (const double seconds : samples) {
            FbxTransform now = saved;
            now.translation = Take::at(moves, seconds, saved.translation);
            now.rotation = Take::at(turns, seconds, saved.rotation);
            now.scale = Take::at(scales, seconds, saved.scale);
            now.parentScale = Take::at(above, seconds, saved.parentScale);
            const auto [at, turn, size] = now.trs();
            values[0].insert(values[0].end(), {at.x, at.y, at.z});
            values[1].insert(values[1].end(), {turn.x, turn.y, turn.z, turn.w});
            values[2].insert(values[2].end(), {size.x, size.y, size.z});
        }
        for (const AnimatedProperty property :
             {AnimatedProperty::Translation, AnimatedProperty::Rotation, AnimatedProperty::Scale}) {
            addChannel(clip, {model.node, property}, take.fromStart(samples),
                       std::move(values[static_cast<int>(property)]));
        }
    }

    void addMorphing(const Take& take, const FbxModel& model, AnimationClip& clip) const {
        std::vector<const Take::Curves*> curves;
        for (const Slider& slider : model.sliders) {
            curves.push_back(take.curvesOf(slider.record, "DeformPercent"));
        }
        const std::vector<double> samples = take.samplesOf(curves);
        std::vector<float> weights;
        for (const double seconds : samples) {
            for (std::size_t at = 0; at < curves.size(); ++at) {
                const Slider& slider = model.sliders[at];
                slider.appendWeights(
                    Take::at(curves[at], "d|DeformPercent", seconds, savedPercent(*slider.record)),
                    weights);
            }
        }
        addChannel(clip, {model.holder, AnimatedProperty::Weights}, take.fromStart(samples),
                   std::move(weights));
    }

    const FbxFile& file_;
    Scene ours_;
    std::vector<FbxModel> models_;  ///< depth first
    std::map<const FbxRecord*, std::size_t> nodeOf_;
};

}  // namespace

Scene readFbx(const ModelFiles& files) {
    const FbxFile file(files.model);
    return Reader(file).read();
}

}  // namespace salt::importer
