#pragma once

#include <functional>
#include <string>

#include "prompt/notation.h"
#include "schema/tool.h"

namespace pipit {

/// The text around a tool's name and its arguments, and how its result comes back.
struct Frame {
  /// The least text that commits the model to a call.
  std::string opening;
  std::string before_name;
  std::string before_args;
  std::string end;
  Notation notation;
  /// Around a result in a user's turn.
  std::string before_result = "Observation: ";
  std::string after_result;
  /// A result is a message of the role "tool" instead.
  bool has_tool_role = false;
  /// A past call goes to the chat template as data, which some need in order to show its result.
  bool template_writes_calls = false;
};

/// How a model is asked to write its calls. Replies are read in any form, whichever was asked for.
struct Form {
  enum class Kind {
    bracket,
    json,
    text,
    /// The server takes the tools and returns the calls apart from the text.
    native,
    smollm,
    /// The model's chat template lists the tools, and showed the frame.
    learned,
  };
  using enum Kind;

  Form(Kind kind) : kind(kind) {}
  /// The frame must outlive the form.
  explicit Form(const Frame& frame) : kind(learned), frame(&frame) {}
  bool operator==(const Form&) const = default;

  Kind kind;
  const Frame* frame = nullptr;
};

/// The forms `json`, `text` and `native` have no frame of their own, and give the bracket form's.
const Frame& frame_of(Form form);

/// Whether the model's template, or its server, lists the tools so that the prompt need not.
bool lists_tools_itself(Form form);

std::string write_call(Form form, const ToolCall& call, std::string_view thought = {});
std::string write_observation(Form form, std::string_view text);

/// What a model may do in one step.
struct Offer {
  std::vector<Tool> tools;
  /// Ask for a thought before each call, in the forms that have one.
  bool thoughts = false;
  /// Whether the model may answer in words in place of a call. The coding agent has a tool for that.
  bool chat = true;
  /// Narrows a tool's values under a grammar.
  std::function<void(const Tool&, Grammar&, Grammar::Members&)> narrow;
};

/// Lists the tools, and says how to call them.
std::string describe_offer(Form form, const Offer& offer);
/// One sentence that shows the right form, for a correction.
std::string form_reminder(Form form, const Offer& offer);

/// The grammar of one whole call to an offered tool, or of what follows `Frame::opening` when that is prefilled.
std::string call_grammar(Form form, const Offer& offer, bool opened = false);
/// The JSON Schema of one call in the `json` form.
Json call_schema(const Offer& offer);

}  // namespace pipit
