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
  /// A reply that is much longer than the draft is of no use.
  bool only_mends = false;
};

/// The code that the model writes. Of a reply that was cut off, only the whole blocks.
Task<Texts> ask_for_code(Steering& steering, CodeRequest request, Texts ends = {});

/// One function for each reply, indented as `start` is, which is its signature or the start of that. `closing` is its
/// last line, in a language that has one.
Task<Texts> ask_for_function(Steering& steering, CodeRequest request, std::string name, std::string closing);

/// How the model would end the last line of `start`. It needs a model that takes a prefill.
Task<Texts> ask_for_line(Steering& steering, CodeRequest request);

// These need a local model.

/// The name that the model would write after `start`, or with a `quote` the short text.
Task<std::string> ask_for_word(Steering& steering, CodeRequest request, std::string quote);

/// The log probability of the first token of each way to go on from `start`.
Task<std::vector<double>> ask_for_first_odds(Steering& steering, CodeRequest request, Texts continuations);

/// Given those, the log odds of each later way against the first.
Task<std::vector<double>> ask_for_odds(Steering& steering, CodeRequest request, Texts continuations,
                                       std::vector<double> first);

/// The line that ends a function, or nothing in Python.
std::string closing_of(const SyntaxTree& tree, const Node& function);

/// A failing test's source and error, as a paragraph of a prompt about `path`. Empty when there is no failure.
std::string describe_failure(const Focus& focus, std::string_view path, std::string_view failure);

}  // namespace pipit::coding
