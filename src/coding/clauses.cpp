#include "coding/clauses.h"

#include <algorithm>

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kMarks = ". |! |? |; |, |\n|。|！|？|；|，";
constexpr std::string_view kConjunctions = " and | then | but | и | затем | но |并且|并|然后";
constexpr std::string_view kLinks =
    "and |then |but |also |finally |next |please |и |затем |но |также |потом |并且|并|然后|且|再|请|- |* ";

size_t length_of_first(std::string_view text, std::string_view list) {
  if (!starts_with_any(text, list)) return 0;
  const std::vector<std::string_view> items = split(list, '|');
  return std::ranges::find_if(items, [&](std::string_view item) { return text.starts_with(item); })->size();
}

std::string_view without_links(std::string_view clause) {
  for (size_t link = 1; link > 0; clause.remove_prefix(link)) {
    clause.remove_prefix(std::min(clause.size(), clause.find_first_not_of(" \t\r\n")));
    link = length_of_first(fold_case(head(clause, 16)), kLinks);
    const size_t digits = std::min(clause.find_first_not_of("0123456789"), clause.size());
    if (digits > 0 && starts_with_any(clause.substr(digits), ". |) ")) link = digits + 2;
  }
  return clause;
}

}  // namespace

std::vector<std::string_view> clauses_of(std::string_view text) {
  // No clause is only links past this length, which keeps the search for them linear.
  constexpr size_t kLongestLinks = 64;
  std::vector<std::string_view> clauses;
  size_t start = 0;
  bool is_quoted = false;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    is_quoted = is_quoted != (c == '"' || c == '`');
    depth = std::max(0, depth + (c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0));
    if (is_quoted || depth > 0 || at < start || is_name_character(c)) continue;
    const size_t end = at + length_of_first(text.substr(at), kMarks);
    if (end == at && !starts_with_any(text.substr(at), kConjunctions)) continue;
    const std::string_view clause = text.substr(start, end - start);
    // A list's number, or a link by itself, belongs to what follows.
    if (clause.size() < kLongestLinks && without_links(concat({clause, " "})).empty()) continue;
    clauses.push_back(clause);
    start = end;
  }
  if (clauses.empty() || !trim(text.substr(start)).empty()) {
    clauses.push_back(text.substr(start));
  } else {
    clauses.back() = text.substr(start - clauses.back().size());
  }
  return clauses;
}

std::string_view unlinked(std::string_view clause) {
  clause = trim(without_links(clause));
  return clause.substr(0, clause.find_last_not_of(",;") + 1);
}

bool is_linked(std::string_view clause) { return unlinked(clause).data() != trim(clause).data(); }

bool ends_sentence(std::string_view clause) {
  return clause.ends_with('\n') || contains_any(tail(trim(clause), 1), ".|!|?") ||
         contains_any(tail(trim(clause), 3), "。|！|？");
}

bool ends_as_question(std::string_view clause) { return contains_any(tail(trim(clause), 3), "?|？"); }

}  // namespace pipit::coding
