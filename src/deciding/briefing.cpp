#include "deciding/briefing.h"

#include <algorithm>

#include "actions/pipeline.h"
#include "base/text.h"
#include "deciding/decider.h"
#include "deciding/option_match.h"
#include "deciding/proposal.h"

namespace pipit::deciding {
namespace {

/// Of more records than this, a model sees those that share words with the conversation.
constexpr size_t kMostRecordsShown = 60;

void tell(Transcript& transcript, std::string_view fact) {
  transcript.context += concat({transcript.context.empty() ? "" : "\n", fact});
}

Task<> narrow(Sources& sources, const Traits& traits, const std::string& prompt, std::vector<Tool>& tools) {
  const size_t most = traits.local ? 16 : 96;
  if (tools.size() <= most) co_return {};
  std::vector<size_t> places = co_await order_by_fit(sources, prompt, tools);
  // Embeddings rank well enough to keep fewer. Shared words alone miss a request that is put another way.
  places.resize(sources.has_memory ? most / 2 : most);
  // In their own order, so that a cached prompt is more often the same.
  std::ranges::sort(places);
  std::vector<Tool> narrowed;
  narrowed.reserve(places.size());
  for (const size_t place : places) narrowed.push_back(tools[place]);
  tools = std::move(narrowed);
  co_return {};
}

/// A model that takes a grammar is likely to be small, and such a model follows an example of the very same request
/// far better than it follows a note.
Task<> suggest(Sources& sources, const Traits& traits, Setting& setting, Question& question) {
  Transcript& transcript = setting.transcript;
  const std::string prompt = transcript.current.prompt;
  const bool is_shown = !transcript.recalled.empty() && transcript.recalled.back().prompt == prompt;
  if (!sources.has_memory || is_shown || prompt.size() > kMaxMessageBytes) co_return {};
  Setting scratch = setting;
  const std::vector<ToolCall> calls = co_await Pipeline::make(sources, nullptr, scratch, question)->suggest();
  if (calls.size() != 1) co_return {};
  const ToolCall& call = calls[0];
  if (traits.grammar) {
    transcript.recalled.push_back({prompt, call});
  } else {
    tell(transcript, concat({"Earlier examples suggest starting with ", call.tool, " and ", spaced(call.args),
                             ". Check that against the request."}));
  }
  co_return {};
}

std::string list_records(const Transcript& transcript, const OptionIndex& records) {
  std::vector<const Option*> shown;
  if (records.size() <= kMostRecordsShown) {
    shown = records.every();
  } else {
    Utterance said;
    for (const Turn& turn : transcript.history) said.text += concat({tail(turn.prompt, kMaxMessageBytes), "\n"});
    said.text += head(transcript.current.prompt, kMaxMessageBytes);
    said.words = split_words(said.text);
    for (const OptionMatch& match : match_options(said, records, kMostRecordsShown)) shown.push_back(match.option);
  }
  // As JSON, so that no label can pass for an instruction.
  Json listed = Json::array();
  for (const Option* record : shown) {
    listed.push_back(Object().set("value", record->value).set("label", record->label).take());
    if (!record->detail.empty()) listed.back()["detail"] = record->detail;
  }
  return dump(listed);
}

Task<std::string> check_both(Sources& sources, const Setting& setting, decltype(Question::check) other, ToolCall call) {
  const Profile& profile = setting.catalog->of(*find_tool(setting.tools, call.tool));
  if (const std::optional<Unlisted> it = co_await sources.find_unlisted(profile, call.args)) {
    co_return concat({"There is no ", it->parameter, " ", show(it->value), ". Use a listed value, or ask the user."});
  }
  if (!other) co_return "";
  co_return co_await other(call);
}

}  // namespace

Task<> brief(Sources& sources, const Traits& traits, Setting& setting, Question& question) {
  Transcript& transcript = setting.transcript;
  transcript.context = setting.context;
  sources.forget_records();
  co_await narrow(sources, traits, transcript.current.prompt, question.offer.tools);
  if (transcript.current.exchanges.empty() && !question.offer.tools.empty()) {
    co_await suggest(sources, traits, setting, question);
  }
  if (setting.needs_clock)
    tell(transcript, concat({"It is ", head(setting.clock.now, sizeof "2000-01-01T00:00" - 1), " in ",
                             setting.clock.time_zone, "."}));
  std::vector<std::pair<std::string, std::string>> lists;
  for (const Tool& tool : question.offer.tools) {
    if (tool.records.empty()) continue;
    Profile profile = setting.catalog->of(tool);
    co_await sources.fetch_records(profile);
    for (const Parameter& parameter : profile.parameters) {
      if (parameter.type != Parameter::Type::record) continue;
      const std::string list = list_records(transcript, *parameter.options);
      auto known = std::ranges::find(lists, list, &decltype(lists)::value_type::first);
      if (known == lists.end()) known = lists.insert(known, {list, ""});
      known->second += concat({known->second.empty() ? "" : ", ", tool.name, ".", parameter.name});
    }
  }
  for (const auto& [list, places] : lists) tell(transcript, concat({"Values for ", places, ": ", list}));
  if (lists.empty()) co_return {};
  question.check = [&sources, &setting, other = question.check](const ToolCall& call) {
    return check_both(sources, setting, other, call);
  };
  co_return {};
}

}  // namespace pipit::deciding
