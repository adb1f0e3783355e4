#pragma once

#include <functional>
#include <string>

#include "schema/grammar.h"
#include "schema/tool.h"

namespace pipit {

/// How a model is asked to write its calls. Replies are read in any form, whichever was asked for.
enum class Form {
  bracket,
  json,
  text,
  /// The server takes the tools and returns the calls apart from the text.
  native,
  // Forms that families of models were trained on.
  smollm,
  hermes,
  llama3,
  mistral,
  ministral,
};

/// The text around a tool's name and its JSON arguments.
struct Frame {
  /// The least text that commits the model to a call.
  std::string_view opening;
  std::string_view before_name;
  std::string_view before_args;
  std::string_view end;
};

/// The forms `json`, `text` and `native` have no frame of their own, and give the bracket form's.
const Frame& frame_of(Form form);

/// The form that a chat template shows its model was trained on, or `json` when it is none that we can constrain.
Form trained_form(std::string_view chat_template);

/// Whether the model's template, or its server, lists the tools so that the prompt need not.
bool lists_tools_itself(Form form);

/// JSON with the spaces that models write, and that `Grammar` expects.
std::string spaced(const Json& value);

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
