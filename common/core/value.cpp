#include "common/core/value.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>

#include "common/core/error.hpp"

namespace salt::inline core {
namespace {

/// Of a list's or a table's entries. Growing to that from one would take three allocations.
constexpr std::size_t kUsualFewest = 4;

}  // namespace

Place Place::wholeFile(std::string name) {
    return {std::make_shared<const std::string>(std::move(name)), 0};
}

std::string Place::describe(std::string_view cause) const {
    if (!file) {
        return std::string(cause);
    }
    return line > 0 ? fmt::format("{}:{}: {}", *file, line, cause)
                    : fmt::format("{}: {}", *file, cause);
}

std::string_view typeName(Value::Type type) {
    constexpr std::array<std::string_view, 7> kNames = {
        "nothing", "true or false", "a whole number", "a number", "text", "a list", "a table"};
    return kNames.at(static_cast<std::size_t>(type));
}

Value::Value() = default;
Value::Value(Type type, std::int64_t whole) : type_(type), whole_(whole) {}
Value::Value(bool flag) : Value(Type::Flag, flag ? 1 : 0) {}
Value::Value(double real) : type_(Type::Number), real_(real) {}
Value::Value(const char* words) : Value(std::string_view(words)) {}
Value::Value(std::string_view words) : type_(Type::Text), text_(words) {}
Value::Value(const std::string& words) : Value(std::string_view(words)) {}
Value::Value(const glm::vec2& vector) : Value(list({vector.x, vector.y})) {}
Value::Value(const glm::vec3& vector) : Value(list({vector.x, vector.y, vector.z})) {}
Value::Value(const glm::vec4& vector) : Value(list({vector.x, vector.y, vector.z, vector.w})) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(float real) : type_(Type::Number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), real).ptr;
    std::from_chars(digits.data(), end, real_);
}

Value Value::list(std::initializer_list<Value> items) {
    Value result(Type::List, 0);
    result.items_ = items;
    return result;
}

Value Value::table(std::initializer_list<std::pair<std::string_view, Value>> members) {
    Value result(Type::Table, 0);
    for (const auto& [key, value] : members) {
        result.set(key, value);
    }
    return result;
}

void Value::fail(std::string_view cause) const {
    throw Error(place_.describe(cause));
}

void Value::expect(Type type) const {
    if (type_ != type) {
        fail(fmt::format("expected {}, found {}", typeName(type), typeName(type_)));
    }
}

bool Value::flag() const {
    expect(Type::Flag);
    return whole_ != 0;
}

std::int64_t Value::wideInteger() const {
    expect(Type::Integer);
    return whole_;
}

int Value::integer() const {
    if (!std::in_range<int>(wideInteger())) {
        fail(fmt::format("{} is out of range", whole_));
    }
    return static_cast<int>(whole_);
}

std::size_t Value::index(std::size_t count) const {
    if (wideInteger() < 0 || static_cast<std::size_t>(whole_) >= count) {
        fail(fmt::format("{} is out of range: it must be at least 0 and below {}", whole_, count));
    }
    return static_cast<std::size_t>(whole_);
}

double Value::wideNumber() const {
    if (type_ == Type::Integer) {
        return static_cast<double>(whole_);
    }
    expect(Type::Number);
    return real_;
}

float Value::number() const {
    const double wide = wideNumber();
    if (!(std::abs(wide) <= std::numeric_limits<float>::max())) {
        fail(fmt::format("{} is out of range", wide));
    }
    return static_cast<float>(wide);
}

const std::string& Value::text() const {
    expect(Type::Text);
    return text_;
}

const std::vector<Value>& Value::components(std::size_t count) const {
    if (items().size() != count) {
        fail(fmt::format("expected {} numbers, found {}", count, items_.size()));
    }
    return items_;
}

glm::vec2 Value::vec2() const {
    const std::vector<Value>& parts = components(2);
    return {parts[0].number(), parts[1].number()};
}

glm::vec3 Value::vec3() const {
    const std::vector<Value>& parts = components(3);
    return {parts[0].number(), parts[1].number(), parts[2].number()};
}

glm::vec4 Value::vec4() const {
    const std::vector<Value>& parts = components(4);
    return {parts[0].number(), parts[1].number(), parts[2].number(), parts[3].number()};
}

const std::vector<Value>& Value::items() const {
    expect(Type::List);
    return items_;
}

void Value::push(Value item) {
    if (items().empty()) {
        items_.reserve(kUsualFewest);
    }
    items_.push_back(std::move(item));
}

const std::vector<std::string>& Value::keys() const {
    expect(Type::Table);
    return keys_;
}

const Value* Value::find(std::string_view key) const {
    const auto at = std::lower_bound(keys().begin(), keys_.end(), key);
    return at != keys_.end() && *at == key ? &items_[at - keys_.begin()] : nullptr;
}

Value* Value::find(std::string_view key) {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

const Value& Value::operator[](std::string_view key) const {
    const Value* member = find(key);
    if (member == nullptr) {
        fail(fmt::format("'{}' is missing", key));
    }
    return *member;
}

Value& Value::set(std::string_view key, Value value) {
    if (keys().empty()) {
        keys_.reserve(kUsualFewest);
        items_.reserve(kUsualFewest);
    }
    // Most tables are made in order.
    if (keys_.empty() || keys_.back() < key) {
        keys_.emplace_back(key);
        return items_.emplace_back(std::move(value));
    }
    const auto at = std::lower_bound(keys_.begin(), keys_.end(), key) - keys_.begin();
    if (keys_[at] == key) {
        return items_[at] = std::move(value);
    }
    keys_.emplace(keys_.begin() + at, key);
    return *items_.insert(items_.begin() + at, std::move(value));
}

void Value::erase(std::string_view key) {
    if (const Value* member = find(key)) {
        const auto at = member - items_.data();
        keys_.erase(keys_.begin() + at);
        items_.erase(items_.begin() + at);
    }
}

bool Value::operator==(const Value& other) const {
    if (isNumeric() && other.isNumeric() && type_ != other.type_) {
        return wideNumber() == other.wideNumber();
    }
    return type_ == other.type_ && whole_ == other.whole_ && real_ == other.real_ &&
           text_ == other.text_ && keys_ == other.keys_ && items_ == other.items_;
}

int checkFormat(const Value& document, int newest) {
    const Value& format = document["format"];
    if (format.integer() < 1) {
        format.fail(fmt::format("there is no format {}", format.integer()));
    }
    if (format.integer() > newest) {
        format.fail(fmt::format(
            "format {} is newer than this program, which reads up to {}: upgrade Saltworks",
            format.integer(), newest));
    }
    return format.integer();
}

}  // namespace salt::inline core
