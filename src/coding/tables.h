#pragma once

#include "coding/focus.h"
#include "coding/task_parts.h"

namespace pipit::coding {

// A table is a list or a map that a file keeps at its top. What a function should newly know often belongs there.

/// The table in which a clause may want an entry: the only one of its file that the function reads, or the one of those
/// that the clause names. Null if there is none.
const Part* table_for(const Clause& clause, const Part& function, const SourceFile& file);

/// A table's keys or items, without their quotes.
Names keys_of(const Part& table);

/// The keys that `now` has beyond those of `old`, if a clause spells out each and none is lost. Otherwise none.
Names keys_added(const Part& old, const Part& now, std::string_view clause);

}  // namespace pipit::coding
