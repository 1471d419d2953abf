#include "common/core/arguments.hpp"

#define CXXOPTS_NO_REGEX
#include <charconv>
#include <cxxopts.hpp>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace salt::inline core {
namespace {

cxxopts::Options declare(const Usage& usage) {
    cxxopts::Options options(usage.command, usage.summary + "\n");
    options.custom_help(usage.operands + " [OPTION...]").set_width(100);
    for (const Flag& flag : usage.flags) {
        if (flag.value.empty()) {
            options.add_options()(flag.names, flag.help);
        } else {
            options.add_options()(flag.names, flag.help, cxxopts::value<std::string>(), flag.value);
        }
    }
    options.add_options()("h,help", "Show this help");
    return options;
}

void checkOperands(const Usage& usage, const std::vector<std::string>& operands) {
    std::vector<std::string> names = split(usage.operands, ' ');
    std::erase(names, "");
    if (operands.size() > names.size() && usage.operands.find("...") == std::string::npos) {
        fail("unexpected argument '{}'; see '{} --help'", operands[names.size()], usage.command);
    }
    if (operands.size() < names.size() && !names[operands.size()].starts_with('[')) {
        fail("{} is missing; see '{} --help'", names[operands.size()], usage.command);
    }
}

template <typename Number>
std::optional<Number> parseNumber(const std::string& flag, const std::optional<std::string>& text,
                                  Number min, Number max) {
    if (!text) {
        return std::nullopt;
    }
    Number number{};
    const char* end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, number);
    if (error != std::errc() || stop != end || !(number >= min && number <= max)) {
        fail("--{} is '{}', but must be a {}number from {} to {}", flag, *text,
             std::is_integral_v<Number> ? "whole " : "", min, max);
    }
    return number;
}

}  // namespace

Arguments::Arguments(const Usage& usage, const std::vector<std::string>& words) {
    cxxopts::Options options = declare(usage);
    std::vector<const char*> pointers = {usage.command.c_str()};
    for (const std::string& word : words) {
        pointers.push_back(word.c_str());
    }
    try {
        const auto parsed = options.parse(static_cast<int>(pointers.size()), pointers.data());
        for (const cxxopts::KeyValue& argument : parsed.arguments()) {
            given_[argument.key()].push_back(argument.value());
        }
        operands_ = parsed.unmatched();
    } catch (const cxxopts::exceptions::exception& error) {
        fail("{}; see '{} --help'", error.what(), usage.command);
    }
    if (has("help")) {
        help_ = options.help() + "\nExamples:\n" + usage.examples;
        return;
    }
    checkOperands(usage, operands_);
}

Arguments Arguments::with(const std::string& flag, const std::string& value) const {
    Arguments longer = *this;
    longer.given_[flag].push_back(value);
    return longer;
}

std::vector<std::string> Arguments::all(const std::string& flag) const {
    return has(flag) ? given_.at(flag) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const std::string& flag) const {
    return has(flag) ? std::optional(given_.at(flag).back()) : std::nullopt;
}

std::optional<std::int64_t> Arguments::integer(const std::string& flag, std::int64_t min,
                                               std::int64_t max) const {
    return parseNumber(flag, text(flag), min, max);
}

std::optional<double> Arguments::number(const std::string& flag, double min, double max) const {
    return parseNumber(flag, text(flag), min, max);
}

}  // namespace salt::inline core
