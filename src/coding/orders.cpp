#include "coding/orders.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/cues.h"
#include "coding/mentions.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

/// Lower case, without punctuation, and with a space at each end.
std::string bare_words(std::string_view clause) {
  std::string words = fold_case(clause);
  std::ranges::replace_if(
      words, [](char c) { return std::string_view(",.!?\n").find(c) != std::string_view::npos; }, ' ');
  return concat({" ", trim(words), " "});
}

bool is_courtesy(std::string_view clause) {
  return is_listed("hi|hello|thanks|thank you|please|привет|спасибо|пожалуйста|你好|谢谢", trim(bare_words(clause))) ||
         trim(bare_words(clause)).empty();
}

/// Whether words can satisfy a clause. "Can you deploy it?" and "Run the deploy script" only look like questions.
bool asks_for_answer(std::string_view clause) {
  const std::string words = bare_words(clause);
  for (const std::string_view polite : {" can you ", " could you ", " would you ", " will you ", " please "}) {
    if (words.starts_with(polite)) return asks_for_answer(words.substr(polite.size()));
  }
  return starts_with_any(words, " run | запусти| 运行") ? mentions_tests(clause) : is_question(clause);
}

/// Whether a clause states something, or is what the `next` one points back to. Verbs have no end, so a statement is
/// known by the few words that no order starts with.
bool is_remark(std::string_view clause, std::string_view next) {
  constexpr std::string_view kOpeners =
      " the | a | an | it | it's | its | this | that | these | they | there | my | our | in | on | at | for | with |"
      " without | as | if | when | since | because | so | except | это | он | она | в | если | когда ";
  const std::vector<std::string_view> words = split(clause, ' ');
  if (starts_with_any(bare_words(clause), kOpeners) || (!words.empty() && contains_any(words[0], "(|_|`"))) return true;
  if (words.size() > 1 && is_listed("is|are|was|were|has|does|doesn't|isn't", words[1])) return true;
  const bool follows_on = unlinked(next).data() != trim(next).data();
  return !follows_on && refers_back(next) && (speaks_of_mending(next) || is_question(next));
}

}  // namespace

std::vector<std::string> orders_in(const std::vector<TaskPart>& parts, size_t index) {
  const std::vector<std::string_view> clauses = clauses_of(parts[index].text);
  const std::string_view next_part = index + 1 < parts.size() ? parts[index + 1].text : std::string_view();
  std::vector<std::string> orders;
  std::vector<std::string> remarks;
  bool has_purpose = parts.size() > 1 || parts[index].kind != TaskPart::Kind::talk;
  bool is_continued = false;
  for (size_t i = 0; i < clauses.size(); ++i) {
    const std::string_view clause = unlinked(clauses[i]);
    if (is_continued || asks_for_answer(clause) || is_prohibition(clause)) {
      has_purpose = true;
      // "How do I build and deploy it" is one question, to the end of its sentence.
      is_continued = !clauses[i].ends_with('\n') && !contains_any(tail(clause, 1), ".|!|?") &&
                     !contains_any(tail(clause, 3), "。|！|？");
    } else if (!is_courtesy(clause)) {
      (is_remark(clause, i + 1 < clauses.size() ? clauses[i + 1] : next_part) ? remarks : orders).emplace_back(clause);
    }
  }
  return has_purpose || !orders.empty() ? orders : remarks;
}

bool is_beyond_repair(std::string_view order) {
  return !speaks_of_mending(order) && !mentions_tests(order) && mentions_in(order).empty();
}

}  // namespace pipit::coding
