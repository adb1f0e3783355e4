#include "coding/mood.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kSubordinators =
    "in|into|on|at|to|for|from|through|with|without|including|like|as|before|after|when|while|if|unless|because|"
    "since|which|that|so|or|not|no";

bool has_modal(std::string_view clause) {
  return std::ranges::any_of(names_in(clause),
                             [](std::string_view word) { return is_listed("should|must|need|needs|ought", word); });
}

/// "parse_row: skip blank lines" is a heading and an order, and "cart_test.py" is a file.
bool begins_with_code(std::string_view clause) {
  clause = unlinked(clause);
  const std::string_view first = clause.substr(0, clause.find_first_of(" ("));
  const bool is_code = first.starts_with('`') || is_code_like(first) || clause.substr(first.size()).starts_with('(');
  return is_code && first.find_first_of(":./") == std::string_view::npos;
}

}  // namespace

bool has_subject(std::string_view clause) { return begins_with_code(clause) || has_modal(clause); }

bool describes_code(std::string_view clause) { return begins_with_code(clause) && !has_modal(clause); }

bool is_subordinate(std::string_view clause) {
  const std::vector<std::string_view> words = names_in(unlinked(clause));
  return !words.empty() && is_listed(kSubordinators, to_lower(words[0]));
}

bool orders_addition(std::string_view clause) { return starts_with_any(to_lower(unlinked(clause)), "add |create "); }

bool orders_move(std::string_view clause) { return to_lower(as_imperative(clause)).starts_with("move "); }

bool orders_removal(std::string_view clause) {
  return starts_with_any(to_lower(as_imperative(clause)), "remove |delete ");
}

bool orders_run(std::string_view clause) { return starts_with_any(to_lower(unlinked(clause)), "run |execute "); }

std::string_view as_imperative(std::string_view clause) {
  constexpr std::string_view kYou = " you ";
  clause = unlinked(clause);
  const std::string start = to_lower(head(clause, 16));
  if (!starts_with_any(start, "can you |could you |would you ")) return clause;
  return unlinked(clause.substr(start.find(kYou) + kYou.size()));
}

std::string_view object_to_remove(std::string_view clause) {
  clause = as_imperative(clause);
  for (const std::string_view verb : {"remove ", "delete ", "drop ", "get rid of "}) {
    if (to_lower(clause).starts_with(verb)) return clause.substr(verb.size());
  }
  return {};
}

bool only_explains(std::string_view clause) {
  const std::string text = to_lower(unlinked(clause));
  const std::vector<std::string_view> words = names_in(text);
  const bool asks = (has_modal(text) || contains_any(text, "want|like|you")) &&
                    !contains_any(text, "n't|n’t|not |no |nobody|nothing");
  return !words.empty() && is_listed("because|since|it|they|we|i|nobody|nothing|no", words[0]) && !asks;
}

std::string_view object_of(std::string_view clause) {
  clause = unlinked(clause);
  const size_t start = std::min(clause.find(' '), clause.size());
  const std::string_view object = clause.substr(start, clause.find('(', start) - start);
  for (const std::string_view word : split(object, ' ')) {
    if (is_listed(kSubordinators, to_lower(word))) return object.substr(0, word.data() - object.data());
  }
  return object;
}

bool has_test_as_object(std::string_view clause) {
  constexpr size_t kMostWordsBefore = 3;
  const std::string text = to_lower(unlinked(clause));
  const std::vector<std::string_view> words = names_in(text);
  for (size_t i = 1; i < std::min(words.size(), kMostWordsBefore + 1); ++i) {
    if (is_listed("test|tests", words[i]))
      return i + 1 == words.size() || is_listed("case|cases", words[i + 1]) || is_subordinate(words[i + 1]);
  }
  return false;
}

}  // namespace pipit::coding
