#pragma once

#include "actions/setting.h"
#include "agent/ask.h"
#include "deciding/sources.h"

namespace pipit::deciding {

/// Readies a question for a model that has the last word. It is offered no more tools than it can weigh, and is told
/// the time, the records and what memory would do. A call must then name a record that exists.
Task<> brief(Sources& sources, const Traits& traits, Setting& setting, Question& question);

}  // namespace pipit::deciding
