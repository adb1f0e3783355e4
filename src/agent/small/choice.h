#pragma once

#include "agent/model.h"
#include "agent/setting.h"

namespace pipit::small {

/// The few tools that the request may be for, the likeliest first. None when it seems to be for no tool.
Task<std::vector<const Tool*>> choose_tools(Model& model, const Setting& setting, Tools tools);

}  // namespace pipit::small
