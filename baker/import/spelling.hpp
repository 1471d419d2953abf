#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/buffer.hpp"

// Assimp reads each format in one spelling, and quietly misreads the others. These give it that
// one.
namespace salt::importer {

/// From UTF-8 or UTF-16, without a byte order mark or the padding that may follow the text.
Blob inUtf8(const Blob& contents);

std::string_view trimmed(std::string_view text);
/// Takes the first word off `line`, and leaves the rest trimmed.
std::string_view takeWord(std::string_view& line);
/// Trimmed, however they end, and without the blank ones.
void forEachLine(std::string_view text, const std::function<void(std::string_view)>& visit);

/// Fails if its header promises more than it holds.
Blob plainPly(const Blob& contents);
/// What its header names as a TextureFile, or nothing.
std::string imageOfPly(const Blob& contents);
Blob plainStl(const Blob& contents);
Blob plainCollada(const Blob& contents);

}  // namespace salt::importer
