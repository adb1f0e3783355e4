#pragma once

#include <string>

#include "coding/agent/steering.h"
#include "coding/outline.h"

namespace pipit::coding {

struct CodeRequest {
  std::string prompt;
  std::string_view path;
  /// What the reply will resemble, and what it must start with.
  std::string draft;
  std::string_view start;
  /// Zero is greedy.
  int seed = 0;
};

/// The code that the model writes: with a `start`, one definition. Of a reply that was cut off, only the whole blocks.
Task<std::string> ask_for_code(Steering& steering, CodeRequest request);

/// How the model would end the last line of `start`. It needs a model that takes a prefill.
Task<std::string> ask_for_line(Steering& steering, CodeRequest request);

/// The reply's definition of `name`, if it stands alone and is indented as `like` is. Null otherwise.
const std::string* definition_in(const Blocks& reply, std::string_view name, std::string_view like);

/// A failing test's source and error, as a paragraph of a prompt about `path`. Empty when there is no failure.
std::string describe_failure(const Focus& focus, std::string_view path, std::string_view failure);

}  // namespace pipit::coding
