#include "deciding/open_call.h"

#include <ranges>

#include "base/text.h"

namespace pipit::deciding {
namespace {

/// Only the first message and the latest ones are kept.
constexpr size_t kMostMessages = 12;

std::optional<Precedent> precedent_in(const Turn& turn) {
  if (turn.exchanges.empty() || !turn.exchanges.back().call) return std::nullopt;
  return Precedent{turn.prompt, *turn.exchanges.back().call, turn.exchanges.back().observation};
}

}  // namespace

std::optional<OpenCall> OpenCall::of(const std::vector<Turn>& turns, const values::Clock& clock) {
  if (turns.empty()) return std::nullopt;
  const Json& json = turns.back().open;
  OpenCall open{.tool = text_of(json, "tool"),
                .asked = text_of(json, "asked"),
                .listed = member(json, "listed"),
                .answers = texts_of(json, "answers"),
                .offered = member(json, "offered"),
                .is_set_aside = flag_of(json, "setAside")};
  for (const Json& said : items_of(member(json, "messages"))) {
    open.messages.push_back(
        {text_of(said, "text"), {text_of(said, "now"), text_of(said, "timeZone")}, text_of(said, "asked")});
  }
  for (const Turn& turn : std::views::reverse(turns)) {
    if (!json.is_null() || !turn.exchanges.empty() || !turn.answer.contains("?")) break;
    open.messages.insert(open.messages.begin(), {turn.prompt, clock});
  }
  if (open.messages.size() > kMostMessages) {
    open.messages.erase(open.messages.begin() + 1, open.messages.end() - (kMostMessages - 1));
  }
  return open.messages.empty() ? std::nullopt : std::optional(open);
}

Json OpenCall::json() const {
  Json all = Json::array();
  for (const auto& [text, clock, answered] : messages) {
    Object said;
    all.push_back(
        said.set("text", text).set("now", clock.now).set("timeZone", clock.time_zone).set("asked", answered).take());
  }
  Object open;
  open.set("tool", tool).set("messages", std::move(all)).set("asked", asked).set("listed", listed);
  return open.set("answers", answers).set("offered", offered).set("setAside", is_set_aside);
}

std::optional<Precedent> find_precedent(const Transcript& transcript) {
  std::optional<Precedent> found = precedent_in(transcript.current);
  for (const Turn& turn : std::views::reverse(transcript.history)) {
    if (!found) found = precedent_in(turn);
  }
  return found;
}

}  // namespace pipit::deciding
