#pragma once

#include <span>

// Defined in a file that the build writes; see cmake/key.cmake. Lists are between semicolons.
namespace salt::pipeline {

struct SourceRow {
    const char* path;
    const char* sha256;     ///< of its code, without comments
    const char* includes;   ///< the project's headers, in order
    const char* libraries;  ///< those of libraryTable() whose headers it includes
};

/// Something from outside the project that shapes baked bytes.
struct LibraryRow {
    const char* name;
    const char* compiledIn;  ///< a hash of its headers and archives
    const char* loaded;      ///< how the names of its shared objects begin
};

std::span<const SourceRow> sourceTable();
std::span<const LibraryRow> libraryTable();

}  // namespace salt::pipeline
