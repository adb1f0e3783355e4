#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prompt/example.h"
#include "prompt/form.h"
#include "prompt/message.h"
#include "prompt/original.h"

namespace pipit {

namespace results {
struct SessionTurn;
}  // namespace results

/// Something the model did, and what it was told about it.
struct Exchange {
  /// Without a call, `thought` is an answer that was sent back.
  std::optional<ToolCall> call;
  std::string thought;
  std::string observation;
  Original original;
  /// The context filled up, and the model no longer sees all of the observation.
  bool trimmed = false;
  /// It no longer sees the exchange at all.
  bool dropped = false;
  /// The call's arguments as JSON, once they have been rendered.
  mutable std::string written_args;
};

/// A request and what came of it.
struct Turn {
  std::string prompt;
  std::vector<Exchange> exchanges;
  std::string answer;
  /// The request that it left waiting, as `deciding::OpenCall` writes it.
  Json open;
  /// Of the answer.
  Original original;
};

/// Everything a model is shown. The parts that change least come first, so that a cached prefix lasts.
struct Transcript {
  std::string instructions;
  std::vector<Example> pinned;
  std::string context;
  std::vector<Example> recalled;
  std::vector<Turn> history;
  Turn current;
};

struct Layout {
  Form form = Form::bracket;
  /// Small models copy examples best when they look like earlier turns. Others would take them for history.
  bool examples_as_turns = false;
  /// What an example with no call shows as its reply. Empty means plain words.
  std::optional<ToolCall> no_call;
};

/// Adds a past call and its result, in any form but `native`.
void add_call(Messages& messages, Form form, const Exchange& exchange);

/// `tools` is the text that lists the tools, which may be empty.
Messages render(const Transcript& transcript, std::string_view tools, const Layout& layout);

/// Frees about this many tokens: recalled examples, then old turns, then old observations, then the latest.
/// Instructions, pinned examples and the request always stay. Returns false when nothing more can go.
bool shrink(Transcript& transcript, size_t tokens);

/// Cuts text to about this size, with a note in the middle. It keeps more of the end than of the start.
std::string cut_middle(std::string_view text, size_t bytes);

/// A session's turns, to and from `SessionTurn` in bindings/agent/session.ts.
std::vector<Turn> read_turns(const Json& turns);
results::SessionTurn encode_turn(const Turn& turn);

}  // namespace pipit
