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
        auto& [table, awaited, members, entries] = open_.back();
        const bool isInOrder = members.empty() && (entries == 0 || table.keys().back() < name);
        awaited = isInOrder ? &table.set(name, {})
                            : &members.emplace_back(std::move(name), Value()).second;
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
        Value* awaited = nullptr;  ///< the member whose key was read last
        /// A table's from the first that is out of order. They are sorted and set at its end, as
        /// any other order takes quadratic time.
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
        auto [value, awaited, members, entries] = std::move(open_.back());
        open_.pop_back();
        if (!members.empty()) {
            for (const std::string& name : value.keys()) {
                members.emplace_back(name, std::move(*value.find(name)));
            }
            // Of equal keys the last counts, so those that came first go first.
            std::ranges::rotate(members, members.end() - std::ssize(value.keys()));
            std::ranges::stable_sort(members, {}, &Member::first);
            value = Value::table();
        }
        for (auto& [name, member] : members) {
            value.set(name, std::move(member));
        }
        return add(std::move(value));
    }

    bool add(Value&& value) {
        if (++values_ > kMostValues || (!open_.empty() && ++open_.back().entries > kMostEntries)) {
            fail("{}: is over the limit of {} values, or of {} in one list or table", *place_.file,
                 kMostValues, kMostEntries);
        }
        value.setPlace(place_);
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (open_.back().awaited == nullptr) {
            open_.back().value.push(std::move(value));
        } else {
            *open_.back().awaited = std::move(value);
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

void writeText(std::string& out, const std::string& text) {
    if (std::ranges::all_of(text, [](char letter) { return needsNoEscape(letter); })) {
        out.append(1, '"').append(text).push_back('"');
    } else {
        out += Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
}

void writeScalar(std::string& out, const Value& value) {
    switch (value.type()) {
        case Value::Type::Flag:
            out += value.flag() ? "true" : "false";
            break;
        case Value::Type::Integer:
            out += std::to_string(value.wideInteger());
            break;
        case Value::Type::Number:
            out += Json(value.wideNumber()).dump();
            break;
        case Value::Type::Text:
            writeText(out, value.text());
            break;
        default:
            out += "null";
    }
}

void startLine(std::string& out, int depth) {
    out.push_back('\n');
    out.append(2 * static_cast<std::size_t>(depth), ' ');
}

/// A negative `depth` writes one line.
void write(std::string& out, const Value& value, int depth) {
    if (!isContainer(value)) {
        writeScalar(out, value);
        return;
    }
    const bool isTable = value.type() == Value::Type::Table;
    const std::size_t count = isTable ? value.keys().size() : value.items().size();
    const bool spread =
        depth >= 0 && (isTable ? count > 0 : std::ranges::any_of(value.items(), isContainer));
    const std::size_t spaces = depth >= 0 ? 1 : 0;
    out += isTable ? '{' : '[';
    for (std::size_t index = 0; index < count; ++index) {
        if (index > 0) {
            out.append(", ", spread ? 1 : 1 + spaces);
        }
        if (spread) {
            startLine(out, depth + 1);
        }
        if (isTable) {
            writeText(out, value.keys()[index]);
            out.append(": ", 1 + spaces);
        }
        write(out, isTable ? value[value.keys()[index]] : value.items()[index],
              depth >= 0 ? depth + 1 : depth);
    }
    if (spread) {
        startLine(out, depth);
    }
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
