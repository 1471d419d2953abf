#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/core/value.hpp"

// A generator declares its parameters once. Validation, defaults, --set, `describe`, the store's
// key and the causes of a change all come from that declaration.
namespace salt::inline base {

struct Param;
using Schema = std::vector<Param>;

struct Param {
    enum class Type {
        Number,
        Integer,
        Flag,
        Text,
        Choice,
        Vector,
        Colour,
        Any,
        Table,
        Variant,
        List,
        Map
    };

    std::string name;
    Type type = Type::Number;
    std::string help;
    /// Null if the recipe must give it, unless `mayBeAbsent`.
    Value fallback;
    bool mayBeAbsent = false;
    double min = 0;  ///< of a number, or of each number of a vector
    double max = 0;  ///< the same, or the most entries of a list
    int size = 0;    ///< of a vector
    std::vector<std::string> choices;
    /// A table's fields, a variant's tables, or the one element of a list or map.
    Schema fields;
    std::string selector;  ///< the key that picks a variant's table

    /// The same, with no default: the recipe must give it.
    Param required() const;
    /// The same, with no default: the resolved table lacks it unless the recipe gives it.
    Param optional() const;
    Param withDefault(Value value) const;
};

namespace param {

using Name = std::string_view;

Param number(Name name, double fallback, double min, double max, Name help);
Param integer(Name name, std::int64_t fallback, std::int64_t min, std::int64_t max, Name help);
Param flag(Name name, bool fallback, Name help);
Param text(Name name, Name fallback, Name help);
/// The first choice is the default. Any letter case is accepted.
Param choice(Name name, std::vector<std::string> choices, Name help);
/// As many numbers as `fallback` has.
Param vector(Name name, std::initializer_list<double> fallback, double min, double max, Name help);
/// Written as sRGB "#rrggbb" or as three linear numbers; resolves to three linear numbers.
Param colour(Name name, Name fallback, Name help);
/// Passed through unchecked, for a table whose schema is known only later.
Param any(Name name, Name help);
Param table(Name name, Schema fields, Name help);
/// A table whose `selector` key names which of `tables` declares the rest of it.
Param variant(Name name, Name selector, Schema tables, Name help);
/// Takes its name and help from `element`; empty by default.
Param listOf(Param element, int mostEntries = 100'000);
/// A table whose keys the user chooses; takes its name and help from `element`.
Param mapOf(Param element);

}  // namespace param

/// Checks a table against a schema and fills in the defaults. An unknown key, a wrong type or a
/// value out of range fails with its file and line. Places survive, so that a generator can blame
/// a value later with Value::fail.
Value resolve(const Schema& schema, const Value& given);

/// `first` followed by `second`.
Schema joined(Schema first, const Schema& second);

}  // namespace salt::inline base
