#include "baker/pipeline/graph/libraries.hpp"

#include <link.h>

#include <algorithm>

#include "baker/pipeline/graph/source_table.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/text.hpp"

namespace salt::pipeline {
namespace {

struct Search {
    std::string nameStart;
    std::string checksums;
};

std::string checksumsOf(const dl_phdr_info& object) {
    std::string checksums;
    // What can be written to holds addresses, which differ from run to run.
    for (const ElfW(Phdr) & segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
        if (segment.p_type == PT_LOAD && (segment.p_flags & (PF_R | PF_W)) == PF_R) {
            const auto* start =
                reinterpret_cast<const std::uint8_t*>(object.dlpi_addr + segment.p_vaddr);
            checksums += fmt::format(" {:x}", checksum({start, segment.p_filesz}));
        }
    }
    return checksums;
}

int addIfSought(dl_phdr_info* object, std::size_t /*size*/, void* state) {
    Search& search = *static_cast<Search*>(state);
    if (split(object->dlpi_name, '/').back().starts_with(search.nameStart)) {
        search.checksums += checksumsOf(*object);
    }
    return 0;
}

}  // namespace

std::string libraryIdentity(const std::string& name) {
    constexpr std::size_t kDigits = 16;
    const auto row = std::ranges::find(libraryTable(), name, &LibraryRow::name);
    if (row == libraryTable().end()) {
        fail("{}: no such library", name);
    }
    Search search;
    for (const std::string& nameStart : split(row->loaded, ';')) {
        if (!nameStart.empty()) {
            search.nameStart = nameStart;
            dl_iterate_phdr(addIfSought, &search);
        }
    }
    return sha256(asBytes(row->compiledIn + search.checksums)).substr(0, kDigits);
}

std::string programIdentity() {
    std::string checksums;
    // The program comes first.
    dl_iterate_phdr(
        [](dl_phdr_info* object, std::size_t /*size*/, void* result) {
            *static_cast<std::string*>(result) = checksumsOf(*object);
            return 1;
        },
        &checksums);
    return checksums;
}

}  // namespace salt::pipeline
