#include "common/cache/texture/ktx2.hpp"

#include <sys/mman.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "common/cache/texture/ktx2_layout.hpp"
#include "common/cache/uastc/block.hpp"
#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::inline cache {
namespace {

constexpr int kFormat = 1;
constexpr std::uint32_t kZstandardScheme = 2;
constexpr int kQuickEffort = 1;
constexpr int kTightEffort = 6;
constexpr int kShortestMatch = 4;  // bytes: a texel, or a block's two colours
/// Of a supercompressed file's largest level, so that a small file cannot claim all memory.
constexpr std::size_t kMostUnpackedBytes = std::size_t{128} << 20;
constexpr std::size_t kLeastMappedBytes = std::size_t{64} << 10;
constexpr std::string_view kOwnKey = "saltworks";
constexpr std::string_view kSwizzleKey = "KTXswizzle";
constexpr std::string_view kZeroAlpha = "rgb0";

struct LevelEntry {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t plainSize = 0;
};

/// One channel, in the Khronos Data Format Specification's basic descriptor block.
struct Sample {
    std::uint16_t bitOffset = 0;
    std::uint8_t lastBit = 0;
    std::uint8_t channel = 0;
    std::uint32_t position = 0;
    std::uint32_t lower = 0;
    std::uint32_t upper = 0;
};

struct Descriptor {
    std::uint32_t totalSize = 0;
    std::uint32_t vendorAndType = 0;
    std::uint16_t version = 2;
    std::uint16_t blockSize = 0;
    std::uint8_t colourModel = 0;
    std::uint8_t primaries = 0;
    std::uint8_t transfer = 0;
    std::uint8_t flags = 0;
    std::array<std::uint8_t, 4> lastTexel{};
    std::array<std::uint8_t, 8> planeBytes{};
};

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(Ktx2Header) == 80 && sizeof(LevelEntry) == 24, "no padding");
static_assert(sizeof(Descriptor) == 28 && sizeof(Sample) == 16, "no padding");

constexpr std::uint8_t kAlphaChannel = 0x0F;
constexpr std::uint8_t kLinearFlag = 0x10;
constexpr std::uint8_t kSignedFloatFlags = 0xC0;
constexpr std::uint8_t kLinearTransfer = 1;
constexpr std::uint8_t kSrgbTransfer = 2;
constexpr std::uint8_t kUastcModel = 166;
constexpr std::uint8_t kUastcRgb = 0;
constexpr std::uint8_t kUastcRgba = 3;
constexpr std::uint8_t kUastcGreenInAlpha = 5;

template <typename Record>
void append(Bytes& bytes, const Record& record) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(&record);
    bytes.insert(bytes.end(), start, start + sizeof(Record));
}

std::size_t roundUp(std::size_t size, std::size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

struct ColourModel {
    std::uint8_t number = 0;
    std::vector<std::uint8_t> channels;  ///< in the order of their bits
    std::uint8_t primaries = 1;          ///< BT.709
};

ColourModel colourModel(const Texture& texture) {
    const FormatInfo& info = formatInfo(texture.format);
    switch (info.format) {
        case TextureFormat::Bc1:
        case TextureFormat::Bc1Srgb:
            return {128, {0}};
        case TextureFormat::Bc3:
        case TextureFormat::Bc3Srgb:
            return {130, {kAlphaChannel, 0}};
        case TextureFormat::Bc4:
            return {131, {0}};
        case TextureFormat::Bc5:
            return {132, {0, 1}};
        case TextureFormat::Uastc:
        case TextureFormat::UastcSrgb:
            // KHR_texture_basisu wants no primaries for data that is not colour.
            return {
                kUastcModel,
                {std::ranges::any_of(texture.levels, uastc::usesAlpha) ? kUastcRgba : kUastcRgb},
                info.srgb};
        default:
            ColourModel plain{1, {0, 1, 2, kAlphaChannel}};
            plain.channels.resize(info.channels);
            return plain;
    }
}

Sample describeChannel(const FormatInfo& info, std::uint8_t channel, int firstBit, int bits) {
    Sample sample{.bitOffset = static_cast<std::uint16_t>(firstBit),
                  .lastBit = static_cast<std::uint8_t>(bits - 1),
                  .channel = channel,
                  .upper = bits < 32 ? (1U << bits) - 1 : ~0U};
    if (info.srgb && channel == kAlphaChannel) {
        sample.channel |= kLinearFlag;
    }
    if (info.encoding == FormatInfo::Encoding::Float) {
        sample.channel |= kSignedFloatFlags;
        sample.lower = std::bit_cast<std::uint32_t>(-1.0F);
        sample.upper = std::bit_cast<std::uint32_t>(1.0F);
    } else if (info.encoding == FormatInfo::Encoding::Unsigned) {
        sample.upper = 1;
    }
    return sample;
}

Bytes describeFormat(const Texture& texture) {
    const FormatInfo& info = formatInfo(texture.format);
    const ColourModel model = colourModel(texture);
    const auto count = static_cast<int>(model.channels.size());
    const auto size = static_cast<std::uint32_t>(sizeof(Descriptor) + count * sizeof(Sample));
    const auto lastTexel = static_cast<std::uint8_t>(info.blockSide - 1);
    Bytes bytes;
    append(bytes, Descriptor{.totalSize = size,
                             .blockSize = static_cast<std::uint16_t>(size - sizeof(size)),
                             .colourModel = model.number,
                             .primaries = model.primaries,
                             .transfer = info.srgb ? kSrgbTransfer : kLinearTransfer,
                             .lastTexel = {lastTexel, lastTexel},
                             .planeBytes = {static_cast<std::uint8_t>(info.blockBytes)}});
    const int bits = info.blockBytes * 8 / count;
    for (int index = 0; index < count; ++index) {
        append(bytes, describeChannel(info, model.channels[index], index * bits, bits));
    }
    return bytes;
}

void appendKey(Bytes& bytes, std::string_view key, std::string_view value) {
    append(bytes, static_cast<std::uint32_t>(key.size() + value.size() + 2));
    for (const std::string_view text : {key, value}) {
        bytes.insert(bytes.end(), text.begin(), text.end());
        bytes.push_back(0);
    }
    bytes.resize(roundUp(bytes.size(), 4));
}

Bytes describeKeys(const Texture& texture) {
    Bytes bytes;
    if (texture.zeroAlpha) {
        appendKey(bytes, kSwizzleKey, kZeroAlpha);
    }
    appendKey(bytes, "KTXwriter", "saltbake");
    appendKey(bytes, kOwnKey,
              toJson(Value::table({{"format", kFormat},
                                   {"tile_size", texture.tileSize},
                                   {"metadata", texture.metadata}})));
    return bytes;
}

bool hasValidShape(const Texture& texture, std::size_t levelCount) {
    const auto within = [](int size, int least) {
        return size >= least && size <= kLargestTextureSide;
    };
    const bool cube = texture.faces == 6 && texture.width == texture.height && texture.depth == 0;
    const int largestSide = std::max({texture.width, texture.height, texture.depth});
    return within(texture.width, 1) && within(texture.height, 1) && within(texture.depth, 0) &&
           within(texture.layers, 0) && (texture.faces == 1 || cube) &&
           (texture.depth == 0 || texture.layers == 0) && levelCount >= 1 &&
           levelCount <= static_cast<std::size_t>(fullLevelCount(largestSide));
}

ByteView slice(ByteView bytes, std::uint64_t offset, std::uint64_t size, const std::string& file) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        fail("{}: the KTX2 file is truncated", file);
    }
    return bytes.subspan(offset, size);
}

template <typename Record>
Record readAt(ByteView bytes, std::uint64_t offset, const std::string& file) {
    Record record{};
    std::memcpy(&record, slice(bytes, offset, sizeof(Record), file).data(), sizeof(Record));
    return record;
}

LevelEntry levelEntry(ByteView bytes, int level, const std::string& file) {
    return readAt<LevelEntry>(bytes, sizeof(Ktx2Header) + level * sizeof(LevelEntry), file);
}

void readKeys(ByteView keys, const std::string& file, Texture& texture) {
    for (std::size_t at = 0; at < keys.size();) {
        const auto size = readAt<std::uint32_t>(keys, at, file);
        const std::string_view entry = asText(slice(keys, at + sizeof(size), size, file));
        const std::string_view key = entry.substr(0, entry.find('\0'));
        std::string_view value = entry.substr(std::min(key.size() + 1, entry.size()));
        value = value.substr(0, value.find('\0'));
        if (key == kSwizzleKey) {
            texture.zeroAlpha = value == kZeroAlpha;
        } else if (key == kOwnKey) {
            const Value own = parseJson(value, file);
            checkFormat(own, kFormat);
            texture.tileSize = own["tile_size"].number();
            texture.metadata = own["metadata"];
        }
        at += sizeof(size) + roundUp(size, 4);
    }
    if (texture.tileSize <= 0) {
        fail("{}: the tile size must be positive", file);
    }
}

Blob pack(ByteView plain, Packing packing) {
    Bytes packed(ZSTD_compressBound(plain.size()));
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel,
                           packing == Packing::Tight ? kTightEffort : kQuickEffort);
    if (packing == Packing::Tight) {
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, kShortestMatch);
    }
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
        fail("cannot compress a texture: {}", ZSTD_getErrorName(size));
    }
    packed.resize(size);
    return packed;
}

/// Not cleared. A large level has pages of its own: one call brings them in, where each would cost
/// a fault, and they go back to the system once it is uploaded, where a thread's heap would keep
/// them.
std::shared_ptr<std::uint8_t[]> allocate(std::size_t size) {
    if (size < kLeastMappedBytes) {
        return std::make_shared_for_overwrite<std::uint8_t[]>(size);
    }
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return {static_cast<std::uint8_t*>(pages), [size](void* start) { munmap(start, size); }};
}

Blob unpack(ByteView packed, std::size_t size, const std::string& file) {
    if (size > kMostUnpackedBytes) {
        fail("{}: a level would unpack to {} bytes, over the limit of {}", file, size,
             kMostUnpackedBytes);
    }
    const std::shared_ptr<std::uint8_t[]> plain = allocate(size);
    if (ZSTD_decompress(plain.get(), size, packed.data(), packed.size()) != size) {
        fail("{}: a supercompressed level is damaged", file);
    }
    return {{plain.get(), size}, plain};
}

}  // namespace

Bytes writeKtx2(const Texture& texture, Packing packing) {
    if (!hasValidShape(texture, texture.levels.size())) {
        fail("cannot write a texture of {} x {} x {} with {} levels", texture.width, texture.height,
             texture.depth, texture.levels.size());
    }
    const FormatInfo& info = formatInfo(texture.format);
    const Bytes descriptor = describeFormat(texture);
    const Bytes keys = describeKeys(texture);
    const auto word = [](auto number) { return static_cast<std::uint32_t>(number); };
    const std::size_t indexEnd = sizeof(Ktx2Header) + texture.levels.size() * sizeof(LevelEntry);
    const bool packed = packing != Packing::Plain && texture.levelBytes(0) <= kMostUnpackedBytes;

    Bytes bytes;
    append(bytes,
           Ktx2Header{.format = info.isUastc() ? 0 : word(texture.format),
                      .typeSize = word(info.compressed() ? 1 : info.blockBytes / info.channels),
                      .width = word(texture.width),
                      .height = word(texture.height),
                      .depth = word(texture.depth),
                      .layers = word(texture.layers),
                      .faces = word(texture.faces),
                      .levels = word(texture.levels.size()),
                      .supercompression = packed ? kZstandardScheme : 0,
                      .descriptorOffset = word(indexEnd),
                      .descriptorSize = word(descriptor.size()),
                      .keysOffset = word(indexEnd + descriptor.size()),
                      .keysSize = word(keys.size())});
    bytes.resize(indexEnd);
    bytes.insert(bytes.end(), descriptor.begin(), descriptor.end());
    bytes.insert(bytes.end(), keys.begin(), keys.end());
    for (int level = static_cast<int>(texture.levels.size()) - 1; level >= 0; --level) {
        const Blob& data = texture.levels[level];
        if (data.size() != texture.levelBytes(level)) {
            fail("level {} of a texture has {} bytes, not {}", level, data.size(),
                 texture.levelBytes(level));
        }
        const Blob stored = packed ? pack(data, level == 0 ? packing : Packing::Quick) : data;
        bytes.resize(roundUp(bytes.size(), packed ? 1 : std::max(4, info.blockBytes)));
        const LevelEntry entry{bytes.size(), stored.size(), data.size()};
        std::memcpy(&bytes[sizeof(Ktx2Header) + level * sizeof(entry)], &entry, sizeof(entry));
        bytes.insert(bytes.end(), stored.begin(), stored.end());
    }
    return bytes;
}

Ktx2Header readKtx2Header(ByteView contents, const std::string& file) {
    const auto header = readAt<Ktx2Header>(contents, 0, file);
    if (header.identifier != kKtx2Identifier) {
        fail("{}: not a KTX2 file", file);
    }
    return header;
}

const FormatInfo* findKtx2Format(ByteView contents, const std::string& file) {
    const Ktx2Header header = readKtx2Header(contents, file);
    if (header.format != 0) {
        const FormatInfo* info = findFormat(header.format);
        return info == nullptr || info->isUastc() ? nullptr : info;
    }
    const auto descriptor = readAt<Descriptor>(contents, header.descriptorOffset, file);
    if (descriptor.colourModel != kUastcModel ||
        readAt<Sample>(contents, header.descriptorOffset + sizeof(Descriptor), file).channel ==
            kUastcGreenInAlpha) {
        return nullptr;
    }
    return &formatInfo(descriptor.transfer == kSrgbTransfer ? TextureFormat::UastcSrgb
                                                            : TextureFormat::Uastc);
}

Texture readKtx2(const Blob& contents, const std::string& file) {
    return readKtx2(contents, file, kLargestTextureSide);
}

Texture readKtx2Shape(ByteView start, const std::string& file) {
    const Ktx2Header header = readKtx2Header(start, file);
    const FormatInfo* info = findKtx2Format(start, file);
    const bool packed = header.supercompression == kZstandardScheme;
    if (info == nullptr || (header.supercompression != 0 && !packed)) {
        fail("{}: unsupported KTX2 format {} or supercompression {}", file, header.format,
             header.supercompression);
    }
    Texture texture{.format = info->format,
                    .width = static_cast<int>(header.width),
                    .height = static_cast<int>(header.height),
                    .depth = static_cast<int>(header.depth),
                    .layers = static_cast<int>(header.layers),
                    .faces = static_cast<int>(header.faces)};
    if (!hasValidShape(texture, header.levels)) {
        fail("{}: the KTX2 header gives an impossible size", file);
    }
    readKeys(slice(start, header.keysOffset, header.keysSize, file), file, texture);
    texture.levels.resize(header.levels);
    for (int level = 0; level < static_cast<int>(header.levels); ++level) {
        const LevelEntry entry = levelEntry(start, level, file);
        const std::size_t size = texture.levelBytes(level);
        if (packed ? entry.plainSize != size
                   : entry.size != size || entry.offset % info->blockBytes != 0) {
            fail("{}: level {} has the wrong size or alignment", file, level);
        }
    }
    return texture;
}

Texture readKtx2(const Blob& contents, const std::string& file, int largestSide) {
    Texture texture = readKtx2Shape(contents, file);
    const bool packed = readKtx2Header(contents, file).supercompression == kZstandardScheme;
    const int first = texture.firstLevelWithin(largestSide);
    for (int level = 0; level < std::ssize(texture.levels); ++level) {
        const LevelEntry entry = levelEntry(contents, level, file);
        const std::size_t size = texture.levelBytes(level);
        const ByteView stored = slice(contents, entry.offset, entry.size, file);
        if (level >= first) {
            texture.levels[level] = packed      ? unpack(stored, size, file)
                                    : first > 0 ? Blob(Bytes(stored.begin(), stored.end()))
                                                : Blob(stored, contents.owner());
        }
    }
    return texture;
}

}  // namespace salt::inline cache
