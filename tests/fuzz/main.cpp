// libFuzzer's entry point. SALT_READER names the reader; tools/harden builds and runs it.
#include <algorithm>
#include <cstdlib>

#include "common/core/error.hpp"
#include "tests/fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace salt;
    static const auto reader = std::ranges::find_if(test::readers(), [](const test::Reader& each) {
        const char* name = std::getenv("SALT_READER");
        return name != nullptr && std::string_view(name) == each.name;
    });
    if (reader == test::readers().end()) {
        fail("SALT_READER names no reader");
    }
    try {
        reader->read(Bytes(data, data + size));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
