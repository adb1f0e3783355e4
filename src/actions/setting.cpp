#include "actions/setting.h"

#include <algorithm>
#include <list>
#include <ranges>

#include "agent/model.h"
#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
#include "effects/actions_output.h"

namespace pipit {
namespace {

constexpr size_t kMaxRequestBytes = size_t{4} << 20U;
constexpr size_t kRecalledTokenBudget = 2048;
constexpr size_t kTurnsKept = 12;
/// Reading more than this at once would hold up a page.
constexpr size_t kToolsInOneStep = 100;
constexpr double kMinConfidence = 0.8;

/// Checking schemas costs more than the rest of a step, so each set of tools is read once, and known by its id.
Task<Setting> load_tools(Host& host, int id) {
  constexpr size_t kKept = 32;
  static std::list<std::pair<int, Setting>> recent;
  const auto known = std::find_if(recent.begin(), recent.end(), [id](const auto& entry) { return entry.first == id; });
  if (known != recent.end()) {
    recent.splice(recent.begin(), recent, known);
  } else {
    const Json definitions = (co_await host.perform(effects::Tools{})).value;
    const bool are_many = definitions.size() > kToolsInOneStep;
    if (are_many) co_await host.perform(effects::Pause{});
    Setting setting{read_tools(definitions)};
    if (are_many) co_await host.perform(effects::Pause{});
    setting.catalog = std::make_shared<deciding::Catalog>(setting.tools);
    setting.needs_clock = setting.catalog->takes_moments();
    recent.emplace_front(id, std::move(setting));
    if (recent.size() > kKept) recent.pop_back();
  }
  co_return recent.front().second;
}

void keep_active(Setting& setting, const std::vector<std::string>& active) {
  for (const std::string& name : active) {
    if (find_tool(setting.tools, name) != nullptr) continue;
    fail("invalid-option", concat({"activeTools names \"", name, "\", which is not one of the agent's tools."}));
  }
  const auto is_idle = [&](const std::string& name) {
    return std::find(active.begin(), active.end(), name) == active.end();
  };
  std::erase_if(setting.tools, [&](const Tool& tool) { return is_idle(tool.name); });
  std::erase_if(setting.transcript.pinned, [&](const Example& it) { return it.call && is_idle(it.call->tool); });
}

Task<> recall(Host& host, Setting& setting, double threshold, int max_copies) {
  std::vector<std::string> names;
  names.reserve(setting.tools.size());
  for (const Tool& tool : setting.tools) names.push_back(tool.name);
  const auto recollection = co_await host.perform(
      effects::Recall{.prompt = setting.transcript.current.prompt, .tool_names = names, .threshold = threshold});

  const Json& found = recollection->examples().json();
  events::Recall event;
  // They go on as the memory gave them, which may be the app's own.
  event.examples.json = found;
  host.emit(std::move(event));
  std::vector<Example> examples = read_recalled(found);
  std::erase_if(examples, [&](const Example& example) {
    return example.call && !setting.tools.empty() && find_tool(setting.tools, example.call->tool) == nullptr;
  });
  setting.transcript.recalled = weigh_examples(examples, max_copies, kRecalledTokenBudget);
  co_return {};
}

}  // namespace

Task<Setting> prepare(Host& host, const Json& json) {
  const given::SettingInput input(json);
  const std::string& prompt = input.prompt();
  if (trim(prompt).empty()) fail("invalid-option", "The request is empty. Pass the user's text as a string.");
  if (prompt.size() > kMaxRequestBytes) fail("limit", "The request is larger than 4 MiB. Send a shorter one.");
  const double threshold = read_option(input.threshold(), 0.5, -1, 1);
  const auto max_copies = static_cast<int>(read_option(input.max_copies(), 3, 1, 100));
  const auto sample = static_cast<size_t>(read_option(input.sample_n(), 3, 0, 1e6));

  Setting setting = co_await load_tools(host, to_int(input.toolbox()));
  setting.min_confidence = read_option(input.min_confidence(), kMinConfidence, 0, 1);
  setting.clock = {input.clock().now(), input.clock().time_zone()};
  setting.needs_clock |= input.clock_given();
  Transcript& transcript = setting.transcript;
  transcript.instructions = input.instructions();
  transcript.context = setting.context = input.context();
  transcript.pinned = read_pinned(input.examples().json(), setting.tools);
  transcript.history = read_turns(input.turns().json());
  setting.turns.assign(transcript.history.end() - std::min(kTurnsKept, transcript.history.size()),
                       transcript.history.end());
  transcript.history.erase(transcript.history.begin(),
                           transcript.history.end() - std::min(sample, transcript.history.size()));
  transcript.current.prompt = prompt;
  std::vector<std::string_view> messages(1, prompt);
  for (const Turn& turn : std::views::reverse(setting.turns)) messages.push_back(turn.prompt);
  setting.voice = replying::Voice(json, messages);
  if (input.has_active_tools()) keep_active(setting, input.active_tools());
  if (input.memory()) co_await recall(host, setting, threshold, max_copies);
  co_return setting;
}

Task<Json> list_context_examples(Host& host, Json input) {
  const Transcript transcript = (co_await prepare(host, input)).transcript;
  Json listed = Json::array();
  const auto add = [&](const Example& example, const char* source) {
    results::ContextExample item{.prompt = example.prompt, .score = example.score, .source = source};
    if (example.call) item.tool = example.call->tool;
    if (example.call) item.args = effects::Any(example.call->args);
    listed.push_back(std::move(item).encode());
  };
  for (const Example& example : transcript.pinned) add(example, "pinned");
  for (const Example& example : transcript.recalled) add(example, "memory");
  for (const Turn& turn : transcript.history) {
    add({turn.prompt, turn.exchanges.empty() ? std::nullopt : turn.exchanges.front().call}, "session");
  }
  co_return listed;
}

}  // namespace pipit
