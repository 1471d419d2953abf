#include "baker/kit/glsl/names.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "baker/kit/glsl/outline.hpp"

namespace salt::inline kit::glsl {
namespace {

/// Words that GLSL 4.50 reserves, and that some older version or driver lets be a name.
constexpr std::string_view kReserved =
    " active asm buffer cast centroid class coherent common enum extern external filter fixed flat "
    "goto half inline input interface long namespace noinline noperspective output packed "
    "partition patch precise public readonly resource restrict row_major sample shared short "
    "sizeof smooth static subroutine superp template this typedef union unsigned using volatile "
    "writeonly ";
constexpr std::string_view kExactPrefix = "salt_";

class Separator : Outline {
  public:
    explicit Separator(Unit& unit) : Outline(unit), unit_(unit) {}

    void run() {
        const std::vector<Global> all = globals();
        readLibrary(all);
        for (const Global& global : all) {
            if (unit_.isAuthors(token(global.name))) {
                compare(global);
            }
        }
        const Insertions copies = copyOverloads();
        rename();
        insert(unit_, copies);
    }

  private:
    /// One of the author's globals.
    struct Own {
        Global::Kind kind;
        std::size_t from;  ///< its first declaration
        std::set<std::string> signatures;
        bool clashes = false;
    };

    void readLibrary(const std::vector<Global>& all) {
        for (const Global& global : all) {
            const Token& name = token(global.name);
            const bool counterpart = unit_.files[name.file].exact &&
                                     global.kind == Global::Kind::Function &&
                                     name.text.starts_with(kExactPrefix);
            if (!unit_.isAuthors(name)) {
                library_[name.text.substr(counterpart ? kExactPrefix.size() : 0)].push_back(global);
            }
        }
        // Once pow is renamed, the rewrite no longer picks between the two.
        library_["pow"] = library_["wholePow"];
        for (std::size_t at = 0; at < unit_.tokens.size(); ++at) {
            if (!unit_.isAuthors(token(at)) && token(at + 1) == "(") {
                calledByLibrary_.insert(token(at).text);
            }
        }
    }

    /// The types of its parameters.
    std::string signature(const Global& function) const {
        std::string types;
        for (const Item& parameter : splitAtCommas(function.name + 2, partner(function.name + 1))) {
            std::size_t type = parameter.first;
            while (among(kQualifiers, token(type))) {
                ++type;
            }
            if (type < parameter.end && token(type) != "void") {
                const bool array = token(type + 1) == "[" || token(parameter.end - 1) == "]";
                types += token(type).text + (array ? "[] " : " ");
            }
        }
        return types;
    }

    void compare(const Global& global) {
        const std::string& name = token(global.name).text;
        Own& own = own_.try_emplace(name, Own{global.kind, global.item.first}).first->second;
        if (global.kind != Global::Kind::Function) {
            own.clashes = library_.contains(name) || calledByLibrary_.contains(name);
            return;
        }
        const std::string types = signature(global);
        own.signatures.insert(types);
        if (const auto found = library_.find(name); found != library_.end()) {
            // An overload of a built-in would leave its other calls to the driver.
            own.clashes =
                own.clashes || std::ranges::any_of(found->second, [&](const Global& ours) {
                    return ours.kind != Global::Kind::Function || token(ours.name) != name ||
                           signature(ours) == types;
                });
        }
    }

    Insertions copyOverloads() const {
        Insertions copies;
        for (const auto& [name, overloads] : library_) {
            const auto own = own_.find(name);
            if (own == own_.end() || !own->second.clashes ||
                own->second.kind != Global::Kind::Function) {
                continue;
            }
            for (const Global& ours : overloads) {
                if (ours.kind == Global::Kind::Function &&
                    !own->second.signatures.contains(signature(ours))) {
                    std::vector<Token>& copy = copies[ours.item.end];
                    for (std::size_t at = ours.item.first; at < ours.item.end; ++at) {
                        copy.push_back(token(at));
                    }
                    copy[ours.name - ours.item.first].text = std::string(kOwnPrefix) + name;
                }
            }
        }
        return copies;
    }

    bool meansOwn(std::size_t at, bool inStruct) const {
        const bool beforeName = token(at + 1).isName();
        if (among(kReserved, token(at))) {
            return !beforeName || own_.contains(token(at).text);  // else it is a qualifier
        }
        const auto own = own_.find(token(at).text);
        if (own == own_.end() || !own->second.clashes || at < own->second.from ||
            token(at - 1) == "." || (inStruct && !beforeName && token(at + 1) != "{")) {
            return false;
        }
        return own->second.kind != Global::Kind::Variable || token(at + 1) != "(";
    }

    void rename() {
        std::size_t structEnd = 0;
        for (std::size_t at = 0; at < unit_.tokens.size(); ++at) {
            Token& word = unit_.tokens[at];
            if (token(at - 2) == "struct" && word == "{") {
                structEnd = partner(at);
            }
            // The size of a member's array is no member.
            const bool inStruct = at < structEnd && token(at - 1) != "[";
            if (word.isName() && unit_.isAuthors(word) && meansOwn(at, inStruct)) {
                word.text.insert(0, kOwnPrefix);
                word.made = true;
            }
        }
    }

    Unit& unit_;
    std::map<std::string, std::vector<Global>> library_;  ///< under the names that call them
    std::unordered_set<std::string> calledByLibrary_;
    std::unordered_map<std::string, Own> own_;
};

}  // namespace

void separateNames(Unit& unit) {
    if (!std::ranges::all_of(unit.files, &File::builtIn)) {
        Separator(unit).run();
    }
}

std::string_view asWritten(std::string_view name) {
    return name.substr(name.starts_with(kOwnPrefix) ? kOwnPrefix.size() : 0);
}

}  // namespace salt::inline kit::glsl
