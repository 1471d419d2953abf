# Writes OUTPUT, the table behind baker/graph/source_hash.hpp: each source file of the baker with
# its hash and the project's headers that it includes.
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/baker/*.?pp ${ROOT}/common/*.?pp)
set(rows "")
foreach(file IN LISTS files)
    file(SHA256 ${ROOT}/${file} hash)
    file(STRINGS ${ROOT}/${file} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"([^\"]*)\".*" "\\1")
    string(APPEND rows "    {\"${file}\", \"${hash}\", \"${includes}\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"baker/graph/source_table.hpp\"

namespace salt {
constexpr SourceRow kRows[] = {
${rows}};
std::span<const SourceRow> sourceTable() { return kRows; }
const char* libraryVersions() { return \"${LIBRARIES}\"; }
}
")
