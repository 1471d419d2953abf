#pragma once

#include <concepts>
#include <cstdint>
#include <glm/fwd.hpp>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace salt::inline core {

/// Where something was written. Line 0 stands for the file as a whole.
struct Place {
    std::shared_ptr<const std::string> file;
    int line = 0;

    static Place wholeFile(std::string name);
    /// "file:line: cause", leaving out what is not known.
    std::string describe(std::string_view cause) const;
};

/// A tree of data, as read from TOML or JSON, whose every node remembers where it was written.
/// It keeps the two slow-compiling parser libraries out of all other files.
///
/// Every accessor checks, and fails with the node's place, so a reader needs no checks of its own
/// for missing keys or wrong types. Tables are sorted by key.
class Value {
  public:
    enum class Type : std::uint8_t { Null, Flag, Integer, Number, Text, List, Table };

    Value();
    Value(bool flag);
    template <std::integral T>
    Value(T whole) : Value(Type::Integer, static_cast<std::int64_t>(whole)) {}
    Value(double real);
    /// Keeps the float's shortest decimal form: 0.4F is written as 0.4 and read back unchanged.
    Value(float real);
    Value(const char* words);
    Value(std::string_view words);
    Value(const std::string& words);
    Value(const glm::vec2& vector);
    Value(const glm::vec3& vector);
    Value(const glm::vec4& vector);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    static Value list(std::initializer_list<Value> items = {});
    static Value table(std::initializer_list<std::pair<std::string_view, Value>> members = {});
    template <typename Range>
    static Value listOf(const Range& range) {
        Value result = list();
        for (const auto& item : range) {
            result.push(item);
        }
        return result;
    }

    Type type() const { return type_; }
    bool isNull() const { return type_ == Type::Null; }
    bool isNumeric() const { return type_ == Type::Integer || type_ == Type::Number; }
    const Place& place() const { return place_; }
    void setPlace(Place place) { place_ = std::move(place); }
    /// Throws an Error that reads "file:line: cause".
    [[noreturn]] void fail(std::string_view cause) const;

    bool flag() const;
    int integer() const;
    std::int64_t wideInteger() const;
    /// An integer in [0, count).
    std::size_t index(std::size_t count) const;
    /// Always finite.
    float number() const;
    double wideNumber() const;
    const std::string& text() const;
    glm::vec2 vec2() const;
    glm::vec3 vec3() const;
    glm::vec4 vec4() const;

    const std::vector<Value>& items() const;
    void push(Value item);

    const std::vector<std::string>& keys() const;
    const Value& operator[](std::string_view key) const;
    /// Null if the table lacks the key.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);
    bool has(std::string_view key) const { return find(key) != nullptr; }
    Value& set(std::string_view key, Value value);
    void erase(std::string_view key);

    /// Compares the data, not the places.
    bool operator==(const Value& other) const;

  private:
    Value(Type type, std::int64_t whole);
    void expect(Type type) const;
    const std::vector<Value>& components(std::size_t count) const;

    Type type_ = Type::Null;
    std::int64_t whole_ = 0;
    double real_ = 0;
    std::string text_;
    std::vector<std::string> keys_;
    std::vector<Value> items_;
    Place place_;
};

/// "a number", "a list", ... for messages.
std::string_view typeName(Value::Type type);

/// Fails unless the table's "format" is between 1 and `newest`, and returns it.
int checkFormat(const Value& document, int newest);

}  // namespace salt::inline core
