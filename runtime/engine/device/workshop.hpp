#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/engine/device/program.hpp"

namespace salt::inline engine::device {

class DrawState;

/// Where the programs of the current context are made. They are kept for every later Gpu that is
/// given the workshop, so a reload compiles nothing. The context must outlive it.
///
/// Work goes to helpers, each a thread with a context that shares this one's objects. Whatever no
/// helper has begun is done by the thread that needs it, so a back end need have none.
class Workshop {
  public:
    explicit Workshop(int helpers = 0);
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop();

    /// One for each further core, as far as they can be kept busy.
    static int usefulHelpers();

    /// Which it has until the first rehearsal, on more than one core.
    bool hasHelpers() const { return crew_ != nullptr; }
    /// Links what is left, and frees the helpers' threads and contexts. Throws a
    /// ShaderError if the driver has refused any program.
    void dismissHelpers();

  private:
    friend class Gpu;
    class Crew;

    Program order(std::string_view vertexFile, std::string_view fragmentFile,
                  const std::vector<std::string>& defines);
    /// Links every program that was ordered.
    void link();
    /// Of the textures that one of them reads.
    std::span<const int> unitsOf(unsigned program) const;
    /// Returns when the current context has the machine code for each of these, and the helpers
    /// are dismissed.
    void rehearse(std::span<const DrawState> draws, const std::function<void()>& meanwhile);

    std::map<std::vector<std::string>, Program> programs_;
    std::unique_ptr<Crew> crew_;
};

}  // namespace salt::inline engine::device
