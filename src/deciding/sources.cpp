#include "deciding/sources.h"

#include <algorithm>

#include "base/text.h"
#include "effects/actions.h"
#include "effects/model_output.h"

namespace pipit::deciding {
namespace {

using Index = std::shared_ptr<const OptionIndex>;

/// Long lists are indexed once for each edition, and the latest few are kept.
Task<Index> index_records(Host& host, std::string tool, std::string parameter) {
  constexpr size_t kEditionsKept = 8;
  static std::map<double, Index> editions;
  // Another run may drop one while this one waits.
  const std::map<double, Index> held = editions;
  Json listed = Json::array();
  for (const auto& [edition, index] : held) listed.push_back(edition);
  const auto list = co_await host.perform(effects::Records{.tool = tool, .parameter = parameter, .held = listed});
  if (!list->has_records()) co_return held.at(list->edition());

  Options options;
  for (const auto record : list->records())
    options.push_back(make_option(record.value(), record.label(), record.detail()));
  const Index index = std::make_shared<OptionIndex>(std::move(options));
  if (list->has_edition()) editions[list->edition()] = index;
  if (editions.size() > kEditionsKept) editions.erase(editions.begin());
  co_return index;
}

}  // namespace

Sources::Sources(Host& host, const Json& input)
    : host(host), has_memory(given::SettingInput(input).memory()), is_traced(given::SettingInput(input).evidence()) {}

template <typename Asked>
Task<Json> Sources::once(Asked effect) {
  const std::string key = concat({Asked::kName, dump(Asked(effect).encode())});
  if (!outcomes_.contains(key)) outcomes_.emplace(key, (co_await host.perform(std::move(effect))).value);
  co_return outcomes_.at(key);
}

Task<const Weights*> Sources::weights() {
  static std::optional<Weights> loaded;
  if (!loaded) {
    // One at a time, since reading them all in one step would hold up a page.
    std::vector<Forest> forests;
    for (const char* name : {"tool", "text", "flag", "value", "call"}) {
      forests.emplace_back((co_await host.perform(effects::Weights{.forest = name})).value);
    }
    // Another run may have loaded them in the meantime, and be using them.
    if (!loaded) loaded.emplace(forests[0], forests[1], forests[2], forests[3], forests[4]);
  }
  co_return &*loaded;
}

Task<Cosines> Sources::compare(std::vector<std::string> texts, std::vector<std::string> others) {
  if (texts.empty() || others.empty()) co_return Cosines();
  co_return Cosines(co_await once(effects::Compare{.texts = texts, .others = others}));
}

Task<Json> Sources::read(std::vector<std::string> texts) {
  const Json outcome = co_await once(effects::Read{texts});
  const given::ReadOutcome read(outcome);
  reader = read.embedder();
  co_return read.labels().json();
}

Task<Json> Sources::recall(std::string text, Tools tools, std::string tool) {
  if (!has_memory) co_return nullptr;
  std::vector<std::string> names;
  for (const Tool& offered : tools) names.push_back(offered.name);
  effects::Recall query{.prompt = text, .tool_names = names, .threshold = -1};
  Json recollection = co_await once(query);
  const auto proposal = proposal_for(recollection, tool);
  if (proposal.examples() == 0 || proposal.has_reading()) co_return recollection;
  query.read = std::vector(1, tool);
  co_return co_await once(std::move(query));
}

Task<> Sources::fetch_records(Profile& profile) {
  for (Parameter& parameter : profile.parameters) {
    if (parameter.type != Parameter::Type::record) continue;
    const std::string key = concat({profile.tool.name, " ", parameter.name});
    if (!records_.contains(key)) records_.emplace(key, co_await index_records(host, profile.tool.name, parameter.name));
    parameter.options = records_.at(key);
  }
  co_return {};
}

Task<std::optional<Unlisted>> Sources::find_unlisted(Profile profile, Json args) {
  co_await fetch_records(profile);
  for (const Parameter& parameter : profile.parameters) {
    const Json& given = member(args, parameter.name);
    if (parameter.type != Parameter::Type::record || given.is_null()) continue;
    for (const Json& value : given.is_array() ? items_of(given) : Json::array_t(1, given)) {
      if (!std::ranges::contains(*parameter.options, value, &Option::value)) co_return Unlisted{parameter.name, value};
    }
  }
  co_return std::nullopt;
}

void Sources::trace(std::string_view stage, const Request& request, Json weighed) const {
  host.emit(events::Evidence{.stage = stage, .request = request.said.text, .weighed = std::move(weighed)});
}

given::Proposal proposal_for(const Json& recollection, std::string_view tool) {
  static const Json none;
  for (const auto proposal : given::Remembered(recollection).proposals()) {
    if (proposal.tool() == tool) return proposal;
  }
  return given::Proposal(none);
}

}  // namespace pipit::deciding
