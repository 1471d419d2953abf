#include "baker/base/params.hpp"

#include <fmt/format.h>

#include <cmath>

#include "baker/base/colours.hpp"
#include "common/core/text.hpp"

namespace salt::inline base {
namespace {

using Type = Value::Type;

Param declare(std::string_view name, Param::Type type, std::string_view help, Value fallback,
              double min = 0, double max = 0) {
    return {.name = std::string(name),
            .type = type,
            .help = std::string(help),
            .fallback = std::move(fallback),
            .min = min,
            .max = max};
}

std::vector<std::string> namesIn(const Schema& schema) {
    std::vector<std::string> names;
    for (const Param& field : schema) {
        names.push_back(field.name);
    }
    return names;
}

void expect(const Param& declared, const Value& given, Type type) {
    if (given.type() != type && !(type == Type::Number && given.isNumeric())) {
        const bool hasFraction = type == Type::Integer && given.isNumeric();
        given.fail(fmt::format("'{}' must be {}, not {}", declared.name, typeName(type),
                               hasFraction ? fmt::to_string(given.wideNumber())
                                           : std::string(typeName(given.type()))));
    }
}

double inRange(const Param& declared, const Value& given) {
    expect(declared, given, Type::Number);
    const double number = given.wideNumber();
    if (!(number >= declared.min && number <= declared.max)) {
        given.fail(fmt::format("'{}' is {}, but must be from {} to {}", declared.name, number,
                               declared.min, declared.max));
    }
    return number + 0.0;  // -0 and 0 must give one key
}

Value resolveInteger(const Param& declared, const Value& given) {
    if (!given.isNumeric() || given.wideNumber() != std::floor(given.wideNumber())) {
        expect(declared, given, Type::Integer);
    }
    return static_cast<std::int64_t>(inRange(declared, given));
}

std::size_t choose(const std::string& key, const std::vector<std::string>& choices,
                   const Value& given) {
    const std::string wanted = lowerCase(given.text());
    for (std::size_t index = 0; index < choices.size(); ++index) {
        if (lowerCase(choices[index]) == wanted) {
            return index;
        }
    }
    given.fail(fmt::format("unknown {} '{}'{}", key, given.text(), suggest(given.text(), choices)));
}

Value resolveVector(const Param& declared, const Value& given) {
    if (given.type() != Type::List || std::ssize(given.items()) != declared.size) {
        given.fail(fmt::format("'{}' must be a list of {} numbers", declared.name, declared.size));
    }
    Value numbers = Value::list();
    for (const Value& item : given.items()) {
        numbers.push(inRange(declared, item));
    }
    return numbers;
}

Value resolveColour(const Param& declared, const Value& given) {
    if (given.type() != Type::List) {
        return readHexColour(declared, given);
    }
    Value linear = resolveVector(declared, given);
    refuseByteColour(declared, given);
    return linear;
}

Value resolveVariant(const Param& declared, const Value& given) {
    expect(declared, given, Type::Table);
    const std::vector<std::string> names = namesIn(declared.fields);
    if (!given.has(declared.selector)) {
        given.fail(fmt::format("'{}' needs '{}', one of: {}", declared.name, declared.selector,
                               join(names, ", ")));
    }
    const Param& chosen =
        declared.fields[choose(declared.selector, names, given[declared.selector])];
    return resolve(joined({param::choice(declared.selector, {chosen.name}, "")}, chosen.fields),
                   given);
}

Value resolveOne(const Param& declared, const Value& given);

void limitEntries(const Param& declared, const Value& given, std::size_t count) {
    if (static_cast<double>(count) > declared.max) {
        given.fail(fmt::format("'{}' has {} entries, over the limit of {}", declared.name, count,
                               declared.max));
    }
}

/// Where a list of colours is expected, one colour stands for a list of it.
bool isOneColour(const Param& element, const Value& given) {
    return element.type == Param::Type::Colour &&
           (given.type() != Type::List || (!given.items().empty() && given.items()[0].isNumeric()));
}

Value resolveList(const Param& declared, const Value& given) {
    if (given.type() == Type::Table && given.keys().empty()) {
        return Value::list();  // Lua cannot tell the two apart
    }
    if (isOneColour(declared.fields.front(), given)) {
        return Value::list({resolveOne(declared.fields.front(), given)});
    }
    expect(declared, given, Type::List);
    limitEntries(declared, given, given.items().size());
    Value items = Value::list();
    for (const Value& item : given.items()) {
        items.push(resolveOne(declared.fields.front(), item));
    }
    return items;
}

Value resolveMap(const Param& declared, const Value& given) {
    expect(declared, given, Type::Table);
    limitEntries(declared, given, given.keys().size());
    Value members = Value::table();
    for (const std::string& key : given.keys()) {
        members.set(key, resolveOne(declared.fields.front(), given[key]));
    }
    return members;
}

Value resolveData(const Param& declared, const Value& given) {
    switch (declared.type) {
        case Param::Type::Number:
            return inRange(declared, given);
        case Param::Type::Integer:
            return resolveInteger(declared, given);
        case Param::Type::Flag:
            expect(declared, given, Type::Flag);
            return given;
        case Param::Type::Text:
            expect(declared, given, Type::Text);
            return given;
        case Param::Type::Choice:
            expect(declared, given, Type::Text);
            return declared.choices[choose(declared.name, declared.choices, given)];
        case Param::Type::Vector:
            return resolveVector(declared, given);
        case Param::Type::Colour:
            return resolveColour(declared, given);
        case Param::Type::Table:
            expect(declared, given, Type::Table);
            return resolve(declared.fields, given);
        case Param::Type::Variant:
            return resolveVariant(declared, given);
        case Param::Type::List:
            return resolveList(declared, given);
        case Param::Type::Map:
            return resolveMap(declared, given);
        case Param::Type::Any:
            break;
    }
    return given;
}

Value resolveOne(const Param& declared, const Value& given) {
    Value resolved = resolveData(declared, given);
    resolved.setPlace(given.place());
    return resolved;
}

}  // namespace

Param Param::required() const {
    return withDefault({});
}

Param Param::optional() const {
    Param copy = required();
    copy.mayBeAbsent = true;
    return copy;
}

Param Param::withDefault(Value value) const {
    Param copy = *this;
    copy.fallback = std::move(value);
    return copy;
}

namespace param {

Param number(Name name, double fallback, double min, double max, Name help) {
    return declare(name, Param::Type::Number, help, fallback, min, max);
}

Param integer(Name name, std::int64_t fallback, std::int64_t min, std::int64_t max, Name help) {
    return declare(name, Param::Type::Integer, help, fallback, static_cast<double>(min),
                   static_cast<double>(max));
}

Param flag(Name name, bool fallback, Name help) {
    return declare(name, Param::Type::Flag, help, fallback);
}

Param text(Name name, Name fallback, Name help) {
    return declare(name, Param::Type::Text, help, fallback);
}

Param choice(Name name, std::vector<std::string> choices, Name help) {
    Param declared = declare(name, Param::Type::Choice, help, choices.front());
    declared.choices = std::move(choices);
    return declared;
}

Param vector(Name name, std::initializer_list<double> fallback, double min, double max, Name help) {
    Param declared = declare(name, Param::Type::Vector, help, Value::listOf(fallback), min, max);
    declared.size = static_cast<int>(fallback.size());
    return declared;
}

Param any(Name name, Name help) {
    return declare(name, Param::Type::Any, help, {}).optional();
}

Param table(Name name, Schema fields, Name help) {
    Param declared = declare(name, Param::Type::Table, help, Value::table());
    declared.fields = std::move(fields);
    return declared;
}

Param variant(Name name, Name selector, Schema tables, Name help) {
    Param declared = declare(name, Param::Type::Variant, help, {});
    declared.selector = selector;
    declared.fields = std::move(tables);
    return declared;
}

Param listOf(Param element, int mostEntries) {
    Param declared =
        declare(element.name, Param::Type::List, element.help, Value::list(), 0, mostEntries);
    declared.fields.push_back(std::move(element));
    return declared;
}

Param mapOf(Param element) {
    constexpr double kMostEntries = 50'000;
    Param declared =
        declare(element.name, Param::Type::Map, element.help, Value::table(), 0, kMostEntries);
    declared.fields.push_back(std::move(element));
    return declared;
}

}  // namespace param

Value resolve(const Schema& schema, const Value& given) {
    for (const std::string& key : given.keys()) {
        bool known = false;
        for (const Param& declared : schema) {
            known = known || declared.name == key;
        }
        if (!known) {
            given[key].fail(fmt::format("unknown key '{}'{}", key, suggest(key, namesIn(schema))));
        }
    }
    Value resolved = Value::table();
    resolved.setPlace(given.place());
    for (const Param& declared : schema) {
        if (const Value* value = given.find(declared.name)) {
            resolved.set(declared.name, resolveOne(declared, *value));
        } else if (!declared.fallback.isNull()) {
            Value fallback = declared.fallback;
            fallback.setPlace(given.place());
            resolved.set(declared.name, resolveOne(declared, fallback));
        } else if (!declared.mayBeAbsent) {
            given.fail(fmt::format("'{}' is missing: {}", declared.name, declared.help));
        }
    }
    return resolved;
}

Schema joined(Schema first, const Schema& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace salt::inline base
