#pragma once

#include <memory>
#include <vector>

#include "base/host.h"
#include "deciding/catalog.h"
#include "prompt/transcript.h"
#include "replying/voice.h"
#include "values/value.h"

namespace pipit {

/// What a request is run with, before any model is asked.
struct Setting {
  /// The tools that are active for this run.
  std::vector<Tool> tools;
  std::shared_ptr<deciding::Catalog> catalog;
  Transcript transcript;
  /// The session's latest turns, however few of them a model is shown.
  std::vector<Turn> turns;
  /// The run's own `context`. The transcript's may gain other facts.
  std::string context;
  values::Clock clock;
  replying::Voice voice;
  /// The app gave the time, or a tool takes a date.
  bool needs_clock = false;
  /// What a tool that changes things needs.
  double min_confidence = 0;
};

/// `json` is a `SettingInput`. Gathers the tools, the pinned and recalled examples, and the session's latest turns.
Task<Setting> prepare(Host& host, const Json& json);

/// The program behind `contextExamples`: the examples that the prompt would hold.
Task<Json> list_context_examples(Host& host, Json input);

}  // namespace pipit
