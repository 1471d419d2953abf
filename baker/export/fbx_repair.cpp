#include "baker/export/fbx_repair.hpp"

#include <cstring>

namespace salt::exporter {
namespace {

// A record is three 64-bit numbers (its end, its properties' count and their bytes), the length of
// its name, the name, the properties, and then its children.
constexpr std::size_t kFileHeader = 27;
constexpr std::size_t kRecordHeader = 25;
constexpr std::size_t kPropertyBytesAt = 16;

std::uint64_t numberAt(ByteView bytes, std::size_t at) {
    std::uint64_t number = 0;
    std::memcpy(&number, &bytes[at], sizeof number);
    return number;
}

/// Copies the records from `at` to `end` or to the footer, and returns where they stopped.
std::size_t copyList(ByteView fbx, std::size_t at, std::size_t end, Bytes& out) {
    while (at + kRecordHeader <= end && numberAt(fbx, at) <= end) {
        const std::size_t next = numberAt(fbx, at);
        if (next == 0) {
            at += kRecordHeader;
            break;
        }
        const std::size_t children =
            at + kRecordHeader + fbx[at + kRecordHeader - 1] + numberAt(fbx, at + kPropertyBytesAt);
        const std::size_t start = out.size();
        out.insert(out.end(), &fbx[at], &fbx[children]);
        if (children < next) {
            copyList(fbx, children, next, out);
        }
        const std::uint64_t newEnd = out.size();
        std::memcpy(&out[start], &newEnd, sizeof newEnd);
        at = next;
    }
    out.resize(out.size() + kRecordHeader);
    return at;
}

}  // namespace

Bytes withEndRecords(ByteView fbx) {
    Bytes out(fbx.begin(), fbx.begin() + kFileHeader);
    const ByteView footer = fbx.subspan(copyList(fbx, kFileHeader, fbx.size(), out));
    out.insert(out.end(), footer.begin(), footer.end());
    return out;
}

}  // namespace salt::exporter
