#include "replying/retelling.h"

#include <algorithm>
#include <set>

#include "agent/ask.h"
#include "base/text.h"

namespace pipit::replying {
namespace {

using Role = Message::Role;

constexpr int kMostTokens = 80;
/// Two sentences cannot hold more than this.
constexpr size_t kMostFactBytes = 400;

/// A number, with its sign.
std::string signed_text(const Word& word, std::string_view text) {
  const bool is_negative = word.shape == Shape::digits && word.begin > 0 && text[word.begin - 1] == '-';
  return concat({is_negative ? "-" : "", word.text});
}

Words words_of(std::string_view text) {
  Words words = split_words(text);
  std::erase_if(words, [](const Word& word) { return word.shape == Shape::mark; });
  for (Word& word : words) word.text = signed_text(word, text);
  return words;
}

bool repeats_itself(const Words& words) {
  constexpr size_t kRun = 5;
  std::set<std::string> runs;
  for (size_t first = 0; first + kRun <= words.size(); ++first) {
    std::string run;
    for (const Word& word : std::span(words).subspan(first, kRun)) run += concat({word.text, " "});
    if (!runs.insert(std::move(run)).second) return true;
  }
  return false;
}

}  // namespace

bool keeps_to_facts(const Language& language, std::string_view text, std::string_view facts) {
  const Words told = words_of(text);
  const Words known = words_of(facts);
  const auto is_among = [](const Words& words, const Word& word) {
    return std::ranges::contains(words, word.text, &Word::text);
  };
  const auto is_allowed = [&](const Word& word) {
    return is_among(known, word) || language.lists("linking", word.text);
  };
  // What follows a line's last colon is a value. To leave out a "not" or a "no" there would turn its meaning round.
  for (const std::string_view line : split(facts, '\n')) {
    const size_t colon = line.rfind(": ");
    if (line.ends_with(':') || line.ends_with("：")) continue;
    for (const Word& word : words_of(colon == std::string_view::npos ? line : line.substr(colon))) {
      if (!is_among(told, word) && !language.lists("linking", word.text)) return false;
    }
  }
  return !told.empty() && std::ranges::all_of(told, is_allowed) && !repeats_itself(told);
}

Task<> retell_checked(Model& model, const Voice& voice, std::string request, std::span<Report> reports) {
  for (Report& report : reports) {
    if (!report.is_data || report.text.size() > kMostFactBytes) continue;
    Request asked{.max_tokens = kMostTokens};
    asked.messages = {{Role::system, "Say the result in one short sentence. Use only its own words and numbers."},
                      {Role::user, concat({"Request: ", request, "\nResult: ", report.text})}};
    const Generation generation = co_await model.attempt(std::move(asked));
    if (!generation.cut_off && keeps_to_facts(voice.language(), generation.text, report.text)) {
      report.text = trim(generation.text);
    }
  }
  co_return {};
}

Task<std::string> retell_freely(Model& model, const Transcript& transcript, Tools tools) {
  const Turn& turn = transcript.current;
  const size_t room = model.prompt_budget() > 0 ? model.prompt_budget() : std::string::npos;
  std::string facts = concat({"Request: ", turn.prompt});
  for (const Exchange& done : turn.exchanges) {
    facts += concat({"\nResult: ", cut_middle(done.observation, room / turn.exchanges.size())});
  }
  Request request;
  request.messages = {
      {Role::system, concat({transcript.instructions, transcript.instructions.empty() ? "" : "\n\n",
                             "The user's request has been carried out. Tell the user the result in one or two short, "
                             "friendly sentences, in the language of the request. Use only the facts given. Do not "
                             "mention tools, functions or JSON."})},
      {Role::user, std::move(facts)}};
  co_return co_await ask_once_for_words(model, std::move(request), tools);
}

}  // namespace pipit::replying
