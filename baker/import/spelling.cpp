#include "baker/import/spelling.hpp"

#include <iconv.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::importer {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool isSpace(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

bool isLineEnd(char letter) {
    return letter == '\n' || letter == '\r';
}

bool isUtf16(std::string_view text) {
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
}

/// It stops at the first thing that is not a character.
Bytes fromUtf16(std::string_view text) {
    const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"),
                                                            iconv_close);
    Bytes result(2 * text.size());
    char* from = const_cast<char*>(text.data());
    char* to = reinterpret_cast<char*>(result.data());
    std::size_t left = text.size();
    std::size_t room = result.size();
    iconv(converter.get(), &from, &left, &to, &room);
    result.resize(result.size() - room);
    return result;
}

struct PlyHeader {
    std::string text;
    std::string image;
    double elements = 0;
    std::optional<std::string_view> body;
};

PlyHeader readPlyHeader(std::string_view rest) {
    PlyHeader header;
    rest.remove_prefix(rest.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    bool endsInPairs = false;
    while (!rest.empty() && !header.body) {
        const std::size_t end = std::ranges::find_if(rest, isLineEnd) - rest.begin();
        std::string_view line = rest.substr(0, end);
        const bool pair = rest.substr(end).starts_with("\r\n");
        const std::string keyword = lowerCase(takeWord(line));
        // The first byte of a binary body may itself be a line feed.
        const std::size_t ending = pair && (endsInPairs || keyword != "end_header") ? 2 : 1;
        endsInPairs |= pair;
        rest.remove_prefix(std::min(end + ending, rest.size()));
        if (keyword == "comment" || keyword == "obj_info") {
            header.image = lowerCase(takeWord(line)) == "texturefile" ? line : header.image;
        } else if (!keyword.empty()) {
            std::string word = keyword;
            for (header.text += word; !line.empty(); header.text += ' ' + word) {
                word = lowerCase(takeWord(line));
            }
            header.text += '\n';
            header.elements +=
                keyword == "element" ? std::abs(std::strtod(word.c_str(), nullptr)) : 0;
            header.body = keyword == "end_header" ? std::optional(rest) : std::nullopt;
        }
    }
    return header;
}

}  // namespace

Blob inUtf8(const Blob& contents) {
    const Blob decoded = isUtf16(asText(contents)) ? Blob(fromUtf16(asText(contents))) : contents;
    std::string_view text = asText(decoded);
    text.remove_prefix(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    // DOS ended a text with 0x1A.
    return {asBytes(text.substr(0, text.find_last_not_of("\0\x1A"sv) + 1)), decoded.owner()};
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view takeWord(std::string_view& line) {
    line = trimmed(line);
    const std::string_view word(line.begin(), std::ranges::find_if(line, isSpace));
    line = trimmed(line.substr(word.size()));
    return word;
}

void forEachLine(std::string_view text, const std::function<void(std::string_view)>& visit) {
    while (!text.empty()) {
        const std::size_t end = std::ranges::find_if(text, isLineEnd) - text.begin();
        if (const std::string_view line = trimmed(text.substr(0, end)); !line.empty()) {
            visit(line);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

Blob plainPly(const Blob& contents) {
    const Blob source = isUtf16(asText(contents)) ? inUtf8(contents) : contents;
    PlyHeader header = readPlyHeader(asText(source));
    if (!header.body) {
        fail("its header does not end");
    }
    std::string text = std::move(header.text);
    std::size_t room = 0;
    if (text.find("format ascii") != std::string::npos) {
        forEachLine(asText(inUtf8({asBytes(*header.body), source.owner()})),
                    [&](std::string_view line) {
                        text.append(line) += '\n';
                        ++room;
                    });
    } else {
        text += *header.body;
        room = header.body->size() / 4;
    }
    // Assimp allocates whatever is promised.
    if (!(header.elements <= static_cast<double>(room))) {
        fail("its header promises {} elements, which is more than it holds", header.elements);
    }
    return toBlob(text);
}

std::string imageOfPly(const Blob& contents) {
    constexpr std::size_t kLongestHeader = 1 << 16;
    return readPlyHeader(asText(contents).substr(0, kLongestHeader)).image;
}

Blob plainCollada(const Blob& contents) {
    // Some lists of numbers are refused if they start with a space.
    Bytes text;
    for (const std::uint8_t letter : inUtf8(contents)) {
        if (!isSpace(static_cast<char>(letter)) || (!text.empty() && text.back() != '>')) {
            text.push_back(letter);
        }
    }
    return text;
}

Blob plainStl(const Blob& contents) {
    constexpr std::size_t kTitleBytes = 80;
    constexpr std::size_t kFacetBytes = 50;
    std::uint32_t facets = 0;
    if (contents.size() >= kTitleBytes + sizeof facets) {
        std::memcpy(&facets, &contents[kTitleBytes], sizeof facets);
    }
    // Text in the place of the count would promise gigabytes.
    const std::size_t promised = kTitleBytes + sizeof facets + facets * kFacetBytes;
    if (facets > 0 && promised <= contents.size() && !isUtf16(asText(contents))) {
        return {contents.first(promised), contents.owner()};
    }
    const Blob decoded = inUtf8(contents);
    if (asText(decoded).find('\0') != std::string_view::npos) {
        fail("its header promises {} triangles, which is not what it holds", facets);
    }
    std::string text;
    forEachLine(asText(decoded), [&](std::string_view line) { text += lowerCase(line) + '\n'; });
    return toBlob(text);
}

}  // namespace salt::importer
