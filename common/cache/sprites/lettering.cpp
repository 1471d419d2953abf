#include "common/cache/sprites/lettering.hpp"

#include <optional>

#include "common/core/text.hpp"

namespace salt::inline cache::sprites {
namespace {

constexpr int kRows = 5;
using Glyph = std::array<std::string, kRows>;

struct Specimen {
    std::string_view characters;
    std::array<std::string_view, kRows> rows;
};

// clang-format off
constexpr std::array<Specimen, 4> kSpecimens = {{
    {"ABCDEFGHIJKLMNO",
     {".##. ###. .### ###. #### #### .### #..# ### ..## #..# #.. #...# #..# .##.",
      "#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #.. ##.## ##.# #..#",
      "#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #.. #.#.# #.## #..#",
      "#..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #.. #...# #..# #..#",
      "#..# ###. .### ###. #### #... .### #..# ### .##. #..# ### #...# #..# .##."}},
    {"PQRSTUVWXYZ0123",
     {"###. .##. ###. .### ##### #..# #...# #...# #..# #...# #### ### .#. ##. ##.",
      "#..# #..# #..# #... ..#.. #..# #...# #...# #..# .#.#. ...# #.# ##. ..# ..#",
      "###. #..# ###. .##. ..#.. #..# .#.#. #.#.# .##. ..#.. .##. #.# .#. .#. .#.",
      "#... #.#. #.#. ...# ..#.. #..# .#.#. ##.## #..# ..#.. #... #.# .#. #.. ..#",
      "#... .#.# #..# ###. ..#.. .##. ..#.. #...# #..# ..#.. #### ### ### ### ##."}},
    {"456789.,!?:'- ",
     {"#.# ### .## ### ### ### . .. # ##. . # ... ..",
      "#.# #.. #.. ..# #.# #.# . .. # ..# # # ... ..",
      "### ##. ### .#. ### ### . .. # .#. . . ### ..",
      "..# ..# #.# .#. #.# ..# . .# . ... # . ... ..",
      "..# ##. ### .#. ### ##. # #. # .#. . . ... .."}},
    {"%/\\[]=;+*`",
     {"#.# ..# #.. ## ## ... .. ... #.# #.",
      "..# ..# #.. #. .# ### .# .#. .#. .#",
      ".#. .#. .#. #. .# ... .. ### #.# ..",
      "#.. #.. ..# #. .# ### .# .#. ... ..",
      "#.# #.. ..# ## ## ... #. ... ... .."}},
}};
// clang-format on

std::optional<Glyph> glyphOf(char character) {
    const bool isSmall = character >= 'a' && character <= 'z';
    const char capital = isSmall ? static_cast<char>(character - 'a' + 'A') : character;
    for (const Specimen& specimen : kSpecimens) {
        if (const auto index = specimen.characters.find(capital); index != std::string::npos) {
            Glyph glyph;
            for (int row = 0; row < kRows; ++row) {
                glyph[row] = split(specimen.rows[row], ' ')[index];
            }
            return glyph;
        }
    }
    return std::nullopt;
}

}  // namespace

bool canLetter(char character) {
    return glyphOf(character).has_value();
}

Image<std::uint8_t> letter(std::string_view text) {
    Glyph line;
    for (const char character : text) {
        const Glyph glyph = glyphOf(character).value_or(Glyph());
        for (int row = 0; row < kRows; ++row) {
            line[row] += (line[row].empty() ? "" : ".") + glyph[row];
        }
    }
    Image<std::uint8_t> ink(static_cast<int>(line[0].size()), kRows);
    for (int y = 0; y < kRows; ++y) {
        for (int x = 0; x < ink.width; ++x) {
            ink.at(x, y) = line[y][x] == '#' ? 1 : 0;
        }
    }
    return ink;
}

}  // namespace salt::inline cache::sprites
