#pragma once

#include "agent/loop.h"
#include "agent/model.h"
#include "coding/toolbox.h"

namespace pipit::coding {

/// How a coding run ends: what is verified, what the answer must say, and the result.
class Conclusion {
 public:
  Conclusion(Model& model, CodingTools& tools, const Json& options)
      : model_(model), tools_(tools), options_(options), task_(text_of(options, "task")) {}

  /// Verifies the run's writes. Returns what the model must put right before this ending stands, if anything.
  Task<std::string> check(const Ending& ending);
  /// Settles the stop, and gives the text the task's language, the changed files and the state of the tests.
  Task<> complete(Ending& ending);
  /// Adds what a `CodingResult` has beyond any run's.
  void add_to(Json& result, int steps) const;

 private:
  Task<std::string> in_task_language(std::string answer);
  std::string facts(std::string_view answer) const;
  std::string how_to_run() const;

  Model& model_;
  CodingTools& tools_;
  const Json& options_;
  const std::string& task_;
  Verdict verdict_;
  std::string syntax_errors_;
  std::string_view verification_ = "not-required";
};

}  // namespace pipit::coding
