#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schema/tool.h"

namespace pipit {

/// A request, and the call that it should get, if any.
struct Example {
  std::string prompt;
  std::optional<ToolCall> call;
  /// For a recalled example, its similarity to the request.
  double score = 1;
};

/// Reads examples that memory recalled: `{prompt, tool, args, score}`.
std::vector<Example> read_recalled(const Json& examples);

/// Reads the examples that an app pinned, whose call may be bracket text. Throws "invalid-example".
std::vector<Example> read_pinned(const Json& examples, Tools tools);

/// Repeats each example by its score, the best last and so nearest the request. Weaker ones go first past the budget.
std::vector<Example> weigh_examples(const std::vector<Example>& best_first, int max_copies, size_t token_budget);

Json encode_example(const Example& example);

}  // namespace pipit
