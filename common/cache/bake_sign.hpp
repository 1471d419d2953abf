#pragma once

#include <string>

#include "common/core/files.hpp"

// A baker shows that it is at work on a cache by a read lock on the folder. That leaves no file
// behind, ends with the process, and keeps nobody out. It is only a hint, so nothing here fails.
namespace salt::inline cache {

/// The sign is up for as long as the result lives.
FileDescriptor putUpBakeSign(const std::string& folder);
bool hasBakeSign(const std::string& folder);

}  // namespace salt::inline cache
