#pragma once

#include <fmt/core.h>

#include "common/cache/cache.hpp"
#include "common/math/random.hpp"
#include "tests/product/shell.hpp"

namespace salt::test {

/// Bakes recipes beside files that other programs wrote.
class OwnFiles : public Shell {
  protected:
    Cache bake(const std::string& recipe, const std::string& flags = "") const {
        folder.write("r.toml", "format = 1\n" + recipe);
        succeed("saltbake build r.toml -o out " + flags);
        return Cache(folder / "out");
    }

    std::string failure(const std::string& recipe, const std::string& flags = "") const {
        folder.write("r.toml", "format = 1\n" + recipe);
        return refuse("saltbake build r.toml -o out " + flags);
    }

    /// Each seeded damage to `file` must bake, or be an error that names it.
    void expectDamageIsAnError(const std::string& file, const std::string& recipe) const {
        const std::string whole = readText(folder / file);
        folder.write("r.toml", "format = 1\n" + recipe);
        Random random(3);
        int refused = 0;
        for (int trial = 0; trial < 8; ++trial) {
            std::string damaged = whole.substr(0, trial == 0 ? 20 : whole.size());
            for (int count = 0; count < 8 * trial; ++count) {
                const int at =
                    random.below(std::min<int>(static_cast<int>(whole.size()), 100 << trial));
                damaged[at] = static_cast<char>(random.below(256));
            }
            folder.write(file, damaged);
            const Result result = run(folder, "saltbake build r.toml -o out");
            EXPECT_TRUE(result.status == 0 || (result.status == 2 && contains(result.err, file)))
                << file << ' ' << trial << ": " << result.status << result.err;
            refused += result.status == 2 ? 1 : 0;
        }
        EXPECT_GT(refused, 0) << file;
    }
};

}  // namespace salt::test
