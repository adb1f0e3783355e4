#pragma once

#include <catch2/catch_test_macros.hpp>

#include "../schema/test_data.h"
#include "actions/action.h"
#include "base/machine.h"
#include "base/text.h"
#include "deciding/pipeline.h"
#include "schema/values.h"

namespace pipit {

/// The JSON in a file of the project, from its first brace to its last.
inline Json json_in(const std::string& path) {
  const std::string text = read_test_data(path);
  return *parse_json(text.substr(text.find('{'), text.rfind('}') + 1 - text.find('{')));
}

/// What came of a message.
struct Said {
  std::string question(std::string_view key) const { return text_of(member(result, "question"), key); }
  std::string text() const { return text_of(result, "text"); }
  /// The arguments of what ran, or would have.
  std::string drafted() const { return dump(member(member(explanations.at(0), "draft"), "args")); }

  /// As `name{"argument":1}`, with a space between calls.
  std::string calls;
  std::vector<Json> steps;
  std::vector<Json> explanations;
  Json result;
};

/// A conversation of conversations.mjs, with the real model's and reader's recorded answers.
class Replay {
 public:
  explicit Replay(std::string_view app) : app_(member(member(recording(), "apps"), app)) {}

  /// `options` are added to the run's input.
  Said say(const std::string& message, const Json& options = Json::object()) {
    if (effects_ == nullptr) effects_ = &items_of(member(member(app_, "effects"), message));
    Json input = options;
    input["prompt"] = message;
    input["toolbox"] = toolbox_;
    input["model"] = member(recording(), "model");
    input["clock"] = Object().set("now", "2027-01-06T10:00:00").set("timeZone", "UTC").take();
    // As a saved session would be.
    input["turns"] = *parse_json(dump(turns_));
    const size_t earlier = turns_.size();

    Said said;
    Pipeline::make = deciding::make_pipeline;
    Machine machine;
    Json effect = machine.start(run_action, std::move(input));
    while (true) {
      for (const Json& event : items_of(member(effect, "events"))) {
        if (text_of(event, "type") == "turn") turns_[earlier] = member(event, "turn");
        if (text_of(event, "type") == "finish-step") said.steps.push_back(member(event, "step"));
        if (text_of(event, "type") == "decision") said.explanations.push_back(member(event, "explanation"));
      }
      const std::string& type = text_of(effect, "type");
      if (type == "done" || type == "failed") break;
      effect = machine.resume({outcome_of(type, member(effect, "input"))});
    }
    for (const Json& step : said.steps) {
      said.calls += concat({said.calls.empty() ? "" : " ", text_of(step, "tool"), dump(member(step, "args"))});
    }
    said.result = member(effect, "input");
    return said;
  }

 private:
  static const Json& recording() {
    static const Json recorded = json_in("deciding.recorded");
    return recorded;
  }

  Json outcome_of(const std::string& type, const Json& input) {
    if (type == "tools") return member(app_, "tools");
    if (type == "weights") return member(json_in("../../bindings/agent/weights.ts"), text_of(input, "forest"));
    INFO("The pipeline no longer asks what was recorded. Run node tests/core/deciding/record.mjs.");
    REQUIRE(next_ < effects_->size());
    const Json& recorded = (*effects_)[next_++];
    REQUIRE(as_text(recorded[0]) == type);
    return member(recording(), "outcomes").at(recorded[1].get<size_t>());
  }

  static inline int toolboxes = 0;
  /// Its own, as when it was recorded.
  int toolbox_ = ++toolboxes;
  const Json& app_;
  const Json::array_t* effects_ = nullptr;
  size_t next_ = 0;
  Json turns_ = Json::array();
};

}  // namespace pipit
