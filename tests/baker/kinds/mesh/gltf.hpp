#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "common/core/json.hpp"
#include "common/math/vectors.hpp"
#include "tests/support/support.hpp"

namespace salt::test {

/// Writes a small glTF file and its buffer.
class Gltf {
  public:
    /// Returns the accessor's number.
    template <typename T>
    std::size_t add(const std::vector<T>& items, std::string_view type, int componentType = 5126) {
        const std::size_t number = views_.items().size();
        const std::size_t size = items.size() * sizeof(T);
        views_.push(
            Value::table({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", size}}));
        accessors_.push(Value::table({{"bufferView", number},
                                      {"componentType", componentType},
                                      {"count", items.size()},
                                      {"type", type}}));
        buffer_.append(reinterpret_cast<const char*>(items.data()), size);
        return number;
    }

    /// The keys of a primitive, as JSON. `more` are further attributes.
    std::string primitive(const std::vector<vec3>& positions, const std::vector<vec2>& uvs,
                          const std::vector<std::uint32_t>& indices, const std::string& more = "") {
        const std::size_t first = add(positions, "VEC3");
        add(uvs, "VEC2");
        add(indices, "SCALAR", 5125);
        return fmt::format(R"("attributes": {{"POSITION": {}, "TEXCOORD_0": {}{}}}, "indices": {})",
                           first, first + 1, more, first + 2);
    }

    /// A metre square that faces +Z, with the image upright on it.
    std::string square(const std::string& more = "") {
        return primitive({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                         {{0, 1}, {1, 1}, {1, 0}, {0, 0}}, {0, 1, 2, 0, 2, 3}, more);
    }

    /// Writes NAME.gltf and NAME.bin. Unless `members` say otherwise, node 0 shows mesh 0.
    void write(const Scratch& folder, const std::string& name, const std::string& members) const {
        Value document = parseJson(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "only", "mesh": 0}], )" +
                                       members + "}",
                                   name);
        document.set("accessors", accessors_);
        document.set("bufferViews", views_);
        document.set("buffers",
                     Value::list({Value::table({{"uri", name.substr(name.rfind('/') + 1) + ".bin"},
                                                {"byteLength", buffer_.size()}})}));
        folder.write(name + ".gltf", toJson(document));
        folder.write(name + ".bin", buffer_);
    }

  private:
    std::string buffer_;
    Value views_ = Value::list();
    Value accessors_ = Value::list();
};

}  // namespace salt::test
