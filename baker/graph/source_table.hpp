#pragma once

#include <span>

// Defined in a file that the build writes; see cmake/hash_sources.cmake.
namespace salt {

struct SourceRow {
    const char* path;
    const char* sha256;
    const char* includes;  ///< in order, between semicolons
};

std::span<const SourceRow> sourceTable();

/// The libraries that shape baked bytes, and their versions.
const char* libraryVersions();

}  // namespace salt
