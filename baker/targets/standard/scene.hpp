#pragma once

#include "baker/targets/standard/materials.hpp"
#include "baker/targets/standard/pieces.hpp"
#include "common/cache/model/glb_additions.hpp"

namespace salt::targets::standard {

/// Where a glTF file finds one of its pictures.
struct ImageSource {
    std::string path;  ///< of a .png or a .ktx2, from the file's own folder
    Bytes embedded;    ///< a PNG to hold instead, which the path then only names
};

/// A glTF file in the making, in terms that any program knows.
class Scene {
  public:
    explicit Scene(ReadFile read) : materials_(std::move(read)) {}

    /// Its nodes, skins and clips. What its nodes share stays shared, whatever their paints.
    /// One with Primitive::bones comes first of all.
    void add(const Model& model, int parent = -1);
    /// One node for each mesh and paint, which shows all the nodes of `model` that have them by
    /// EXT_mesh_gpu_instancing. Those have `trs` and no parent.
    void addInstanced(const Model& model, int parent);
    /// One with no mesh. Returns its index.
    int addNode(Node node);
    /// These take a glTF camera, and a light of KHR_lights_punctual.
    void addCamera(Node node, Value camera);
    void addLight(Node node, Value light);

    /// Has one node draw all the copies of each mesh, by EXT_mesh_gpu_instancing. Each copy stays
    /// as a named node without a mesh. What moves or is blended is left as it is. None is mirrored.
    void instanceOnGpu();

    const Materials& materials() const { return materials_; }
    /// `images` has one for each of materials().pictures().
    Bytes write(std::vector<ImageSource> images,
                const std::optional<GlbPacking>& packing = std::nullopt) const;

  private:
    Materials materials_;
    Model model_;
    GlbAdditions additions_;
    Value cameras_ = Value::list();
    Value lights_ = Value::list();
};

}  // namespace salt::targets::standard
