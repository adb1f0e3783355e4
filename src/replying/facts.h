#pragma once

#include "actions/setting.h"
#include "deciding/sources.h"

namespace pipit::replying {

/// Answers a question with the statement in the run's context or instructions that is about it. A small model would
/// say yes to anything, so nothing is reworded. What tells the assistant how to behave is never quoted. Empty when no
/// statement is about it, or when `rival`, a tool that might answer it or null, is closer.
Task<std::string> quote_fact(deciding::Sources& sources, const Setting& setting, const deciding::Utterance& said,
                             const Tool* rival);

}  // namespace pipit::replying
