#include "common/image/png.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>

#include "common/core/error.hpp"

namespace salt::inline image {

Bytes encodePng(const Image<Rgba8>& image) {
    Bytes bytes;
    const auto append = [](void* target, void* data, int size) {
        Bytes& out = *static_cast<Bytes*>(target);
        const auto* start = static_cast<const std::uint8_t*>(data);
        out.insert(out.end(), start, start + size);
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(),
                               0) == 0) {
        fail("cannot encode a PNG of {} x {}", image.width, image.height);
    }
    return bytes;
}

Image<Rgba8> decodePng(ByteView bytes, const std::string& file) {
    constexpr int kLargestSide = 16384;
    const auto size = static_cast<int>(bytes.size());
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, nullptr) != 0 &&
        (width > kLargestSide || height > kLargestSide)) {
        fail("{}: {} x {} pixels is over the limit of {} a side", file, width, height,
             kLargestSide);
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), size, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        fail("{}: not a readable PNG ({})", file, stbi_failure_reason());
    }
    Image<Rgba8> image(width, height);
    std::memcpy(image.pixels.data(), pixels.get(), image.pixels.size() * sizeof(Rgba8));
    return image;
}

}  // namespace salt::inline image
