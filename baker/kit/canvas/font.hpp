#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "baker/kit/canvas/path.hpp"
#include "common/core/buffer.hpp"
#include "common/core/value.hpp"

namespace salt::inline kit::canvas {

enum class Align { Left, Centre };

/// Fails unless the text is UTF-8.
std::u32string characters(std::string_view utf8);

/// The outlines of a TrueType or OpenType file.
class Font {
  public:
    /// One of the baker's own.
    Font(const Blob& contents, std::string name);
    /// A user's, read in a child process. It has only the characters of `text`, and kerns only the
    /// pairs in that. `face` counts from 0 in a collection.
    Font(const Blob& contents, std::string name, int face, const std::u32string& text);

    bool has(char32_t character) const;
    /// These two are in capital heights, from the pen on the baseline.
    Path outline(char32_t character) const;
    float advance(char32_t character) const;

    /// Fails at the text's place, naming the first character that the font lacks.
    void checkCovers(const Value& text) const;

    /// UTF-8 text, with capitals `height` tall, centred on the origin. Newlines part its lines.
    Path text(std::string_view words, float height, Align align = Align::Centre) const;

  private:
    class Outlines;

    void measureCapitals();
    Path glyph(char32_t character) const;
    Path line(std::string_view words) const;

    std::string name_;
    std::shared_ptr<const Outlines> outlines_;
    float capitalHeight_ = 1;
};

}  // namespace salt::inline kit::canvas
