#pragma once

#include "language/words.h"

namespace pipit::deciding {

/// What stands between each pair of quotation marks.
std::vector<Span> find_quotations(const Words& words);

}  // namespace pipit::deciding
