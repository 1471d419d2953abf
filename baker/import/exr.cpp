#include "baker/import/exr.hpp"

#include <zlib.h>

#include "common/core/error.hpp"

// Compiled here, as Debian's build of it has no package to depend on at run time.
#define TINYEXR_USE_MINIZ 0
#define TINYEXR_IMPLEMENTATION
#include <tinyexr.h>

namespace salt::importer {
namespace {

[[noreturn]] void failExr(const char* cause) {
    std::string text = cause != nullptr ? cause : "it is damaged";
    text.erase(text.find_last_not_of(".\n") + 1);
    fail("cannot read this EXR: {}. It must be one flat image, packed by ZIP, PIZ, RLE or nothing",
         text);
}

}  // namespace

ivec2 sizeOfExr(ByteView contents) {
    EXRVersion version{};
    EXRHeader header{};
    const char* cause = nullptr;
    if (ParseEXRVersionFromMemory(&version, contents.data(), contents.size()) != 0 ||
        ParseEXRHeaderFromMemory(&header, &version, contents.data(), contents.size(), &cause) !=
            0) {
        failExr(cause);
    }
    const EXRBox2i& box = header.data_window;
    return glm::clamp(glm::dvec2(box.max_x, box.max_y) - glm::dvec2(box.min_x, box.min_y) + 1.0,
                      0.0, 1e9);
}

Image<vec4> decodeExr(ByteView contents) {
    float* texels = nullptr;
    ivec2 size(0);
    const char* cause = nullptr;
    if (LoadEXRFromMemory(&texels, &size.x, &size.y, contents.data(), contents.size(), &cause) !=
        0) {
        failExr(cause);
    }
    const std::unique_ptr<float, void (*)(void*)> owned(texels, std::free);
    Image<vec4> image(size.x, size.y);
    std::memcpy(static_cast<void*>(image.pixels.data()), texels,
                image.pixels.size() * sizeof(vec4));
    return image;
}

}  // namespace salt::importer
