#include "deciding/sources.h"

#include "base/text.h"
#include "effects/actions.h"

namespace pipit::deciding {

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
  const given::Proposal proposal(proposal_for(recollection, tool));
  if (proposal.examples() == 0 || proposal.has_reading()) co_return recollection;
  query.read = std::vector(1, tool);
  co_return co_await once(std::move(query));
}

Task<> Sources::fetch_records(Profile& profile) {
  for (Parameter& parameter : profile.parameters) {
    if (parameter.type != Parameter::Type::record) continue;
    const std::string key = concat({profile.tool.name, " ", parameter.name});
    if (!records_.contains(key)) {
      const auto records =
          co_await host.perform(effects::Records{.tool = profile.tool.name, .parameter = parameter.name});
      Options options;
      for (const auto record : *records) {
        options.push_back(make_option(record.value(), record.label(), record.detail()));
      }
      records_.emplace(key, std::make_shared<Options>(std::move(options)));
    }
    parameter.options = records_.at(key);
  }
  co_return {};
}

void Sources::trace(std::string_view stage, const Request& request, Json weighed) const {
  Object event;
  event.set("type", "evidence").set("stage", stage).set("request", request.said.text);
  host.emit(event.set("weighed", std::move(weighed)));
}

const Json& proposal_for(const Json& recollection, std::string_view tool) {
  static const Json none;
  for (const auto proposal : given::Remembered(recollection).proposals()) {
    if (proposal.tool() == tool) return proposal.json();
  }
  return none;
}

}  // namespace pipit::deciding
