#pragma once

#include <optional>

#include "memory/advice/interpretation.h"

namespace pipit::memory {

/// Whether the request opens or closes with a word that ties it to the one before: "and the hall", "the hall too".
bool is_linked(const Sentence& sentence);

/// The arguments of a request that leaves out what the previous call gave: "and the hall too", "now unlock it".
/// Nothing when it cannot be read that way for this tool.
std::optional<Json> continue_call(const Interpretation& request, const ToolCall& previous);

/// The previous call with its one text replaced, for a request that is a link and a bare value: "and cheese".
std::optional<Json> replace_text(const Interpretation& request, const ToolCall& previous);

}  // namespace pipit::memory
