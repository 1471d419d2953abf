#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "baker/pipeline/graph/source_table.hpp"

namespace salt::pipeline {

/// Hashes a generator's code, so that no one has to bump a version by hand. One hash of the whole
/// baker would be simpler, but then a change to one prop would rebake every texture.
///
/// The code of a file is that file, the headers that it includes, and the .cpp files that implement
/// those, and so on. A .cpp implements the header that it includes first. The linker's view would
/// need no such rule, but differs between compilers; the build checks the rule against it.
class SourceHasher {
  public:
    struct Code {
        std::string sha256;
        std::set<std::string> libraries;
    };

    explicit SourceHasher(std::span<const SourceRow> rows);

    /// `files` are paths as the compiler saw them. Fails on one that is not in the table.
    const Code& hash(const std::vector<std::string>& files);
    /// The code of these files of the table.
    std::set<std::string> reachedFrom(std::vector<std::string> paths) const;

  private:
    struct File {
        const SourceRow* row = nullptr;
        std::vector<std::string> reaches;
    };

    std::string pathInTable(const std::string& compiled) const;

    std::map<std::string, File> files_;
    std::map<std::vector<std::string>, Code> known_;
};

}  // namespace salt::pipeline
