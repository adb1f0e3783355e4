#include "coding/agent/conversation.h"

#include <algorithm>
#include <span>

#include "base/text.h"

namespace pipit::coding {
namespace {

/// The most of a conversation that a model is shown.
constexpr size_t kHistoryBytes = 24'000;
constexpr size_t kSmallHistoryBytes = 1600;
constexpr size_t kListedBytes = 160;
constexpr std::string_view kSummaryPrompt = "Summarise our conversation so far.";
constexpr std::string_view kSummaryGuidance =
    " Keep what the user wants and forbids, what was decided, the files that were changed, and what is not done. Be "
    "brief.";

/// The answer, with what has happened since. The journal knows even what a run wrote that was killed.
std::string outcome_of(const SessionTurn& turn, const Journal& journal) {
  const auto run = std::ranges::find(journal.runs, turn.id, &JournalRun::id);
  if (turn.answer.empty()) {
    return concat(
        {"(This run was stopped before it ended.", run == journal.runs.end() ? ")" : " It had changed files.)"});
  }
  const bool is_undone = !turn.changed_files.empty() && run == journal.runs.end();
  return concat({turn.answer, is_undone ? "\n(The user has since rolled these changes back.)" : ""});
}

/// A summary that needs no model: the start of each request and the end of its answer, the latest for preference.
std::string listed(std::string summary, std::span<const Turn> turns, size_t max_bytes) {
  for (const Turn& turn : turns) {
    const std::string line =
        concat({abbreviate(turn.prompt, kListedBytes), " -> ", tail(turn.answer, kListedBytes / 2)});
    summary += concat({"\n- ", replace_all(line, "\n", " ")});
  }
  const std::string_view kept = tail(summary, max_bytes);
  return std::string(trim(kept.size() == summary.size() || !kept.contains("\n") ? kept : kept.substr(kept.find('\n'))));
}

std::vector<Turn> after_summary(const std::string& summary, std::span<const Turn> turns) {
  std::vector<Turn> all;
  if (!summary.empty()) all.push_back({std::string(kSummaryPrompt), {}, summary});
  all.insert(all.end(), turns.begin(), turns.end());
  return all;
}

}  // namespace

Task<std::vector<Turn>> Conversation::begin(Journal& journal, bool small_model) {
  std::vector<Turn> turns;
  if (!options_.session()) co_return turns;
  Session session = co_await load_session(model_.host);
  co_await journal.load();
  // A token takes three or four bytes, so this is under a third of the context.
  const size_t most = small_model ? kSmallHistoryBytes : kHistoryBytes;
  const size_t budget = model_.prompt_budget() == 0 ? most : std::min(most, model_.prompt_budget());
  size_t bytes = session.summary.size();
  for (const SessionTurn& turn : session.turns) {
    turns.push_back({cut_middle(turn.task, budget / 4), {}, cut_middle(outcome_of(turn, journal), budget / 4)});
    bytes += turns.back().prompt.size() + turns.back().answer.size();
  }
  // Going well under the limit spares the next turns a summary each.
  size_t old = 0;
  for (const bool is_long = bytes > budget; is_long && bytes > budget / 2 && old + 1 < turns.size(); ++old) {
    bytes -= turns[old].prompt.size() + turns[old].answer.size();
  }
  if (old > 0) {
    const std::span<const Turn> oldest(turns.data(), old);
    const std::string summary =
        small_model ? "" : co_await summarise(after_summary(session.summary, oldest), budget / 4);
    session.summary = summary.empty() ? listed(session.summary, oldest, budget / 4) : summary;
    session.turns.erase(session.turns.begin(), session.turns.begin() + static_cast<ptrdiff_t>(old));
  }
  session.turns.push_back({options_.id(), cut_middle(options_.task(), kHistoryBytes)});
  co_await save_session(model_.host, session);
  co_return after_summary(session.summary, std::span<const Turn>(turns).subspan(old));
}

/// Empty if the model fails.
Task<std::string> Conversation::summarise(std::vector<Turn> turns, size_t max_bytes) {
  Transcript transcript{.history = std::move(turns)};
  transcript.current.prompt = concat({kSummaryPrompt, kSummaryGuidance});
  const Generation reply = co_await model_.attempt({.messages = render(transcript, "", {})});
  co_return cut_middle(trim(reply.text), max_bytes);
}

Task<> Conversation::end(std::string answer, std::vector<std::string> changed_files, Json usage) {
  if (!options_.session()) co_return {};
  // It may have been cleared, or have had another turn, since this one began.
  Session session = co_await load_session(model_.host);
  const auto turn = std::ranges::find(session.turns, options_.id(), &SessionTurn::id);
  if (turn == session.turns.end()) co_return {};
  turn->answer = cut_middle(answer, kHistoryBytes);
  turn->changed_files = std::move(changed_files);
  for (const auto& item : usage.items())
    session.usage[item.key()] = number_of(session.usage, item.key()) + number_of(usage, item.key());
  co_return co_await save_session(model_.host, session);
}

}  // namespace pipit::coding
