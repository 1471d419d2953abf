#include "baker/kinds/mesh/model_sources.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::kinds::mesh {
namespace {

namespace fs = std::filesystem;
using namespace importer;
using namespace pipeline;
using Role = Companion::Role;

constexpr std::size_t kMostCompanions = 4096;

bool isAbsolute(const std::string& path) {
    return path.starts_with('/') || (path.size() > 1 && path[1] == ':');
}

class Gatherer {
  public:
    Gatherer(Request& request, const Value& written, bool withImages)
        : request_(request), written_(written), withImages_(withImages) {
        std::string slashed = written.text();
        std::ranges::replace(slashed, '\\', '/');
        model_ = slashed;
        // A stranger's model must not put any file of this machine into the cache.
        const fs::path folder = model_.lexically_normal().parent_path();
        for (const fs::path& part : folder) {
            fence_ /= part == ".." ? part : "";
        }
        fence_ = folder.is_absolute() ? folder.parent_path() : fence_ / ".";
    }

    ModelSources gather() {
        const SourceFile model = request_.file(written_);
        sources_.files = {model.path, extensionOf(written_.text()), model.contents};
        addCompanionsOf(model, sources_.files.format, model_.parent_path());
        return std::move(sources_);
    }

  private:
    void addCompanionsOf(const SourceFile& file, const std::string& format,
                         const fs::path& folder) {
        std::vector<Companion> companions;
        try {
            companions = companionsOf(file.path, format, file.contents);
        } catch (const Error& error) {
            written_.fail(fmt::format("cannot import {}", error.what()));
        }
        for (const Companion& companion : companions) {
            if ((companion.role != Role::Image || withImages_) &&
                seen_.insert(companion.name).second) {
                add(companion, folder);
            }
        }
    }

    void add(const Companion& companion, const fs::path& folder) {
        const std::string model = model_.filename();
        if (seen_.size() > kMostCompanions) {
            written_.fail(
                fmt::format("{} names over the limit of {} files", model, kMostCompanions));
        }
        if (companion.role == Role::Buffer) {
            if (isAbsolute(companion.path) || !isWithinFence(folder / companion.path)) {
                written_.fail(
                    fmt::format("{} names '{}', which is outside its folder and the recipe's",
                                model, companion.path));
            }
            sources_.files.companions[companion.name] = read(folder / companion.path).contents;
            return;
        }
        for (const fs::path& place : placesFor(companion, folder)) {
            if (const std::optional<SourceFile> found = find(place)) {
                sources_.files.companions[companion.name] = found->contents;
                sources_.paths[companion.name] = found->path;
                if (companion.role == Role::Library) {
                    addCompanionsOf(*found, "mtl", place.parent_path());
                }
                return;
            }
        }
        if (companion.role == Role::Library) {
            sources_.warnings.push_back(fmt::format(
                "{} has no colours: its folder has no readable '{}'", model, companion.name));
        }
    }

    /// As written, and then where it would be if it came along from another machine.
    std::vector<fs::path> placesFor(const Companion& companion, const fs::path& folder) const {
        const fs::path path = companion.path;
        const fs::path beside = model_.parent_path();
        const fs::path name = path.filename();
        const fs::path tail = path.parent_path().filename() / name;
        std::vector<fs::path> places;
        if (!isAbsolute(companion.path)) {
            places = {folder / path, beside / path};
        }
        places.insert(places.end(), {folder / tail, folder / name, beside / name});
        if (companion.role == Role::Image) {
            places.insert(places.end(),
                          {beside / "textures" / name, beside / ".." / "textures" / name});
        }
        std::set<fs::path> tried;
        std::vector<fs::path> allowed;
        for (const fs::path& place : places) {
            if (isWithinFence(place) && tried.insert(place.lexically_normal()).second) {
                allowed.push_back(place);
            }
        }
        return allowed;
    }

    bool isWithinFence(const fs::path& path) const {
        const fs::path way = path.lexically_normal().lexically_relative(fence_.lexically_normal());
        return !way.empty() && *way.begin() != "..";
    }

    SourceFile read(const fs::path& path) {
        Value name = path.string();
        name.setPlace(written_.place());
        return request_.file(name);
    }

    /// Fails if it is there but is not itself, or could be one of several.
    std::optional<SourceFile> find(const fs::path& path) {
        try {
            return read(path);
        } catch (const Error& error) {
            const std::string_view cause = error.what();
            if (cause.find("Git LFS") != std::string_view::npos ||
                cause.find("could mean") != std::string_view::npos) {
                throw;
            }
            return std::nullopt;
        }
    }

    Request& request_;
    const Value& written_;
    bool withImages_;
    fs::path model_;  ///< these two are relative to the recipe
    fs::path fence_;  ///< the nearest folder that holds both the recipe and the model
    std::set<std::string> seen_;
    ModelSources sources_;
};

}  // namespace

ModelSources gatherModel(Request& request, const Value& written, bool withImages) {
    const std::vector<std::string> formats = {"obj", "fbx", "gltf", "glb", "dae", "ply", "stl"};
    if (std::ranges::count(formats, extensionOf(written.text())) == 0) {
        written.fail(fmt::format("'{}' is not a model; expected one of: .{}", written.text(),
                                 join(formats, ", .")));
    }
    return Gatherer(request, written, withImages).gather();
}

}  // namespace salt::kinds::mesh
