#pragma once

#include <string>

#include "coding/agent/steering.h"

namespace pipit::coding {

struct CodeRequest {
  std::string prompt;
  std::string_view path;
  /// What the reply will resemble, and what it must start with.
  std::string draft;
  std::string start;
  /// The first round is one greedy reply. Each later one is this many samples.
  int round = 0;
  int samples = 1;
};

/// The code that the model writes. Of a reply that was cut off, only the whole blocks.
Task<Texts> ask_for_code(Steering& steering, CodeRequest request);

/// One function for each reply, indented as `start` is, which is its signature or the start of that. `closing` is its
/// last line, in a language that has one.
Task<Texts> ask_for_function(Steering& steering, CodeRequest request, std::string name, std::string closing);

/// How the model would end the last line of `start`. It needs a model that takes a prefill.
Task<Texts> ask_for_line(Steering& steering, CodeRequest request);

/// For each of these ways to go on from `start`, the log probability of as much as tells it from the first. It needs a
/// local model.
Task<std::vector<double>> ask_for_odds(Steering& steering, CodeRequest request, Texts continuations);

/// The line that ends a function, or nothing in Python.
std::string closing_of(const SyntaxTree& tree, const Node& function);

/// A failing test's source and error, as a paragraph of a prompt about `path`. Empty when there is no failure.
std::string describe_failure(const Focus& focus, std::string_view path, std::string_view failure);

}  // namespace pipit::coding
