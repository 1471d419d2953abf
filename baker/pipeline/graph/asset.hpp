#pragma once

#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/params.hpp"
#include "common/core/buffer.hpp"
#include "common/core/quality.hpp"

// What a kind of asset gives the baker, and gets from it. Planning is quick and may read the
// recipe and files. Generating is a pure function of the plan and of other assets.
namespace salt::pipeline {

struct OutputFile {
    std::string path;  ///< in the cache
    Blob contents;
};

struct Output {
    std::vector<OutputFile> files;
    /// Assets that must be in the cache beside this one, but do not shape its bytes.
    std::vector<std::string> needs;
    /// Shown whenever the asset is built or reused.
    std::vector<std::string> warnings;
};

/// A generator's view of the bake.
class Job {
  public:
    virtual ~Job() = default;

    /// The plan's params.
    virtual const Value& params() const = 0;
    virtual std::uint32_t seed() const = 0;
    /// Another asset's masters. The key covers all that is asked for here. An id that is not among
    /// the plan's inputs is made on the spot, so it should be cheap, like a material; which of
    /// those are asked for may depend on the plan and its inputs, but not on each other. Call this
    /// from the generator's own thread.
    virtual const std::vector<OutputFile>& input(const std::string& id) = 0;
};

struct Plan {
    std::string generator;  ///< its name in `saltbake describe`
    /// Resolved. With the seed and the files read through the Request, they must determine all
    /// that `generate` has captured.
    Value params;
    /// Assets to finish first, for Job::input.
    std::vector<std::string> inputs;
    /// As Output::needs, but known beforehand.
    std::vector<std::string> needs;
    /// A guess at the CPU seconds it takes; the dearest start first.
    float cost = 0.1F;
    /// Set if the seed makes no difference, so that a new seed does not rebuild the asset.
    bool ignoresSeed = false;
    /// Finds, more quickly than generating would, what else it will ask for, such as a prop's
    /// materials. Shards call it, to learn of the work that there is to share.
    std::function<std::vector<std::string>(std::uint32_t seed)> foreseeNeeds;
    std::function<Output(Job&)> generate;
    /// The key covers the source of these files and of all that they include; see source_hash.hpp.
    /// The file that makes the plan is covered already.
    std::vector<std::source_location> code;
    std::source_location plannedAt = std::source_location::current();
};

/// A file that an asset is made from.
struct SourceFile {
    std::string path;  ///< for messages
    Blob contents;
};

/// A planner's view of the recipe.
class Request {
  public:
    virtual ~Request() = default;

    /// "hull", for texture/hull.
    virtual const std::string& name() const = 0;
    /// The asset's table as written, less its `seed`.
    virtual const Value& table() const = 0;
    virtual std::uint32_t seed() const = 0;
    virtual Quality quality() const = 0;

    /// The file that the text `path` names, relative to the recipe in which it was written.
    virtual SourceFile file(const Value& path) = 0;
    /// The same, without a byte order mark or CRLF.
    virtual SourceFile textFile(const Value& path) = 0;
    /// The same for GLSL. Its comments are not in the key.
    virtual SourceFile shaderFile(const Value& path) = 0;
    /// One of builtInFiles().
    virtual std::string_view builtInFile(std::string_view path) = 0;

    /// The id "<section>/<name>". Fails at `name`, with the nearest match, if the recipe has none.
    virtual std::string reference(std::string_view section, const Value& name) const = 0;
    /// Whether another asset's table has this key. Let the answer show in the params or the inputs.
    virtual bool says(const std::string& id, std::string_view key) const = 0;
    /// What it says there, as written, or null. The same holds.
    virtual Value written(const std::string& id, std::string_view key) const = 0;
};

/// One entry of `saltbake describe`.
struct GeneratorInfo {
    std::string name;
    std::string summary;
    Schema schema;
    /// Set if a shader or script declares further keys.
    bool takesMore = false;
    /// Set for an entry that explains a piece of another, which then has its whole schema below.
    bool isPiece = false;
    Schema unabridged;
};

struct AssetKind {
    /// "texture" for [texture.NAME], whose ids are texture/NAME.
    std::string section;
    /// Set where the section is itself the one asset: "level", and its parts such as "level/sky",
    /// which is written [level.sky]. A level's parts are planned whether written or not.
    bool single = false;
    /// Set for a part that a level has only if it is written.
    bool optional = false;
    /// The keys that say what makes the asset, such as "family" and "shader". An override that
    /// changes them starts afresh, as the old parameters no longer apply.
    std::vector<std::string> madeBy;
    std::function<Plan(Request&)> plan;
    std::function<std::vector<GeneratorInfo>()> describe;
    /// Set where planning is slow, and the store then keeps notes of the plans; see plan_notes.hpp.
    /// It spells out whatever `plan` has captured that may differ between two runs of one program.
    std::optional<std::string> notedUnder;
};

}  // namespace salt::pipeline
