#include "baker/kit/canvas/font.hpp"

#include <iconv.h>
#include <stb_truetype.h>

#include <algorithm>
#include <map>

#include "baker/base/isolation.hpp"
#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline kit::canvas {
namespace {

constexpr float kLineSpacing = 1.55F;  // capital heights

/// stb_truetype trusts its file, so a download that was cut short has to be caught here.
bool holdsItsTables(ByteView file, std::size_t start) {
    constexpr std::size_t kHeaderBytes = 12;
    constexpr std::size_t kEntryBytes = 16;
    const auto bigEndian = [&](std::size_t at, int bytes) {
        std::size_t value = 0;
        for (const std::uint8_t byte : file.subspan(at, bytes)) {
            value = value << 8 | byte;
        }
        return value;
    };
    if (file.size() < start + kHeaderBytes + kEntryBytes) {
        return false;
    }
    for (std::size_t table = 0; table < bigEndian(start + 4, 2); ++table) {
        const std::size_t entry = start + kHeaderBytes + table * kEntryBytes;
        if (entry + kEntryBytes > file.size() ||
            bigEndian(entry + 8, 4) + bigEndian(entry + 12, 4) > file.size()) {
            return false;
        }
    }
    return true;
}

stbtt_fontinfo open(ByteView file, const std::string& name, int face) {
    constexpr std::size_t kCollectionHeaderBytes = 16;
    const int faces =
        file.size() < kCollectionHeaderBytes ? 0 : stbtt_GetNumberOfFonts(file.data());
    if (faces > 0 && face >= faces) {
        fail("{}: has no face {}; 'font_index' runs from 0 to {}", name, face, faces - 1);
    }
    const int start = faces > 0 ? stbtt_GetFontOffsetForIndex(file.data(), face) : -1;
    stbtt_fontinfo info{};
    if (start < 0 || !holdsItsTables(file, start) ||
        stbtt_InitFont(&info, file.data(), start) == 0) {
        fail("{}: is not a whole TrueType or OpenType font", name);
    }
    return info;
}

}  // namespace

/// Asks stb_truetype about a file, or else repeats what that said in a child process.
class Font::Outlines {
  public:
    struct Glyph {
        int index = 0;  ///< 0 if the font lacks it
        int advance = 0;
        std::vector<stbtt_vertex> vertices;
    };

    Outlines(Blob contents, const std::string& name, int face)
        : contents_(std::move(contents)),
          info_(open(contents_, name, face)),
          emsPerUnit_(stbtt_ScaleForMappingEmToPixels(&*info_, 1)) {}

    Bytes pack(const std::u32string& text) const {
        Packer packer;
        packer.put(emsPerUnit_);
        char32_t previous = 0;
        for (const char32_t character : text) {
            const Glyph found = glyph(character);
            packer.put(std::array{found.index, found.advance, kerning(previous, character)});
            packer.put(found.vertices);
            previous = character;
        }
        return packer.take();
    }

    Outlines(Unpacker packed, const std::u32string& text) : emsPerUnit_(packed.get<float>()) {
        char32_t previous = 0;
        for (const char32_t character : text) {
            const auto [index, advance, kerning] = packed.get<std::array<int, 3>>();
            glyphs_[character] = {index, advance, packed.get<std::vector<stbtt_vertex>>()};
            kernings_[{std::exchange(previous, character), character}] = kerning;
        }
    }

    float emsPerUnit() const { return emsPerUnit_; }

    Glyph glyph(char32_t character) const {
        if (!info_) {
            return glyphs_.contains(character) ? glyphs_.at(character) : Glyph();
        }
        Glyph found{stbtt_FindGlyphIndex(&*info_, static_cast<int>(character))};
        stbtt_GetGlyphHMetrics(&*info_, found.index, &found.advance, nullptr);
        stbtt_vertex* vertices = nullptr;
        const int count = stbtt_GetGlyphShape(&*info_, found.index, &vertices);
        found.vertices.assign(vertices, vertices + count);
        stbtt_FreeShape(&*info_, vertices);
        return found;
    }

    int kerning(char32_t previous, char32_t character) const {
        if (!info_ || previous == 0) {
            return kernings_.contains({previous, character}) ? kernings_.at({previous, character})
                                                             : 0;
        }
        return stbtt_GetCodepointKernAdvance(&*info_, static_cast<int>(previous),
                                             static_cast<int>(character));
    }

  private:
    Blob contents_;
    std::optional<stbtt_fontinfo> info_;
    float emsPerUnit_;
    std::map<char32_t, Glyph> glyphs_;
    std::map<std::pair<char32_t, char32_t>, int> kernings_;
};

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

Font::Font(const Blob& contents, std::string name)
    : name_(std::move(name)), outlines_(std::make_shared<Outlines>(contents, name_, 0)) {
    measureCapitals();
}

Font::Font(const Blob& contents, std::string name, int face, const std::u32string& text)
    : name_(std::move(name)) {
    constexpr Allowance kAllowance{.seconds = 10, .megabytes = 1024};
    const std::u32string needed = U"H" + text;
    const Blob packed =
        isolated(name_, kAllowance, [&] { return Outlines(contents, name_, face).pack(needed); });
    outlines_ = std::make_shared<Outlines>(Unpacker(packed), needed);
    measureCapitals();
    if (!(capitalHeight_ >= 1 && std::isfinite(capitalHeight_))) {
        fail("{}: is damaged: its capitals have no height", name_);
    }
}

void Font::measureCapitals() {
    const Bounds capital = glyph('H').bounds();
    capitalHeight_ = capital.empty() ? 0.7F / outlines_->emsPerUnit() : capital.size().y;
}

bool Font::has(char32_t character) const {
    return outlines_->glyph(character).index != 0;
}

Path Font::outline(char32_t character) const {
    return glyph(character).scaled(vec2(1 / capitalHeight_));
}

float Font::advance(char32_t character) const {
    return static_cast<float>(outlines_->glyph(character).advance) / capitalHeight_;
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
    Path path;
    for (const stbtt_vertex& vertex : outlines_->glyph(character).vertices) {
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
    char32_t previous = 0;
    for (const char32_t character : characters(words)) {
        pen += outlines_->kerning(previous, character);
        path += glyph(character).moved(vec2(pen, 0));
        pen += outlines_->glyph(character).advance;
        previous = character;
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
