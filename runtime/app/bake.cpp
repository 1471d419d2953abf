#include "runtime/app/bake.hpp"

#include "common/core/error.hpp"
#include "runtime/app/games.hpp"
#include "runtime/engine/device/context.hpp"

namespace salt::app {
namespace {

template <typename Load>
auto blamingCache(const std::string& folder, const Load& load) {
    try {
        return load();
    } catch (const device::ShaderError&) {
        throw;
    } catch (const Error& error) {
        game::failCache(folder, error);
    }
}

/// Fails on a flag that is for another game.
const game::Kind& chooseGame(const Options& options, const Cache& cache) {
    const game::Kind& chosen = *std::ranges::max_element(
        allGames(), {}, [&](const game::Kind& kind) { return kind.claim(options, cache); });
    for (const game::Kind& other : allGames()) {
        for (const Flag& flag : other.flags) {
            if (&other != &chosen && options.arguments.has(flag.names)) {
                fail("--{} is for a {}, and {} is a {}", flag.names, other.plays, options.folder,
                     chosen.plays);
            }
        }
    }
    if (options.renderScale && !chosen.uses(&game::Settings::quality)) {
        fail("--render-scale does not apply, as {} is a {}", options.folder, chosen.plays);
    }
    return chosen;
}

std::map<std::string, std::string> hashesByPath(const Cache& cache) {
    std::map<std::string, std::string> hashes;
    for (const AssetEntry& asset : cache.manifest().assets) {
        for (const FileEntry& file : asset.files) {
            hashes[file.path] = file.sha256;
        }
    }
    return hashes;
}

bool isSound(const std::string& path) {
    return path.starts_with("sounds/");
}

}  // namespace

std::vector<std::string> newFiles(const Cache& old, const Cache& next) {
    const auto before = hashesByPath(old);
    std::vector<std::string> paths;
    for (const auto& [path, hash] : hashesByPath(next)) {
        if (const auto known = before.find(path); known == before.end() || known->second != hash) {
            paths.push_back(path);
        }
    }
    return paths;
}

Cache openCache(const std::string& folder) {
    Cache cache = blamingCache(folder, [&] { return Cache(folder); });
    if (const Manifest& manifest = cache.manifest(); manifest.target != kPlayTarget) {
        fail(
            "{}: was baked with --target {}, which is for other programs\n"
            "To play it, bake its recipe for saltplay: saltbake build RECIPE --target {} -o FOLDER",
            folder, manifest.target, kPlayTarget);
    }
    return cache;
}

Bake::Bake(const Options& options, Cache opened)
    : cache(std::move(opened)), kind(chooseGame(options, cache)), game(kind.open(options, cache)) {}

void Bake::loadSounds(const Bake* earlier) {
    blamingCache(cache.folder(), [&] {
        stage.emplace(
            audio::SoundBank(cache, earlier != nullptr ? &earlier->stage->bank() : nullptr),
            kind.fixtures);
        game->connect(*stage);
    });
}

void Bake::makePicture(const render::Options& options, device::Workshop& workshop) {
    picture = blamingCache(cache.folder(), [&] { return game->makePicture(options, workshop); });
}

bool Bake::patch(Cache& next, Speaker& speaker) {
    std::vector<std::string> paths = newFiles(cache, next);
    std::vector<std::string> replaced = newFiles(next, cache);
    std::erase_if(paths, isSound);
    std::erase_if(replaced, isSound);
    const bool soundsDiffer = !audio::soundAlike(cache, next);
    // No other file may have come or gone.
    if (paths != replaced) {
        return false;
    }
    audio::SoundBank bank(next, &stage->bank());
    std::swap(cache, next);
    try {
        if (!paths.empty() && !picture->replace(paths)) {
            std::swap(cache, next);
            return false;
        }
    } catch (const std::exception&) {
        std::swap(cache, next);
        throw;
    }
    if (soundsDiffer) {
        speaker.disconnect();
        game->connect(stage.emplace(std::move(bank), kind.fixtures));
        speaker.connect(*stage);
    }
    return true;
}

replay::Origin Bake::origin() const {
    replay::Origin origin = game->origin();
    origin.cache = cache.identity();
    return origin;
}

}  // namespace salt::app
