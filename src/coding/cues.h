#pragma once

#include <string_view>

namespace pipit::coding {

// What a task's wording shows. The lists are fullest for English, Russian and Chinese, and hold the commonest words of
// a few more languages. They choose what is tried, and never count a part of a task as done: that takes evidence.

/// "Fix the failing test", "make the tests pass".
bool is_about_failing_tests(std::string_view task);
/// "Add a test", "update the tests", "the test is wrong". Not "do not change the tests".
bool asks_to_edit_tests(std::string_view task);
bool mentions_tests(std::string_view task);
/// Has a word of failing or of fixing.
bool speaks_of_mending(std::string_view task);

bool mentions_method(std::string_view task);
bool mentions_class(std::string_view task);
bool mentions_function(std::string_view task);
/// Asks for something new, and not also for it to be used or for anything to go.
bool asks_only_to_add(std::string_view task);
/// Asks for code that prints or runs by itself.
bool asks_for_script(std::string_view task);
bool asks_to_rename(std::string_view task);
bool asks_to_remove(std::string_view task);
/// Has a verb of changing code, other than renaming.
bool asks_to_change(std::string_view task);
/// Begins as a question does, or ends as one and asks for no change.
bool is_question(std::string_view task);

// Each of these reads one clause, from its start.

bool orders_rename(std::string_view clause);
bool orders_commit(std::string_view clause);
/// "Find the bug", "run the tests".
bool orders_search(std::string_view clause);
/// "Do not rename it".
bool is_prohibition(std::string_view clause);
/// Has "it" or "them", and so goes on about something earlier.
bool refers_back(std::string_view clause);
/// "Drop step 2", "make the plan shorter".
bool mentions_plan(std::string_view clause);

}  // namespace pipit::coding
