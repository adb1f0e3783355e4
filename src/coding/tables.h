#pragma once

#include "coding/focus.h"
#include "coding/task_parts.h"

namespace pipit::coding {

// A table is a list or a map that a file keeps at its top. What a function should newly know often belongs there.

/// The tables of its own file that a function reads.
std::vector<const Part*> tables_of(const Part& function, const SourceFile& file);

/// A table's keys or items, without their quotes.
Names keys_of(const Part& table);

/// Whether a clause may want one more entry: it adds something, or quotes a word.
bool may_want_entry(const Clause& clause);

/// The keys that `now` has beyond those of `old`, if a clause spells out each and none is lost. Otherwise none.
Names keys_added(const Part& old, const Part& now, std::string_view clause);

}  // namespace pipit::coding
