#pragma once

#include <string_view>
#include <vector>

namespace pipit::coding {

/// A text cut wherever an order could end: at punctuation, and before a word such as "and". The pieces, in order, are
/// the whole text, and there is at least one. Nothing is cut inside quotes, backticks or brackets.
std::vector<std::string_view> clauses_of(std::string_view text);

/// A clause without the words, numbers and marks that only link it to its neighbours.
std::string_view unlinked(std::string_view clause);

/// Whether it begins with any of those.
bool is_linked(std::string_view clause);

bool ends_sentence(std::string_view clause);
bool ends_as_question(std::string_view clause);

}  // namespace pipit::coding
