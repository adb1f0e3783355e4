#include "coding/syntax/renaming.h"

#include <algorithm>
#include <optional>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/focus.h"
#include "coding/mentions.h"
#include "coding/mood.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kFillers =
    "rename|to|into|as|the|a|an|in|on|from|of|function|method|field|attribute|property|class|variable|constant|"
    "helper|type|all|every|everywhere|"
    "across|throughout|files|file|project|code|codebase|please|called|named|en|zu|um|para|por|la|le|el|"
    "die|renombra|renomme|renomeie|benenne";
/// The words of a clause that only asks for what a rename does anyway.
constexpr std::string_view kFollowing =
    "update|fix|adjust|all|the|its|their|callers|calls|references|uses|usages|imports|tests|accordingly|"
    "in|including|everywhere|everything|code|that|where|it|them|is|s|used|too";
constexpr std::string_view kJoiners = "to|into|as";
/// No order is longer, which keeps the reading of a long task linear.
constexpr size_t kMaxOrderBytes = 2000;

std::optional<Renaming> read_one(std::string clause, const std::vector<std::string>& paths) {
  Renaming renaming;
  for (const NamedPath& named : paths_named(clause, paths)) {
    if (!renaming.path.empty()) return {};
    renaming.path = named.path;
    clause = replace_all(replace_all(clause, named.path, " "), file_name(named.path), " ");
  }
  // A word of the sentence is a name where one must stand: on either side of "to".
  const std::vector<std::string_view> words = names_in(clause);
  std::vector<std::string_view> names;
  for (size_t i = 1; i <= words.size(); ++i) {
    const std::string_view word = words[i - 1];
    const bool follows_to = i > 1 && is_listed(kJoiners, words[i - 2]);
    const bool precedes_to =
        i < words.size() && is_listed(kJoiners, words[i]) && names.empty() && to_lower(word) != "in";
    if (is_listed(kFillers, to_lower(word)) && !follows_to && !precedes_to) continue;
    const bool is_qualifier =
        i < words.size() && word.data()[word.size()] == '.' && words[i].data() == word.data() + word.size() + 1;
    const bool is_class = i > 1 && names.size() == 1 && is_listed("of|in|on", words[i - 2]);
    if (!is_qualifier && !is_class) {
      names.push_back(word);
    } else if (names.empty() || is_class) {
      renaming.owner = word;
    }
  }
  if (names.size() != 2 || names[0] == names[1] || is_listed("it|this|that", names[0])) return {};
  // Two names side by side, as in "polish it", are an order of another kind.
  const size_t first_end = names[0].data() - clause.data() + names[0].size();
  if (trim(std::string_view(clause).substr(first_end, names[1].data() - clause.data() - first_end)).empty()) return {};
  renaming.from = names[0];
  renaming.to = names[1];
  return renaming;
}

bool only_follows(std::string_view clause) {
  const std::vector<std::string_view> words = names_in(clause);
  return !words.empty() && is_ascii(clause) &&
         std::ranges::all_of(words, [](std::string_view word) { return is_listed(kFollowing, to_lower(word)); });
}

/// "LIMIT to MAX_SIZE" goes on from a rename with no verb of its own. With no "to" between its two names, as in "add a
/// docstring to a.py", the first is a verb.
bool goes_on(std::string_view clause, const Renaming& renaming) {
  const std::vector<std::string_view> words = names_in(clause);
  const auto is_joiner = [](std::string_view word) { return is_listed(kJoiners, word); };
  const auto joiner = std::find_if(std::ranges::find(words, renaming.from), words.end(), is_joiner);
  return std::find(joiner, words.end(), renaming.to) != words.end();
}

}  // namespace

bool orders_rename(std::string_view order) {
  const std::string text = fold_case(head(as_imperative(order), kMaxOrderBytes));
  // Chinese and Japanese put the verb after its object.
  return starts_with_any(text, "rename |переимен|renombr|renomm|renome|benenne") ||
         contains_any(text, "重命名为|重命名成|改名为|更名为|にリネーム");
}

Result<std::vector<Renaming>> read_renamings(std::string_view order, const std::vector<std::string>& paths) {
  const Failure unclear{
      R"(What is to be renamed? Say it as "Rename old_name to new_name", with "in file.py" or "Class.old_name" if there are several.)"};
  if (order.size() > kMaxOrderBytes) return unclear;
  std::vector<Renaming> renamings;
  for (const std::string_view clause : clauses_of(order)) {
    if (!renamings.empty() && only_follows(unlinked(clause))) continue;
    std::optional<Renaming> renaming = read_one(std::string(as_imperative(clause)), paths);
    if (!renaming || (!renamings.empty() && !goes_on(without_paths(std::string(clause)), *renaming))) return unclear;
    renamings.push_back(std::move(*renaming));
  }
  return renamings;
}

}  // namespace pipit::coding
