#include "baker/import/fbx_file.hpp"

#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <set>

#include "baker/import/spelling.hpp"
#include "common/core/error.hpp"

namespace salt::importer {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kMagic = "Kaydara FBX Binary";
constexpr std::size_t kVersionAt = 23;
constexpr int kFirstWithLongOffsets = 7500;
constexpr int kOldestRead = 7000;
constexpr int kDeepest = 64;
constexpr std::size_t kPropertyValuesAt = 4;

std::string_view take(std::string_view& rest, std::size_t size) {
    if (size > rest.size()) {
        fail("it is cut short, or a record of it is damaged");
    }
    return std::exchange(rest, rest.substr(size)).substr(0, size);
}

template <typename T>
T take(std::string_view& rest) {
    T value{};
    std::memcpy(&value, take(rest, sizeof value).data(), sizeof value);
    return value;
}

template <typename T>
T peek(std::string_view bytes) {
    return take<T>(bytes);
}

void checkDepth(int depth) {
    if (depth > kDeepest) {
        fail("its records are nested deeper than {}", kDeepest);
    }
}

FbxValue takeValue(std::string_view& rest) {
    constexpr std::string_view kScalars = "BCYIFDL";
    constexpr std::array<std::size_t, 7> kSizes = {1, 1, 2, 4, 4, 8, 8};
    const char type = take<char>(rest);
    if (const std::size_t scalar = kScalars.find(type); scalar != std::string_view::npos) {
        return {type, take(rest, kSizes[scalar])};
    }
    if (type == 'S' || type == 'R') {
        return {type, take(rest, take<std::uint32_t>(rest))};
    }
    const auto header = peek<std::array<std::uint32_t, 3>>(rest);  // count, encoding, bytes
    return {type, take(rest, sizeof header + header[2])};
}

/// Reads the records from `at` to `end`.
template <typename Offset>
void readBinary(std::string_view file, std::size_t at, std::size_t end, FbxRecord& parent,
                int depth) {
    checkDepth(depth);
    while (at < end) {
        std::string_view rest = file.substr(at, end - at);
        const auto [next, count, bytes] = take<std::array<Offset, 3>>(rest);
        if (next == 0) {
            return;
        }
        FbxRecord& record = parent.children.emplace_back();
        record.name = take(rest, take<std::uint8_t>(rest));
        std::string_view values = take(rest, bytes);
        for (Offset index = 0; index < count; ++index) {
            record.values.push_back(takeValue(values));
        }
        const std::size_t inside = rest.data() - file.data();
        if (next < inside || next > end) {
            fail("it is cut short, or its record at byte {} is damaged", at);
        }
        readBinary<Offset>(file, inside, next, record, depth + 1);
        at = next;
    }
}

void readText(std::string_view& rest, FbxRecord& parent, int depth) {
    checkDepth(depth);
    const auto until = [&](std::string_view ends) {
        return take(rest, std::min(rest.find_first_of(ends), rest.size()));
    };
    const auto last = [&]() -> FbxRecord& {
        if (parent.children.empty()) {
            fail("its contents are not those of a .fbx file");
        }
        return parent.children.back();
    };
    while (!rest.empty()) {
        const char letter = rest.front();
        if (" \t\r\n,{}\";*"sv.find(letter) == std::string_view::npos) {
            const std::string_view word = until(" \t\r\n,{}:");
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
            if (rest.starts_with(':')) {
                rest.remove_prefix(1);
                parent.children.push_back({word});
            } else {
                last().values.push_back({'#', word});
            }
            continue;
        }
        rest.remove_prefix(1);
        if (letter == '}') {
            return;
        }
        if (letter == '{') {
            readText(rest, last(), depth + 1);
        } else if (letter == ';') {
            until("\r\n");
        } else if (letter == '"' || letter == '*') {
            const std::string_view inside = take(rest, rest.find(letter == '"' ? '"' : '}'));
            last().values.push_back({letter == '"' ? 'S' : '*', inside});
            rest.remove_prefix(1);
        }
    }
}

template <typename T>
std::vector<double> unpackedArray(std::string_view bytes) {
    const auto [count, encoding, size] = take<std::array<std::uint32_t, 3>>(bytes);
    std::vector<T> items(count);
    uLongf room = count * sizeof(T);
    auto* start = reinterpret_cast<Bytef*>(items.data());
    if (encoding == 0) {
        std::ranges::copy(asBytes(take(bytes, room)), start);
    } else if (count > 0 && uncompress(start, &room, asBytes(bytes).data(), size) != Z_OK) {
        fail("a packed array of it is damaged");
    }
    return {items.begin(), items.end()};
}

}  // namespace

std::int64_t FbxValue::integer() const {
    std::int64_t whole = 0;
    switch (type) {
        case 'B':
        case 'C':
            return peek<std::uint8_t>(bytes) & 1;  // some write 'T' and 'Y'
        case 'Y':
            return peek<std::int16_t>(bytes);
        case 'I':
            return peek<std::int32_t>(bytes);
        case 'L':
            return peek<std::int64_t>(bytes);
        default:
            std::from_chars(bytes.data(), bytes.data() + bytes.size(), whole);
            return type == '#' ? whole : 0;
    }
}

float FbxValue::number() const {
    if (type == '#') {
        // Rounded in two parts, as Assimp does, so that nodes agree with the vertices it reads.
        double real = 0;
        std::from_chars(bytes.data(), bytes.data() + bytes.size(), real);
        return static_cast<float>(std::trunc(real)) + static_cast<float>(real - std::trunc(real));
    }
    if (type == 'F' || type == 'D') {
        return type == 'F' ? peek<float>(bytes) : static_cast<float>(peek<double>(bytes));
    }
    return static_cast<float>(integer());
}

std::vector<double> FbxValue::numbers() const {
    switch (type) {
        case 'f':
            return unpackedArray<float>(bytes);
        case 'd':
            return unpackedArray<double>(bytes);
        case 'i':
            return unpackedArray<std::int32_t>(bytes);
        case 'l':
            return unpackedArray<std::int64_t>(bytes);
        default:
            break;
    }
    std::vector<double> all;
    std::string_view rest = type == '*' ? bytes.substr(bytes.find(':') + 1) : "";
    while (!(rest = trimmed(rest)).empty()) {
        std::from_chars(rest.data(), rest.data() + rest.size(), all.emplace_back());
        rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
    }
    return all;
}

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
    static constinit const FbxRecord kNone;
    const auto found = std::ranges::find(children, child, &FbxRecord::name);
    return found != children.end() ? *found : kNone;
}

std::vector<double> FbxRecord::numbers() const {
    return values.empty() ? std::vector<double>() : values[0].numbers();
}

std::string FbxRecord::text() const {
    return std::string(values.empty() ? "" : values[0].bytes);
}

std::string FbxRecord::objectName() const {
    const std::string_view full = values.size() > 1 ? values[1].bytes : "";
    if (const std::size_t end = full.find("\0\1"sv); end != std::string_view::npos) {
        return std::string(full.substr(0, end));
    }
    const std::size_t start = full.find("::");
    return std::string(start == std::string_view::npos ? full : full.substr(start + 2));
}

std::string_view FbxRecord::sort() const {
    return values.size() > 2 ? values[2].bytes : "";
}

FbxFile::FbxFile(const Blob& contents) : contents_(contents) {
    std::string_view rest = asText(contents);
    if (rest.starts_with(kMagic)) {
        take(rest, kVersionAt);
        const auto read = take<std::int32_t>(rest) < kFirstWithLongOffsets
                              ? readBinary<std::uint32_t>
                              : readBinary<std::uint64_t>;
        read(asText(contents), contents.size() - rest.size(), contents.size(), root_, 0);
    } else {
        contents_ = inUtf8(contents);
        rest = asText(contents_);
        readText(rest, root_, 0);
    }
    const std::vector<FbxValue>& version = root_["FBXHeaderExtension"]["FBXVersion"].values;
    if (!version.empty() && version[0].integer() < kOldestRead) {
        fail("it is FBX version {}; save it as FBX 2011 or later", version[0].integer());
    }
    std::map<std::int64_t, const FbxRecord*> objects = {{0, nullptr}};
    for (const FbxRecord& object : root_["Objects"].children) {
        if (!object.values.empty() && object.values[0].integer() != 0) {
            objects[object.values[0].integer()] = &object;
        }
    }
    for (const FbxRecord& link : root_["Connections"].children) {
        if (link.values.size() < 3) {
            continue;
        }
        const auto from = objects.find(link.values[1].integer());
        const auto to = objects.find(link.values[2].integer());
        if (from != objects.end() && to != objects.end() && from->second != nullptr) {
            links_[to->second].push_back(
                {from->second, link.values.size() > 3 ? link.values[3].bytes : ""});
        }
    }
}

std::vector<FbxFile::Link> FbxFile::linkedTo(const FbxRecord* object, std::string_view name) const {
    std::vector<Link> found;
    if (const auto all = links_.find(object); all != links_.end()) {
        std::ranges::copy_if(all->second, std::back_inserter(found),
                             [&](const Link& link) { return link.object->name == name; });
    }
    return found;
}

std::span<const FbxValue> FbxFile::find(const FbxRecord& object, std::string_view property) const {
    const auto within = [&](const FbxRecord& owner) {
        for (const FbxRecord& entry : owner["Properties70"].children) {
            if (entry.values.size() > kPropertyValuesAt && entry.values[0].bytes == property) {
                return std::span(entry.values).subspan(kPropertyValuesAt);
            }
        }
        return std::span<const FbxValue>();
    };
    std::span<const FbxValue> found = within(object);
    for (const FbxRecord& type : root_["Definitions"].children) {
        if (found.empty() && !type.values.empty() && type.values[0].bytes == object.name) {
            found = within(type["PropertyTemplate"]);
        }
    }
    return found;
}

float FbxFile::number(const FbxRecord& object, std::string_view property, float otherwise) const {
    const std::span<const FbxValue> values = find(object, property);
    return values.empty() ? otherwise : values[0].number();
}

std::int64_t FbxFile::integer(const FbxRecord& object, std::string_view property) const {
    const std::span<const FbxValue> values = find(object, property);
    return values.empty() ? 0 : values[0].integer();
}

vec3 FbxFile::vector(const FbxRecord& object, std::string_view property, vec3 otherwise) const {
    const std::span<const FbxValue> values = find(object, property);
    return values.size() < 3 ? otherwise
                             : vec3(values[0].number(), values[1].number(), values[2].number());
}

std::vector<std::string> FbxFile::imageFiles() const {
    std::set<std::string> held;
    std::set<std::string> used;
    for (const FbxRecord& object : root_["Objects"].children) {
        const std::vector<FbxValue>& content = object["Content"].values;
        if (object.name == "Texture") {
            used.insert(object["RelativeFilename"].text());
        } else if (object.name == "Video" && !content.empty() && !content[0].bytes.empty()) {
            held.insert(object["RelativeFilename"].text());
        }
    }
    std::vector<std::string> names;
    std::ranges::set_difference(used, held, std::back_inserter(names));
    return names;
}

}  // namespace salt::importer
