#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/core/buffer.hpp"
#include "common/math/vectors.hpp"

// The records of an FBX 7 file, binary or text. An array is not unpacked until it is asked for.
namespace salt::importer {

struct FbxValue {
    /// A binary file's code for it. In a text file: 'S' if quoted, '*' for an array, or else '#'.
    char type = '#';
    std::string_view bytes;

    std::int64_t integer() const;
    float number() const;
    std::vector<double> numbers() const;
};

struct FbxRecord {
    std::string_view name;
    std::vector<FbxValue> values;
    std::vector<FbxRecord> children;

    /// An empty record if there is none.
    const FbxRecord& operator[](std::string_view child) const;
    /// Its first value as an array, or as text; empty if it has none.
    std::vector<double> numbers() const;
    std::string text() const;
    /// Of an object: its name, and the word that says what sort it is, such as "Cluster".
    std::string objectName() const;
    std::string_view sort() const;
};

class FbxFile {
  public:
    struct Link {
        const FbxRecord* object = nullptr;
        std::string_view property;
    };

    explicit FbxFile(const Blob& contents);

    const Blob& contents() const { return contents_; }
    const FbxRecord& root() const { return root_; }
    /// The objects with that record name that are connected to `object`, or to the scene's root if
    /// it is null, in the order of the file.
    std::vector<Link> linkedTo(const FbxRecord* object, std::string_view name) const;

    /// A property of the object, or else of its template.
    float number(const FbxRecord& object, std::string_view property, float otherwise) const;
    std::int64_t integer(const FbxRecord& object, std::string_view property) const;
    vec3 vector(const FbxRecord& object, std::string_view property, vec3 otherwise) const;

    /// The names of the images that it uses but does not hold.
    std::vector<std::string> imageFiles() const;

  private:
    std::span<const FbxValue> find(const FbxRecord& object, std::string_view property) const;

    Blob contents_;
    FbxRecord root_;
    std::map<const FbxRecord*, std::vector<Link>> links_;
};

}  // namespace salt::importer
