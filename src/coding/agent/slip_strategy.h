#pragma once

#include "coding/agent/lead.h"

namespace pipit::coding {

// Change one operator, name or constant. A local model says which are out of place, for the price of reading the code.

double promise_of_slip(const Lead& lead);
Task<Candidates> correct_slip(Lead lead);

}  // namespace pipit::coding
