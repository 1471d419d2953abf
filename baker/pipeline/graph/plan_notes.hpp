#pragma once

#include <optional>

#include "baker/pipeline/graph/asset.hpp"

// A plan follows from the program, the asset's table, seed and quality, and the answers that its
// Request gives. So a note of the questions, their answers and the plan stands for planning again,
// for as long as the same questions get the same answers.
namespace salt::pipeline {

/// Passes each question on to `request`, and notes it with its answer.
class NotingRequest final : public Request {
  public:
    explicit NotingRequest(Request& request) : request_(request) {}

    const std::string& name() const override { return request_.name(); }
    const Value& table() const override { return request_.table(); }
    std::uint32_t seed() const override { return request_.seed(); }
    Quality quality() const override { return request_.quality(); }
    SourceFile file(const Value& path) override;
    SourceFile textFile(const Value& path) override;
    SourceFile shaderFile(const Value& path) override;
    std::string_view builtInFile(std::string_view path) override;
    std::string reference(std::string_view section, const Value& name) const override;
    bool says(const std::string& id, std::string_view key) const override;
    Value written(const std::string& id, std::string_view key) const override;

    /// Of a plan that was made with this request.
    Value noteOf(const Plan& plan) const;
    /// Asks the note's questions again, up to the first that gets another answer. If none does,
    /// gives its plan, less the functions and the code.
    std::optional<Plan> recall(const Value& note);

  private:
    SourceFile noted(const char* question, const Value& path, SourceFile answer);
    void askAgain(const std::vector<Value>& asked);

    Request& request_;
    mutable Value asked_ = Value::list();
};

/// Under which the store keeps the note. `context` is whatever else the plan depends on.
std::string keyOfNote(const Request& request, const Value& context);

}  // namespace salt::pipeline
