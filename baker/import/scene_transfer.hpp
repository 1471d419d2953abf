#pragma once

#include "baker/import/scene.hpp"

// A scene on its way from the process that read its file.
namespace salt::importer {

Bytes packScene(Scene scene);

/// Trusts nothing. In what it returns, every index is in range, every stream has its full length
/// and every number is finite. Normals are finite but may be zero.
Scene unpackScene(Blob bytes);

}  // namespace salt::importer
