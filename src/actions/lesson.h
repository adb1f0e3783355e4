#pragma once

#include "deciding/profile.h"
#include "prompt/transcript.h"

namespace pipit {

/// What may be learned from a call: only arguments that the prompt gave, so that nothing of a user's context is stored.
/// Nothing, when the call took a required one from elsewhere in a conversation.
std::optional<ToolCall> lesson_in(const Transcript& transcript, const deciding::Profile& profile, ToolCall call,
                                  const Json& origins);

}  // namespace pipit
