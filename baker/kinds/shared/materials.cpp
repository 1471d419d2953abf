#include "baker/kinds/shared/materials.hpp"

#include "common/core/error.hpp"
#include "common/core/json.hpp"

namespace salt::kinds {

using namespace pipeline;

Material loadMaterial(Job& job, const std::string& name) {
    const OutputFile& file = job.input("material/" + name).front();
    return readMaterial(parseJson(asText(file.contents), file.path));
}

const OutputFile& findFile(const std::vector<OutputFile>& files, std::string_view ending) {
    for (const OutputFile& file : files) {
        if (file.path.ends_with(ending)) {
            return file;
        }
    }
    fail("{}: its asset has no {}", files.at(0).path, ending);
}

}  // namespace salt::kinds
