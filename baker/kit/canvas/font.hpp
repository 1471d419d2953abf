#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "baker/kit/canvas/path.hpp"
#include "common/core/buffer.hpp"
#include "common/core/value.hpp"

struct stbtt_fontinfo;  // NOLINT(readability-identifier-naming): the name is stb's

namespace salt::inline kit::canvas {

enum class Align { Left, Centre };

/// Fails unless the text is UTF-8.
std::u32string characters(std::string_view utf8);

/// The outlines of a TrueType or OpenType file.
class Font {
  public:
    Font(Blob contents, std::string name);

    bool has(char32_t character) const;
    /// These two are in capital heights, from the pen on the baseline.
    Path outline(char32_t character) const;
    float advance(char32_t character) const;

    /// Fails at the text's place, naming the first character that the font lacks.
    void checkCovers(const Value& text) const;

    /// UTF-8 text, with capitals `height` tall, centred on the origin. Newlines part its lines.
    Path text(std::string_view words, float height, Align align = Align::Centre) const;

  private:
    Path glyph(char32_t character) const;
    Path line(std::string_view words) const;

    Blob contents_;
    std::string name_;
    std::shared_ptr<stbtt_fontinfo> info_;
    float capitalHeight_ = 1;
};

}  // namespace salt::inline kit::canvas
