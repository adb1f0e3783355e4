#pragma once

#include <optional>

#include "memory/advice/ranking.h"

namespace pipit::memory {

/// What memory makes of a request, as `Advice` in bindings/memory/types.ts. Null when it stands back.
Json advise(const Query& query, const std::optional<ToolCall>& previous, const Store& store, Catalogue& catalogue);

}  // namespace pipit::memory
