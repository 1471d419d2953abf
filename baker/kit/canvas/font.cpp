#include "baker/kit/canvas/font.hpp"

#include <iconv.h>
#include <stb_truetype.h>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline kit::canvas {
namespace {

constexpr float kLineSpacing = 1.55F;  // capital heights

/// stb_truetype trusts its file, so a download that was cut short has to be caught here.
bool holdsItsTables(ByteView file) {
    constexpr std::size_t kHeaderBytes = 12;
    constexpr std::size_t kEntryBytes = 16;
    const auto bigEndian = [&](std::size_t at, int bytes) {
        std::size_t value = 0;
        for (const std::uint8_t byte : file.subspan(at, bytes)) {
            value = value << 8 | byte;
        }
        return value;
    };
    if (file.size() < kHeaderBytes + kEntryBytes ||
        stbtt_GetFontOffsetForIndex(file.data(), 0) != 0) {
        return false;
    }
    for (std::size_t table = 0; table < bigEndian(4, 2); ++table) {
        const std::size_t entry = kHeaderBytes + table * kEntryBytes;
        if (entry + kEntryBytes > file.size() ||
            bigEndian(entry + 8, 4) + bigEndian(entry + 12, 4) > file.size()) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::u32string characters(std::string_view utf8) {
    std::string input(utf8);
    std::u32string output(input.size(), 0);
    char* from = input.data();
    char* to = reinterpret_cast<char*>(output.data());
    std::size_t unread = input.size();
    std::size_t room = output.size() * sizeof(char32_t);
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("WCHAR_T", "UTF-8"),
                                                            iconv_close);
    iconv(converter.get(), &from, &unread, &to, &room);
    if (unread != 0) {
        fail("'{}' is not UTF-8", utf8);
    }
    output.resize(output.size() - room / sizeof(char32_t));
    return output;
}

Font::Font(Blob contents, std::string name)
    : contents_(std::move(contents)),
      name_(std::move(name)),
      info_(std::make_shared<stbtt_fontinfo>()) {
    if (!holdsItsTables(contents_) || stbtt_InitFont(info_.get(), contents_.data(), 0) == 0) {
        fail("{}: is not a whole TrueType or OpenType font", name_);
    }
    const Bounds capital = glyph('H').bounds();
    capitalHeight_ =
        capital.empty() ? 0.7F / stbtt_ScaleForMappingEmToPixels(info_.get(), 1) : capital.size().y;
}

bool Font::has(char32_t character) const {
    return stbtt_FindGlyphIndex(info_.get(), static_cast<int>(character)) != 0;
}

Path Font::outline(char32_t character) const {
    return glyph(character).scaled(vec2(1 / capitalHeight_));
}

float Font::advance(char32_t character) const {
    int units = 0;
    stbtt_GetCodepointHMetrics(info_.get(), static_cast<int>(character), &units, nullptr);
    return static_cast<float>(units) / capitalHeight_;
}

void Font::checkCovers(const Value& text) const {
    std::size_t at = 0;
    for (const char32_t character : characters(text.text())) {
        const std::size_t bytes =
            1 + (character > 0x7F) + (character > 0x7FF) + (character > 0xFFFF);
        if (character != '\n' && !has(character)) {
            text.fail(
                fmt::format("the font {} lacks '{}' (U+{:04X}); name one that has it with "
                            "'font'",
                            name_, text.text().substr(at, bytes), std::uint32_t{character}));
        }
        at += bytes;
    }
}

Path Font::glyph(char32_t character) const {
    stbtt_vertex* vertices = nullptr;
    const int count = stbtt_GetCodepointShape(info_.get(), static_cast<int>(character), &vertices);
    const auto release = [&](stbtt_vertex* shape) { stbtt_FreeShape(info_.get(), shape); };
    const std::unique_ptr<stbtt_vertex, decltype(release)> owner(vertices, release);
    Path path;
    for (const stbtt_vertex& vertex : std::span(vertices, count)) {
        const vec2 end(vertex.x, -vertex.y);
        if (vertex.type == STBTT_vmove || path.contours.empty()) {
            path.contours.push_back({end});
        } else if (vertex.type == STBTT_vline) {
            path.contours.back().push_back(end);
        } else if (vertex.type == STBTT_vcurve) {
            addQuadratic(path.contours.back(), {vertex.cx, -vertex.cy}, end);
        } else {
            addCubic(path.contours.back(), {vertex.cx, -vertex.cy}, {vertex.cx1, -vertex.cy1}, end);
        }
    }
    return path;
}

Path Font::line(std::string_view words) const {
    Path path;
    int pen = 0;
    int previous = 0;
    for (const char32_t character : characters(words)) {
        const int code = static_cast<int>(character);
        pen += previous == 0 ? 0 : stbtt_GetCodepointKernAdvance(info_.get(), previous, code);
        path += glyph(character).moved(vec2(pen, 0));
        int advance = 0;
        stbtt_GetCodepointHMetrics(info_.get(), code, &advance, nullptr);
        pen += advance;
        previous = code;
    }
    return path.scaled(vec2(1 / capitalHeight_));
}

Path Font::text(std::string_view words, float height, Align align) const {
    const std::vector<std::string> lines = split(words, '\n');
    Path block;
    float baseline = 0.5F - kLineSpacing * static_cast<float>(lines.size() - 1) / 2;
    for (const std::string& each : lines) {
        const Path row = line(each);
        block += row.moved({align == Align::Left ? 0 : -row.bounds().centre().x, baseline});
        baseline += kLineSpacing;
    }
    return block.moved({-block.bounds().centre().x, 0}).scaled(vec2(height));
}

}  // namespace salt::inline kit::canvas
