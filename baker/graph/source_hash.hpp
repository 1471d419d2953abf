#pragma once

#include <map>
#include <string>
#include <vector>

#include "baker/graph/source_table.hpp"

namespace salt {

/// Hashes a generator's code, so that no one has to bump a version by hand. One hash of the whole
/// baker would be simpler, but then a change to one prop would rebake every texture.
///
/// The code of a file is that file, the headers that it includes, and the .cpp files that implement
/// those, and so on. A .cpp implements the header that it includes first.
class SourceHasher {
  public:
    explicit SourceHasher(std::span<const SourceRow> rows);

    /// `files` are paths as the compiler saw them; those outside the table are passed over.
    const std::string& hash(const std::vector<std::string>& files);

  private:
    struct File {
        std::string sha256;
        std::vector<std::string> reaches;
    };

    std::map<std::string, File> files_;
    std::map<std::vector<std::string>, std::string> known_;
};

}  // namespace salt
