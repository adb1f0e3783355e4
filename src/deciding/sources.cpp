#include "deciding/sources.h"

#include "base/text.h"

namespace pipit::deciding {

Task<Json> Sources::once(std::string_view effect, Json input) {
  const std::string key = concat({effect, dump(input)});
  if (!outcomes_.contains(key)) outcomes_.emplace(key, co_await host.perform(effect, std::move(input)));
  co_return outcomes_.at(key);
}

Task<const Weights*> Sources::weights() {
  static std::optional<Weights> loaded;
  if (!loaded) {
    const Json fitted = co_await host.perform("weights", nullptr);
    // Another run may have loaded them in the meantime, and be using them.
    if (!loaded) {
      const auto forest = [&](std::string_view name) { return Forest(member(fitted, name)); };
      loaded.emplace(forest("tool"), forest("text"), forest("flag"), forest("value"), forest("call"));
    }
  }
  co_return &*loaded;
}

Task<Cosines> Sources::compare(std::vector<std::string> texts, std::vector<std::string> others) {
  if (texts.empty() || others.empty()) co_return Cosines();
  co_return Cosines(co_await once("compare", Object().set("texts", texts).set("others", others)));
}

Task<Json> Sources::read(std::vector<std::string> texts) {
  Json read = co_await once("read", Object().set("texts", texts));
  reader = text_of(read, "embedder");
  co_return std::move(read["labels"]);
}

Task<Json> Sources::recall(std::string text, Tools tools, std::string tool) {
  if (!has_memory) co_return nullptr;
  std::vector<std::string> names;
  for (const Tool& offered : tools) names.push_back(offered.name);
  Json query = Object().set("prompt", text).set("toolNames", names).set("threshold", -1);
  Json recollection = co_await once("recall", query);
  const Json& proposal = proposal_for(recollection, tool);
  if (int_of(proposal, "examples") == 0 || proposal.contains("reading")) co_return recollection;
  query["read"] = text_array({tool});
  co_return co_await once("recall", std::move(query));
}

Task<> Sources::fetch_records(Profile& profile) {
  for (Parameter& parameter : profile.parameters) {
    if (parameter.type != Parameter::Type::record) continue;
    Json place = Object().set("tool", profile.tool.name).set("parameter", parameter.name);
    const std::string key = dump(place);
    if (!records_.contains(key)) {
      const Json records = co_await host.perform("records", std::move(place));
      Options options;
      for (const Json& record : items_of(records)) {
        options.push_back(make_option(member(record, "value"), text_of(record, "label"), text_of(record, "detail")));
      }
      records_.emplace(key, std::make_shared<OptionIndex>(std::move(options)));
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
  for (const Json& proposal : items_of(member(recollection, "proposals"))) {
    if (text_of(proposal, "tool") == tool) return proposal;
  }
  return none;
}

}  // namespace pipit::deciding
