#pragma once

#include <string>
#include <vector>

#include "common/core/buffer.hpp"

// A recipe and the files that it names lie either on disk or inside the baker. Paths of the second
// sort begin with "<built-in>/", and errors show them so.
namespace salt::pipeline {

bool isBuiltInPath(const std::string& path);

std::vector<std::string> builtInRecipeNames();
std::vector<std::string> libraryPaths();

/// The path of `relative`, as written in the file `from`.
std::string pathBeside(const std::string& from, const std::string& relative);
/// The same, as Windows or macOS would find it, unless it exists as written: a backslash parts
/// folders, and letter case does not count. Fails where that leaves a choice.
std::string foundBeside(const std::string& from, const std::string& relative);
/// The same, except that the bare name of a built-in recipe means it, unless a file has that name.
std::string recipePath(const std::string& from, const std::string& nameOrPath);
/// Equal for two paths to the same file.
std::string canonicalPath(const std::string& path);

/// Refuses a file of more than `mostMegabytes`.
Blob readRecipeFile(const std::string& path, int mostMegabytes);

}  // namespace salt::pipeline
