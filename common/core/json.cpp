#include "common/core/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/core/error.hpp"

namespace salt::inline core {
namespace {

using Json = nlohmann::json;
constexpr std::size_t kDeepestNesting = 64;
// Above what the largest level takes.
constexpr std::size_t kMostEntries = 1'000'000;
constexpr std::size_t kMostValues = 10'000'000;

/// Builds a Value as the parser goes, which saves making and copying the library's own tree.
class Builder final : public nlohmann::json_sax<Json> {
  public:
    explicit Builder(Place place) : place_(std::move(place)) {}

    Value take() { return std::move(root_); }

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(std::int64_t whole) override { return add(whole); }
    bool number_unsigned(std::uint64_t whole) override { return add(whole); }
    bool number_float(double real, const std::string&) override { return add(real); }
    bool string(std::string& text) override { return add(text); }
    bool binary(Json::binary_t&) override { return false; }
    bool start_array(std::size_t) override { return open(Value::list()); }
    bool start_object(std::size_t) override { return open(Value::table()); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool key(std::string& name) override {
        open_.back().members.emplace_back(std::move(name), Value());
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what();
        fail("{}: not valid JSON:{}", *place_.file, message.substr(message.find(']') + 1));
    }

  private:
    using Member = std::pair<std::string, Value>;

    struct Container {
        Value value;
        /// A table's, which are set in order at its end, as any other order takes quadratic time.
        std::vector<Member> members;
        std::size_t entries = 0;
    };

    bool open(Value empty) {
        if (open_.size() >= kDeepestNesting) {
            throw Error(place_.describe(fmt::format("nested deeper than {}", kDeepestNesting)));
        }
        open_.push_back({std::move(empty)});
        return true;
    }

    bool close() {
        auto [value, members, entries] = std::move(open_.back());
        open_.pop_back();
        if (!std::ranges::is_sorted(members, {}, &Member::first)) {
            std::ranges::stable_sort(members, {}, &Member::first);
        }
        for (auto& [name, member] : members) {
            value.set(name, std::move(member));
        }
        return add(std::move(value));
    }

    bool add(Value value) {
        if (++values_ > kMostValues || (!open_.empty() && ++open_.back().entries > kMostEntries)) {
            fail("{}: is over the limit of {} values, or of {} in one list or table", *place_.file,
                 kMostValues, kMostEntries);
        }
        value.setPlace(place_);
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (open_.back().members.empty()) {
            open_.back().value.push(std::move(value));
        } else {
            open_.back().members.back().second = std::move(value);
        }
        return true;
    }

    Place place_;
    std::vector<Container> open_;
    Value root_;
    std::size_t values_ = 0;
};

bool isContainer(const Value& value) {
    return value.type() == Value::Type::List || value.type() == Value::Type::Table;
}

bool needsNoEscape(char letter) {
    return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

std::string scalarText(const Value& value) {
    switch (value.type()) {
        case Value::Type::Flag:
            return value.flag() ? "true" : "false";
        case Value::Type::Integer:
            return std::to_string(value.wideInteger());
        case Value::Type::Number:
            return Json(value.wideNumber()).dump();
        case Value::Type::Text:
            if (std::ranges::all_of(value.text(), needsNoEscape)) {
                return '"' + value.text() + '"';
            }
            return Json(value.text()).dump(-1, ' ', false, Json::error_handler_t::replace);
        default:
            return "null";
    }
}

/// A negative `depth` writes one line.
void write(std::string& out, const Value& value, int depth) {
    if (!isContainer(value)) {
        out += scalarText(value);
        return;
    }
    const bool isTable = value.type() == Value::Type::Table;
    const std::size_t count = isTable ? value.keys().size() : value.items().size();
    const bool spread =
        depth >= 0 && (isTable ? count > 0 : std::ranges::any_of(value.items(), isContainer));
    const char* space = depth >= 0 ? " " : "";
    out += isTable ? '{' : '[';
    for (std::size_t index = 0; index < count; ++index) {
        out += index > 0 ? "," : "";
        out += spread ? "\n" + std::string(2 * (depth + 1), ' ') : index > 0 ? space : "";
        if (isTable) {
            out += scalarText(value.keys()[index]) + ":" + space;
        }
        write(out, isTable ? value[value.keys()[index]] : value.items()[index],
              depth >= 0 ? depth + 1 : depth);
    }
    out += spread ? "\n" + std::string(2 * depth, ' ') : "";
    out += isTable ? '}' : ']';
}

}  // namespace

Value parseJson(std::string_view text, const std::string& file) {
    Builder builder(Place::wholeFile(file));
    Json::sax_parse(text, &builder);
    return builder.take();
}

std::string toJson(const Value& value) {
    std::string out;
    write(out, value, -1);
    return out;
}

std::string toIndentedJson(const Value& value) {
    std::string out;
    write(out, value, 0);
    return out + '\n';
}

}  // namespace salt::inline core
