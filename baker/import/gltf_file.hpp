#pragma once

#include <map>
#include <span>

#include "baker/import/model_files.hpp"
#include "common/core/value.hpp"

// The bytes of a glTF 2 file: its container, buffers and accessors.
namespace salt::importer {

struct GltfParts {
    std::string json;
    Blob binary;  ///< a GLB's
};

/// Of a .glb or a .gltf, known by its contents.
GltfParts partsOfGltf(const Blob& contents, const std::string& file);
Value parseGltfJson(std::string_view json, const std::string& file);

/// Nothing, if `table` lacks the key.
std::span<const Value> listIn(const Value& table, std::string_view key);
float numberIn(const Value& table, std::string_view key, float otherwise);
std::string nameOf(const Value& entry);
/// Null if `entry` lacks it.
const Value* extensionIn(const Value& entry, std::string_view name);

class GltfFile {
  public:
    explicit GltfFile(const ModelFiles& files);

    const Value& root() const { return root_; }
    /// Fails unless the list has an entry at `index`.
    std::size_t placeIn(std::string_view list, const Value& index) const;
    const Value& entry(std::string_view list, const Value& index) const;

    /// What a data URI holds.
    static Blob embedded(std::string_view uri);
    /// Unpacked, if EXT_meshopt_compression packed it.
    Blob view(const Value& index);
    /// `width` for each element, however they are stored. What an element lacks is 1.
    std::vector<float> numbers(const Value& index, std::size_t width);
    std::vector<std::uint32_t> indices(const Value& index);

  private:
    Blob buffer(const Value& index);
    Blob slice(const Value& view);
    template <typename T>
    std::vector<T> read(const Value& index, std::size_t width);

    const ModelFiles& files_;
    Value root_;
    Blob binary_;
    std::map<std::size_t, Blob> buffers_;
    std::map<std::size_t, Blob> views_;
};

}  // namespace salt::importer
