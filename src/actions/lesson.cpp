#include "actions/lesson.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/decider.h"
#include "deciding/proposal.h"
#include "language/likeness.h"

namespace pipit {

std::optional<ToolCall> lesson_in(const Transcript& transcript, const deciding::Profile& profile, ToolCall call,
                                  const Json& origins) {
  const Words said = split_words(head(transcript.current.prompt, deciding::kMaxMessageBytes));
  for (const deciding::Parameter& parameter : profile.parameters) {
    const Json& value = member(call.args, parameter.name);
    const std::string& origin = text_of(origins, parameter.name);
    if (origin == "open-call" || origin == "previous-call") return std::nullopt;
    const auto is_said = [&](const Json& item) { return find_phrase(said, deciding::bare_text(item)).has_value(); };
    if (value.is_null() || origin == "message" || std::ranges::all_of(value, is_said)) continue;
    if (origins.is_null() && parameter.is_required && !transcript.history.empty()) return std::nullopt;
    const bool is_schemas_own = parameter.has_options() && parameter.type != deciding::Parameter::Type::record;
    if (!is_schemas_own) call.args.erase(parameter.name);
  }
  if (!profile.tool.parameters.json().contains("properties")) call.args = Json::object();
  return call;
}

}  // namespace pipit
