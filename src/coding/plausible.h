#pragma once

#include "coding/focus.h"

namespace pipit::coding {

// What can be told of a change to a file from its text and its task's, without running it.

struct ChangedLines {
  std::string removed;
  std::string added;
};

ChangedLines changed_lines(std::string_view before, std::string_view after);

/// The names and literals that a task wants no more, as in "instead of -1".
Names given_up_in(std::string_view task);

/// Whether changed code, comments aside, has a word or a value of the task's.
bool bears_on(std::string_view task, const ChangedLines& changed);

// A model that adds an argument often forgets the rest of the line. An omission is a place where a new text has lost a
// name or a number of the old code's, which the task does not speak of, and has no word in its stead.

size_t count_omissions(std::string_view code, std::string_view text, std::string_view task);
/// The new text, with the old code back at each.
std::string without_omissions(std::string_view code, std::string_view text, std::string_view task);

/// Whether a new text has less of some word of an order's than the old. "Remove duplicates from the result" names no
/// word of the code, and any text may do for that.
bool takes_out(std::string_view order, std::string_view before, std::string_view after);

/// A function's parameters and statements, without what is only said about them.
std::string working_code(const Node& function);

/// How many names the added lines use that nothing binds, and that cannot be the language's own. `old` may be null.
size_t count_undefined(const SourceFile* old, const SourceFile& now, std::string_view added, std::string_view task);

}  // namespace pipit::coding
