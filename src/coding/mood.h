#pragma once

#include <string_view>

namespace pipit::coding {

// What the grammar of an English clause shows. The reader was trained on the requests of apps, which have no code in
// them, and likeness to a solved case is blind to one small word.

/// Whether it begins with a name of code, or has a verb such as "should". An order otherwise begins with its verb.
bool has_subject(std::string_view clause);

/// Whether it says how some code is, as "total() rounds up" does, and not how it should be.
bool describes_code(std::string_view clause);

/// Whether it begins with a word such as "before" or "which", and so is no order of its own.
bool is_subordinate(std::string_view clause);

/// Whether its verb adds something, takes it away, moves it or runs it.
bool orders_addition(std::string_view clause);
bool orders_removal(std::string_view clause);
bool orders_move(std::string_view clause);
bool orders_run(std::string_view clause);

/// It from its verb on, without an opening such as "and" or "could you please".
std::string_view as_imperative(std::string_view clause);

/// What follows a verb such as "remove" or "get rid of" that opens it. Empty if none does.
std::string_view object_to_remove(std::string_view clause);

/// Whether it gives a reason and asks for nothing, as "we don't need it" does.
bool only_explains(std::string_view clause);

/// What follows an order's verb, up to a bracket or a word such as "that" or "to".
std::string_view object_of(std::string_view clause);

/// Whether its verb's object is a test, as in "add a unit test for it" and not in "add a test mode".
bool has_test_as_object(std::string_view clause);

}  // namespace pipit::coding
