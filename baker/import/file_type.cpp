#include "baker/import/file_type.hpp"

namespace salt::importer {

FileType fileTypeOf(ByteView contents) {
    const std::string_view start = asText(contents);
    return start.starts_with("glTF")         ? FileType::Glb
           : start.starts_with("\xABKTX 20") ? FileType::Ktx2
           : start.starts_with("RIFF")       ? FileType::Wav
                                             : FileType::Other;
}

}  // namespace salt::importer
