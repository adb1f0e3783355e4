#pragma once

#include "agent/loop.h"
#include "agent/model.h"
#include "coding/evidence.h"
#include "effects/coding_output.h"

namespace pipit::coding {

/// How a coding run ends: what is verified, what the answer must say, and the result.
class Conclusion {
 public:
  /// `steered` says that the runtime takes the steps, and words the answer.
  Conclusion(Model& model, CodingTools& tools, given::CodingInput options, bool steered);

  /// Verifies the run's writes. Returns what the model must put right before this ending stands, if anything.
  Task<std::string> check(const Ending& ending);
  /// Looks for the parts of the task that the changes do not show being done. Returns what the model is to be told.
  Task<std::string> check_parts(std::string answer);
  /// Settles the stop, and gives the text the task's language, the changed files and the state of the tests.
  Task<> complete(Ending& ending);
  results::CodingFacts result(int steps) const;

  /// What the user asked for, and the orders that the runtime tried and gave up.
  std::vector<TaskPart> parts;
  std::vector<std::string> given_up;

 private:
  /// That of all the parts together.
  Aim intent() const;
  bool has_changes() const { return !tools_.recorder.state().empty(); }
  std::vector<std::string> unfinished() const;
  Task<std::string> in_task_language(std::string answer);
  std::string facts(std::string_view answer) const;
  std::string how_to_run() const;

  Model& model_;
  CodingTools& tools_;
  given::CodingInput options_;
  const std::string& task_;
  const bool steered_;
  Verdict verdict_;
  std::vector<Gap> gaps_;
  std::vector<std::string> withheld_;
  std::string syntax_errors_;
  std::string_view verification_ = "not-required";
};

}  // namespace pipit::coding
