#pragma once

#include <string>
#include <vector>

#include "coding/agent/steering.h"

namespace pipit::coding {

/// Whether `propose_fixes` can take this part: it is a definition, and not too long.
bool can_fix_alone(const Steering& steering, const Part& part);

/// New texts for `file`, the likeliest first, each with a change to one definition that may be behind a wrong result.
/// A small model tends to copy a bug that it is shown, so each `round` goes about it in another way: the model corrects
/// the definition, or writes each of its lines without seeing it; an operator is swapped; the model writes it afresh.
Task<std::vector<std::string>> propose_fixes(Steering& steering, const Focus& focus, const SourceFile& file,
                                             const Part& part, std::string failure, int round);

}  // namespace pipit::coding
