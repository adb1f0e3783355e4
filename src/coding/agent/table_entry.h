#pragma once

#include <string>

#include "coding/agent/steering.h"

namespace pipit::coding {

/// The file's text with the entries that the task spells out added to one of its tables, which the model is shown
/// alone. Empty if the model wrote anything else.
Task<std::string> with_table_entry(Steering& steering, const SourceFile& file, const Part& table);

}  // namespace pipit::coding
