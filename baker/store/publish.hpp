#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/cache/manifest.hpp"

// A new cache is laid out in a hidden folder beside the old one, and the two are exchanged in one
// system call. Renaming files one by one, the manifest last, would let a reader see a mix, and a
// symbolic link to the newest version would surprise every tool that copies the folder.
namespace salt {

/// The manifest in `folder`, if there is a readable one. Fails on one from a newer baker.
std::optional<Manifest> publishedManifest(const std::string& folder);

/// Fails if `folder` plainly holds something that the baker did not write. It lets a bake stop
/// before the work; publish() checks again. Returns what publishedManifest would.
std::optional<Manifest> checkPublishable(const std::string& folder);

/// Makes `folder` hold the manifest and `files`, by path, and nothing else; or fails and leaves it
/// as it was.
void publish(const std::string& folder, const Manifest& manifest,
             std::map<std::string, Blob> files);

}  // namespace salt
