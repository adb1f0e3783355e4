#pragma once

#include <string>
#include <vector>

#include "effects/model_output.h"
#include "prompt/original.h"
#include "schema/tool.h"

namespace pipit {

/// A reply that could not be used, and what the model was told about it.
struct BrokenReply {
  std::string text;
  std::string hint;
};

inline results::Attempt encode_attempt(const BrokenReply& attempt) {
  return {.text = attempt.text, .hint = attempt.hint};
}

enum class Source { model, memory, runtime, fallback };

/// What to do next.
struct Decision {
  /// `words` leaves a request that no tool fits to be answered, and `done` ends a run whose calls need none.
  enum class Kind { calls, answer, question, words, done, unparsable };

  Kind kind = Kind::calls;
  std::vector<ToolCall> calls;
  /// The answer, the question, or the thought behind the calls.
  std::string text;
  Source source = Source::model;
  std::vector<std::string> repairs;
  std::vector<BrokenReply> attempts;
  /// The answer has already gone out as text-delta events.
  bool shown = false;
  /// The answer stopped at the token limit.
  bool cut_off = false;
  /// A model that has the last word might do better.
  bool is_unsure = false;
  /// For each call that the pipeline chose, what its step also says: `{confidence, origins, source}`.
  std::vector<Json> grounds;
  /// `Question` in bindings/agent/result.ts.
  Json question;
  Original original;
};

}  // namespace pipit
