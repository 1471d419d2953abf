#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace salt::inline core {

/// Drops a UTF-8 byte order mark and turns CRLF, and CR alone, into LF.
std::string normaliseText(std::string_view text);

std::string lowerCase(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The end of an "unknown name" message: "; did you mean 'rust'?" if a known name is near,
/// otherwise "; expected one of: ..." if they are few, otherwise nothing.
std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

}  // namespace salt::inline core
