#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace salt::test {

/// A new folder that is removed with this object.
class Scratch {
  public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& path() const { return path_; }
    std::string operator/(std::string_view name) const;
    /// Makes the folders on the way, and returns the file's path.
    std::string write(std::string_view name, std::string_view contents) const;

  private:
    std::string path_;
};

struct Result {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs bash in `folder`, with the built programs on the PATH, no display, and the XDG folders
/// (and so the default store) inside `folder`. The first command that fails, in a pipe too, ends
/// it. Bash exempts `a && b` and `! a`, so they are refused unless last: write `a; b` and `not a`.
Result run(const Scratch& folder, const std::string& command);

/// A cache of a built-in recipe at low quality, baked once for all tests. Do not change it.
std::string bakedCache(const std::string& recipe);

std::string sourcePath(std::string_view relative);
std::string buildPath(std::string_view relative);
std::string readText(const std::string& path);

/// The text of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace salt::test

#define EXPECT_CONTAINS(text, part) EXPECT_PRED2(::salt::test::contains, text, part)
#define ASSERT_CONTAINS(text, part) ASSERT_PRED2(::salt::test::contains, text, part)
