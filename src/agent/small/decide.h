#pragma once

#include "agent/ask.h"
#include "agent/setting.h"

namespace pipit::small {

/// Decides a step with a local model that was not trained to call tools. Asked outright, such a model either never
/// calls or always does. So whether to call, and what, is weighed from evidence, and the model fills in the values.
Task<Decision> decide(Model& model, Setting& setting, Question question);

/// Has the model answer in words. It is shown no call, since it would imitate one.
Task<Decision> answer(Model& model, const Transcript& transcript, std::string guidance);

}  // namespace pipit::small
