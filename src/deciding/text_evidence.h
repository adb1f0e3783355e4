#pragma once

#include "deciding/proposal.h"

namespace pipit::deciding {

/// Measures how well each text is cut from the message. The other proposals must have their probabilities.
void weigh_cuts(const Hearing& hearing, Proposals& proposals);

}  // namespace pipit::deciding
