#pragma once

#include <chrono>
#include <map>
#include <string>

#include "baker/pipeline/store/ownership.hpp"

// A new cache is laid out in a hidden folder beside the old one, and the two are exchanged in one
// system call. Renaming files one by one, the manifest last, would let a reader see a mix, and a
// symbolic link to the newest version would surprise every tool that copies the folder.
namespace salt::pipeline {

struct PublishOptions {
    /// A new manifest's date. To a build tool, what was edited after it is not yet baked.
    std::chrono::file_clock::time_point date = std::chrono::file_clock::now();
    WasBaked wasBaked;
};

/// Makes `folder` hold the manifest and `files`, by path, and of the rest only its bystanders; or
/// fails and leaves it as it was. Returns warnings.
std::vector<std::string> publish(const std::string& folder, const Manifest& manifest,
                                 std::map<std::string, Blob> files,
                                 const PublishOptions& options = {});

}  // namespace salt::pipeline
