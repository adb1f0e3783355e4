#pragma once

#include "agent/deciding/draft.h"

namespace pipit::deciding {

// What the runtime itself tells the user. Each sentence is made from facts, so no model can make it untrue.

/// Asks about the draft's doubt, or for a yes when it has none.
std::string word_question(const Draft& draft);
/// Says that nothing was done about a request that no tool fits.
std::string word_refusal(const Utterance& said);
/// Says that the user's wish to have nothing done was heard.
std::string word_restraint();
/// Names a request, or a call, that was left undone beside others that ran.
std::string word_undone(std::string_view request);
std::string word_call(const ToolCall& call);

}  // namespace pipit::deciding
