#include "baker/pipeline/graph/plan_notes.hpp"

#include "baker/pipeline/graph/libraries.hpp"
#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/json.hpp"

namespace salt::pipeline {
namespace {

/// A path is relative to the file that it was written in.
std::string fileOf(const Value& value) {
    return value.place().file ? *value.place().file : "";
}

void listFilesOfTexts(const Value& value, Value& files) {
    if (value.type() == Value::Type::Text) {
        files.push(fileOf(value));
    } else if (value.type() == Value::Type::List) {
        for (const Value& item : value.items()) {
            listFilesOfTexts(item, files);
        }
    } else if (value.type() == Value::Type::Table) {
        for (const std::string& key : value.keys()) {
            listFilesOfTexts(value[key], files);
        }
    }
}

std::vector<std::string> textsOf(const Value& list) {
    std::vector<std::string> texts;
    for (const Value& item : list.items()) {
        texts.push_back(item.text());
    }
    return texts;
}

}  // namespace

SourceFile NotingRequest::noted(const char* question, const Value& path, SourceFile answer) {
    asked_.push(Value::list({question, path, fileOf(path), answer.path, sha256(answer.contents)}));
    return answer;
}

SourceFile NotingRequest::file(const Value& path) {
    return noted("file", path, request_.file(path));
}

SourceFile NotingRequest::textFile(const Value& path) {
    return noted("text", path, request_.textFile(path));
}

SourceFile NotingRequest::shaderFile(const Value& path) {
    return noted("shader", path, request_.shaderFile(path));
}

/// Its contents are part of the program.
std::string_view NotingRequest::builtInFile(std::string_view path) {
    asked_.push(Value::list({"built-in", path, ""}));
    return request_.builtInFile(path);
}

std::string NotingRequest::reference(std::string_view section, const Value& name) const {
    asked_.push(Value::list({"reference", name, section}));
    return request_.reference(section, name);
}

bool NotingRequest::says(const std::string& id, std::string_view key) const {
    const bool answer = request_.says(id, key);
    asked_.push(Value::list({"says", id, key, answer}));
    return answer;
}

Value NotingRequest::written(const std::string& id, std::string_view key) const {
    Value answer = request_.written(id, key);
    Value asked = Value::list({"written", id, key, answer});
    listFilesOfTexts(answer, asked);
    asked_.push(std::move(asked));
    return answer;
}

void NotingRequest::askAgain(const std::vector<Value>& asked) {
    const std::string& question = asked.at(0).text();
    const std::string& detail = asked.at(2).text();
    Value subject = asked[1];
    subject.setPlace(detail.empty() ? Place() : Place::wholeFile(detail));
    if (question == "file") {
        file(subject);
    } else if (question == "text") {
        textFile(subject);
    } else if (question == "shader") {
        shaderFile(subject);
    } else if (question == "built-in") {
        builtInFile(subject.text());
    } else if (question == "reference") {
        reference(detail, subject);
    } else if (question == "says") {
        says(subject.text(), detail);
    } else {
        written(subject.text(), detail);
    }
}

Value NotingRequest::noteOf(const Plan& plan) const {
    return Value::table({{"asked", asked_},
                         {"generator", plan.generator},
                         {"params", plan.params},
                         {"inputs", Value::listOf(plan.inputs)},
                         {"needs", Value::listOf(plan.needs)},
                         {"cost", plan.cost},
                         {"ignores_seed", plan.ignoresSeed}});
}

std::optional<Plan> NotingRequest::recall(const Value& note) {
    try {
        for (const Value& asked : note["asked"].items()) {
            askAgain(asked.items());
            if (asked_.items().back() != asked) {
                return std::nullopt;
            }
        }
    } catch (const Error&) {
        return std::nullopt;  // planning meets the fault again, and knows its line
    }
    return Plan{.generator = note["generator"].text(),
                .params = note["params"],
                .inputs = textsOf(note["inputs"]),
                .needs = textsOf(note["needs"]),
                .cost = note["cost"].number(),
                .ignoresSeed = note["ignores_seed"].flag()};
}

std::string keyOfNote(const Request& request, const Value& context) {
    static const std::string kProgram = programIdentity();
    Value files = Value::list();
    listFilesOfTexts(request.table(), files);
    return sha256(asBytes(toJson(Value::list({kProgram, context, request.table(), files,
                                              request.seed(), qualityName(request.quality())}))));
}

}  // namespace salt::pipeline
