#pragma once

#include "deciding/sources.h"
#include "replying/voice.h"

namespace pipit::replying {

/// Answers a greeting, thanks or a farewell, and "What can you do?" from the tools. Other small talk is told what
/// can be done too. Empty when the message is none of these.
Task<std::string> answer_small_talk(deciding::Sources& sources, const Voice& voice, const deciding::Utterance& said,
                                    Tools tools);

}  // namespace pipit::replying
