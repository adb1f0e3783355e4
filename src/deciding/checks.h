#pragma once

#include "deciding/coverage.h"
#include "deciding/draft.h"

namespace pipit::deciding {

bool is_out_of_range(const Proposal& proposal);

/// The first check that the calls fail. Whatever their confidence, they do not run until it is settled.
Doubt find_doubt(const Hearing& hearing, const Proposals& proposals, const Binding& binding,
                 std::span<const ToolCall> calls, const Leftovers& leftovers);

/// The most that a call's confidence can be, when the reader takes the request for something that the tool would not
/// do. These signs are too rare in the training data for the weights to learn how much they say.
double ceiling_for(const Request& request, const Candidate& candidate);
/// The same for a change to a record that no word of the request names.
double ceiling_for(const Hearing& hearing, const Binding& binding, const Leftovers& leftovers, double tool_probability);

}  // namespace pipit::deciding
