#pragma once

#include "deciding/draft.h"
#include "replying/voice.h"

namespace pipit::replying {

// What the runtime tells the user about a request. Each sentence is made from facts, so no model can make it untrue.

/// Gives the members of a tool's enums the app's labels, by which they are then shown and recognised.
void relabel(const Voice& voice, deciding::Profile& profile);

/// Asks about the draft's doubt, or for a yes when it has none.
std::string word_question(const Voice& voice, const deciding::Draft& draft);
/// Says that nothing was done about a request that no tool fits.
std::string word_refusal(const Voice& voice, const deciding::Utterance& said);
/// Names a request, or a call, that was left undone beside others that ran.
std::string word_undone(const Voice& voice, std::string_view request);
/// Such as "move task (Book the dentist, day: Friday, January 8, 2027)".
std::string word_call(const Voice& voice, const deciding::Profile& profile, const Json& args);

}  // namespace pipit::replying
