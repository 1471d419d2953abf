#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace salt::inline core {

struct Flag {
    std::string names;  ///< "json", or "o,out" with a short form
    std::string value;  ///< such as "DIR"; empty for a switch
    std::string help;
};

struct Usage {
    std::string command;   ///< "saltbake build"
    std::string operands;  ///< "RECIPE [DIR]": those in brackets may be left out
    std::string summary;
    std::vector<Flag> flags;
    std::string examples;
};

/// A parsed command line. An unknown flag, a missing operand or a spare one is an Error.
class Arguments {
  public:
    /// `words` excludes the program's and the command's names.
    Arguments(const Usage& usage, const std::vector<std::string>& words);

    /// The text to print, if --help was given.
    const std::optional<std::string>& help() const { return help_; }
    const std::vector<std::string>& operands() const { return operands_; }

    /// These take a flag's long name. Where a flag is repeated, the last one counts.
    bool has(const std::string& flag) const { return given_.contains(flag); }
    std::vector<std::string> all(const std::string& flag) const;
    std::optional<std::string> text(const std::string& flag) const;
    std::optional<std::int64_t> integer(const std::string& flag, std::int64_t min,
                                        std::int64_t max) const;
    std::optional<double> number(const std::string& flag, double min, double max) const;

    /// The same, with one more flag at the end.
    Arguments with(const std::string& flag, const std::string& value) const;

  private:
    std::optional<std::string> help_;
    std::vector<std::string> operands_;
    std::map<std::string, std::vector<std::string>> given_;
};

}  // namespace salt::inline core
