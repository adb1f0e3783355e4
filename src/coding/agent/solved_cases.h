#pragma once

#include <optional>
#include <vector>

#include "coding/task_parts.h"

namespace pipit::coding {

/// A clause whose meaning is known. In its text "X" stands for any name, and "the file" for any path.
struct SolvedCase {
  Act act;
  Topic topic;
  std::string_view text;
};

/// They are model-labelled, and in English: an embedder that knows another language places it among them.
std::vector<SolvedCase> solved_cases();

/// The act of the cases that share most of a clause's first words, if there are any and they agree.
std::optional<Act> act_by_opening(std::string_view clause);

}  // namespace pipit::coding
