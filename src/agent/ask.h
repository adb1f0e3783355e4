#pragma once

#include <functional>

#include "agent/decision.h"
#include "agent/model.h"
#include "prompt/transcript.h"

namespace pipit {

struct Question {
  Offer offer;
  /// The form under "auto" for a model with no constraints and no native tools, and after a server refuses those.
  Form plain_form = Form::bracket;
  /// A further check of a valid call. What it returns, unless empty, is a fault that heals like any other.
  std::function<Task<std::string>(const ToolCall&)> check;
};

/// Gets one decision from the model: picks the form and the constraint, trims the transcript to the context, repairs
/// and asks again up to `max_retries`, and asks another way when a server refuses a schema, tools or a prefill.
/// The question must outlive the task.
Task<Decision> ask(Model& model, Transcript& transcript, const Question& question);

/// Gets an answer in words, streamed, with no tool on offer. `guidance` stands where the tools would be listed.
Task<Decision> ask_for_answer(Model& model, Transcript& transcript, std::string guidance);

/// One streamed model call for text that is nice to have. A failure, or a call of one of `tools`, gives nothing.
Task<std::string> ask_once_for_words(Model& model, Request request, Tools tools);

}  // namespace pipit
