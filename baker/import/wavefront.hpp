#pragma once

#include "baker/import/model_files.hpp"
#include "baker/import/scene.hpp"

// OBJ files and their material libraries.
namespace salt::importer {

std::vector<std::string> librariesOfObj(const Blob& obj);
std::vector<std::string> imagesOfMtl(const Blob& mtl);

Scene readObj(const ModelFiles& files);

}  // namespace salt::importer
