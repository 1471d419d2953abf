#include "tests/support/support.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace salt::test {

namespace fs = std::filesystem;

Scratch::Scratch() : path_(fs::temp_directory_path() / "saltworks-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
        failSystem(path_, "create");
    }
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

std::string Scratch::operator/(std::string_view name) const {
    return fmt::format("{}/{}", path_, name);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
    const fs::path file = *this / name;
    fs::create_directories(file.parent_path());
    writeFile(file, asBytes(contents));
    return file;
}

Result run(const Scratch& folder, const std::string& command) {
    const Scratch io;
    const auto bash = [&io](const std::string& arguments) -> Result {
        const int status = std::system(
            fmt::format("bash {} </dev/null >'{}' 2>'{}'", arguments, io / "out", io / "err")
                .c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                readText(io / "out"), readText(io / "err")};
    };
    // Mesa's shader cache is shared between tests, as compiling is most of a small bake.
    const std::string script = io.write(
        "script", fmt::format("set -eo pipefail; shopt -s inherit_errexit\n"
                              "not() {{ if \"$@\"; then echo \"succeeded: $*\" >&2; false; fi; }}\n"
                              "cd '{0}'\nunset DISPLAY WAYLAND_DISPLAY\n"
                              "export PATH='{1}':$PATH XDG_CACHE_HOME='{0}/.cache' "
                              "XDG_CONFIG_HOME='{0}/.config' XDG_DATA_HOME='{0}/.data' "
                              "MESA_SHADER_CACHE_DIR='{2}'\n{3}\n",
                              folder.path(), buildPath("bin"), buildPath("tests/mesa"), command));
    const Result unchecked =
        bash(fmt::format("'{}' '{}'", sourcePath("tests/support/unchecked.sh"), script));
    if (!unchecked.out.empty()) {
        fail(
            "a failure here would go unseen; write `a; b` for `a && b`, and `not a` for `! a`:\n{}",
            unchecked.out);
    }
    return bash("'" + script + "'");
}

std::string bakedCache(const std::string& recipe) {
    const std::string folder = buildPath("tests/caches/" + recipe);
    const Result result =
        run(Scratch(),
            fmt::format("flock '{}.lock' saltbake build {} --quality low -o '{}' "
                        "--store '{}'",
                        buildPath("tests/" + recipe), recipe, folder, buildPath("tests/store")));
    if (result.status != 0) {
        fail("cannot bake {}: {}", recipe, result.err);
    }
    return folder;
}

std::string sourcePath(std::string_view relative) {
    return fmt::format("{}/{}", SALT_SOURCE_DIR, relative);
}

std::string buildPath(std::string_view relative) {
    return fmt::format("{}/{}", SALT_BINARY_DIR, relative);
}

std::string readText(const std::string& path) {
    return std::string(asText(readFile(path)));
}

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace salt::test
