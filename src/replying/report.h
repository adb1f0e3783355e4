#pragma once

#include "deciding/sources.h"
#include "replying/voice.h"

namespace pipit::replying {

/// A call that ran.
struct Deed {
  const Tool* tool;
  /// From `describe_call`.
  std::string call;
  /// Of `effects::Call`.
  Outcome outcome;
};

/// What the user is told about one.
struct Report {
  std::string text;
  /// It is data that the runtime has laid out, which a model might say better.
  bool is_data = false;
};

/// A call as a person reads it. Ask before it runs, since it may remove the record that it names.
Task<std::string> describe_call(deciding::Sources& sources, const Voice& voice, deciding::Profile profile, Json args);

/// Says what came of each call.
Task<std::vector<Report>> report(deciding::Sources& sources, const Voice& voice, std::span<const Deed> deeds);

/// The reports, one after another.
std::string join_reports(const std::vector<Report>& reports);

}  // namespace pipit::replying
