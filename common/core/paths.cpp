#include "common/core/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "common/core/error.hpp"

namespace salt::inline core {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const std::string& path) {
    std::error_code unreachable;
    const fs::path whole = fs::current_path(unreachable) / path;
    const fs::path real = fs::weakly_canonical(whole, unreachable);
    // The dot turns "a/" into "a".
    return ((unreachable ? whole : real) / ".").lexically_normal().parent_path();
}

}  // namespace

bool liesIn(const std::string& path, const std::string& folder) {
    const fs::path inner = resolved(path);
    const fs::path outer = resolved(folder);
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

void refuseToReplace(const std::string& input, const std::string& output) {
    std::error_code absent;
    if (fs::equivalent(input, output, absent) || resolved(input) == resolved(output)) {
        fail("{}: writing it would replace {}, which this command reads; choose another name",
             output, input);
    }
}

}  // namespace salt::inline core
