#pragma once

#include "coding/agent/lead.h"

namespace pipit::coding {

// Write the statement that gives an undefined variable or member its value.

double promise_of_binding(const Lead& lead);
Task<Candidates> bind_variable(Lead lead);

// Have the model write each next line without seeing it. One that nearly agrees with the file may correct it, and one
// that the file lacks may be missing.

double promise_of_line(const Lead& lead);
Task<Candidates> write_lines(Lead lead);

// Copy a statement that stands among like lines elsewhere in the file.

double promise_of_twin(const Lead& lead);
Task<Candidates> copy_twins(Lead lead);

}  // namespace pipit::coding
