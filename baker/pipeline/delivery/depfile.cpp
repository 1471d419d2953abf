#include "baker/pipeline/delivery/depfile.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/hash.hpp"

namespace salt::pipeline {
namespace {

namespace fs = std::filesystem;

bool isSpellable(const std::string& path) {
    return std::ranges::all_of(path, [](unsigned char letter) {
        return letter > '\x7f' || std::isalnum(letter) != 0 ||
               std::string_view("/._-+,@ ").find(static_cast<char>(letter)) != std::string::npos;
    });
}

std::string escaped(const std::string& path) {
    std::string text;
    for (const char letter : path) {
        if (letter == '$') {
            text += '$';
        } else if (letter == ' ' || letter == '#' || letter == ':') {
            text += '\\';
        }
        text += letter;
    }
    return text;
}

/// From the working folder, if that leaves the punctuation behind.
std::string plainest(const std::string& path) {
    const std::string relative = fs::absolute(path).lexically_proximate(fs::current_path());
    return !isSpellable(path) && isSpellable(relative) ? relative : path;
}

std::string linkTo(const std::string& prerequisite, const std::string& folder) {
    const fs::path whole = fs::absolute(prerequisite);
    std::string link = fmt::format("{}/{:016x}", folder, checksum(asBytes(whole.string())));
    fs::create_directories(folder);
    if (!fs::is_symlink(link)) {
        fs::create_symlink(whole, link);
    }
    return link;
}

}  // namespace

void writeDepfile(const std::string& path, const std::string& target,
                  const std::vector<std::string>& prerequisites) {
    const std::string links = plainest(path) + ".links";
    for (const std::string& name : {plainest(target), links}) {
        if (name.find_first_of("\n\r\t;|=") != std::string::npos) {
            fail("{}: Make cannot name an output that holds a line break, a tab, ';', '|' or '='",
                 name);
        }
    }
    std::string rule = escaped(plainest(target)) + ":";
    std::string emptyRules;  // or Make would stop at a file that has since been removed
    for (const std::string& prerequisite : prerequisites) {
        const std::string name =
            escaped(isSpellable(prerequisite) ? prerequisite : linkTo(prerequisite, links));
        rule += " \\\n  " + name;
        emptyRules += name + ":\n";
    }
    writeFile(path, asBytes(rule + "\n" + emptyRules));
}

}  // namespace salt::pipeline
