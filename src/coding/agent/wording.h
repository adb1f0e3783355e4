#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coding/words.h"

namespace pipit::coding {

/// Whether an answer is written in another script than its task, code and quotations aside.
bool is_in_other_script(std::string_view task, std::string_view answer);

/// A grammar for text that starts with a letter of the task's script, if that is Cyrillic or Han. A small model that is
/// made to begin in a language goes on in it.
std::string_view starting_in_script_of(std::string_view task);

/// What the runtime says for itself.
enum class Phrase {
  changed,
  how_to_run,
  already_failing,
  still_failing,
  untested,
  tests_pass,
  not_covered,
  renamed,
  nothing_to_fix,
  no_change_found,
  backed_out,
  tests_may_be_old,
  taken_as_talk,
  read_only,
  broken,
  not_done,
  not_seen,
  not_touched,
  left_alone,
  not_whole,
  followed_requests,
  undone,
  nothing_changed,
  needs_edit_tests,
  no_longer_run,
  unproven,
  name_remains,
  may_refer,
  still_used,
  changed_by_commands,
  no_lead,
  cannot_see,
  withheld,
  unclear_file_order,
  runs_no_commands,
  no_test_ran,
  none_fails,
};

/// In Russian or Chinese for a task in those scripts, and otherwise in English.
std::string_view phrase(Phrase phrase, std::string_view task);

/// Says that a change was undone for breaking these tests.
std::string backed_out(std::vector<std::string> broken, std::string_view task);

/// Says that something was left because these files use it.
std::string still_used(const Names& users, std::string_view task);
/// A further line about the files that have the name of something which is gone. Empty if there are none.
std::string may_still_refer(const Names& holders, std::string_view task);

/// The first ten, and how many more there are.
std::string some_of(std::vector<std::string> names);

}  // namespace pipit::coding
