#pragma once

#include "agent/model.h"
#include "prompt/transcript.h"
#include "replying/report.h"

namespace pipit::replying {

/// Whether a text keeps the values of a report and adds nothing: each of its words is the report's or only links
/// those, and it does not repeat itself.
bool keeps_to_facts(const Language& language, std::string_view text, std::string_view facts);

/// Puts the reports that are data in a small model's words, wherever these keep to the facts. The model sees
/// nothing but the request and that one report, and nothing of its text is shown before it is checked.
Task<> retell_checked(Model& model, const Voice& voice, std::string request, std::span<Report> reports);

/// The turn's results in the words of a model that is trusted, streamed. Empty when it fails.
Task<std::string> retell_freely(Model& model, const Transcript& transcript, Tools tools);

}  // namespace pipit::replying
