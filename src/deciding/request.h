#pragma once

#include <optional>

#include "deciding/evidence.h"
#include "deciding/utterance.h"
#include "schema/tool.h"

namespace pipit::deciding {

/// The latest call of the conversation, which a follow-up or a correction builds on.
struct Precedent {
  std::string prompt;
  ToolCall call;
  std::string result;
};

/// One thing that the user may be asking for.
struct Request {
  /// That it only makes sense after the previous call, as "and the hall too" and "delete it" do.
  float leans_back() const;
  /// What the reader says of it, whatever the tool.
  Evidence evidence() const;

  Utterance said;
  std::optional<Precedent> previous;
  /// Facts from the app.
  std::string context;
  /// Set when it goes on with the open call: the tool that the call was for.
  std::optional<std::string> open_tool;
  /// The values that our last question offered, in order.
  Json listed;
  /// It is one of several requests in a message.
  bool is_one_of_several = false;
  /// The tool of an open call that the message could go on with, when it is taken by itself instead.
  std::optional<std::string> passed_over;
};

}  // namespace pipit::deciding
