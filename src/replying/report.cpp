#include "replying/report.h"

#include "base/text.h"
#include "deciding/labels.h"
#include "effects/actions.h"
#include "replying/layout.h"
#include "replying/wording.h"
#include "schema/values.h"

namespace pipit::replying {
namespace {

constexpr size_t kMostReportBytes = 20000;
/// The members by which a result says whether its call worked.
constexpr std::array<std::string_view, 2> kVerdicts = {"ok", "success"};

/// Whether a tool only looks something up. Unknown when the app does not say and there is no reader.
Task<std::optional<bool>> is_lookup(deciding::Sources& sources, const Tool& tool) {
  if (tool.read_only) co_return tool.read_only;
  const auto described = co_await deciding::read_description(sources, deciding::meaning_of(tool));
  if (!described) co_return std::nullopt;
  co_return described->effects[deciding::Effect::read] > 0.5F;
}

/// Takes the verdict out of a result, and its `error` if that is empty.
std::optional<bool> take_verdict(Json& output) {
  if (!output.is_object()) return std::nullopt;
  std::optional<bool> verdict;
  for (const std::string_view key : kVerdicts) {
    if (!member(output, key).is_boolean()) continue;
    verdict = verdict.value_or(true) && flag_of(output, key);
    output.erase(std::string(key));
  }
  const Json& error = member(output, "error");
  const bool has_error = error.is_string() ? !as_text(error).empty() : error.is_object() || flag_of(output, "error");
  if (has_error) return verdict.value_or(false);
  if (!error.is_number() && !error.is_array()) output.erase("error");
  return verdict;
}

std::string take_reason(Json& output) {
  for (const char* key : {"error", "message", "reason"}) {
    const Json& given = member(output, key);
    std::string reason = given.is_string() ? as_text(given) : text_of(given, "message");
    if (reason.empty()) continue;
    output.erase(key);
    return reason;
  }
  return {};
}

Report report_data(const Voice& voice, const Tool& tool, const std::string& call, Json output) {
  const std::string heading = capitalised(call);
  if (output.is_primitive()) return {voice.say("value", {{"call", heading}, {"value", voice.show(output)}}), true};
  if (output.empty()) return {voice.say("nothing", {{"call", heading}})};
  const std::optional<bool> verdict = take_verdict(output);
  std::string lead = !verdict   ? voice.say(output.empty() ? "noResult" : "result", {{"call", heading}})
                     : *verdict ? voice.say("done", {{"call", call}})
                                : voice.say("failed", {{"call", call}, {"reason", take_reason(output)}});
  return {join_said({std::move(lead), output.empty() ? "" : lay_out(voice, output, tool.name)}, "\n"), !verdict};
}

/// True, false and nothing mean one thing from a lookup, and another from a change.
std::string report_bare(const Voice& voice, const std::string& call, const Json& output, std::optional<bool> looks_up) {
  if (looks_up == false) return voice.say(output == false ? "failed" : "done", {{"call", call}});
  const char* phrase = output.is_boolean() ? "value" : looks_up ? "nothing" : "noResult";
  return voice.say(phrase, {{"call", capitalised(call)}, {"value", voice.show(output.is_boolean() ? output : Json())}});
}

Task<Report> report_one(deciding::Sources& sources, const Voice& voice, const Deed& deed) {
  const Tool& tool = *deed.tool;
  const std::string& call = deed.call;
  const Outcome& outcome = deed.outcome;
  if (outcome.failed()) {
    co_return Report{voice.say("failed", {{"call", call}, {"reason", voice.show(outcome.message())}})};
  }
  const given::CallOutcome result(outcome.value);
  const std::string_view reply = trim(result.reply());
  if (!reply.empty()) co_return Report{std::string(reply)};

  const std::string& kind = result.kind();
  const std::string_view text = kind == "nothing" ? "" : trim(result.text());
  // Many tools, and most MCP servers, write their JSON as text.
  const bool may_be_json = kind == "json" || text.starts_with('{') || text.starts_with('[');
  std::optional<Json> output = text.empty() ? std::optional(Json()) : may_be_json ? parse_json(text) : std::nullopt;
  if (!output && kind == "json") co_return Report{voice.say("tooLong", {{"call", capitalised(call)}})};
  if (!output) co_return Report{abbreviate(text, kMostReportBytes), true};

  if (output->is_null() || output->is_boolean() || (output->is_object() && output->empty())) {
    std::optional<bool> looks_up = co_await is_lookup(sources, tool);
    // A lookup that returns nothing at all may have shown its result itself.
    if (text.empty()) looks_up = looks_up == true ? std::nullopt : std::optional(false);
    co_return Report{report_bare(voice, call, *output, looks_up)};
  }
  Report report = report_data(voice, tool, call, std::move(*output));
  report.text = abbreviate(report.text, kMostReportBytes);
  co_return report;
}

}  // namespace

Task<std::string> describe_call(deciding::Sources& sources, const Voice& voice, deciding::Profile profile, Json args) {
  relabel(voice, profile);
  co_await sources.fetch_records(profile);
  co_return word_call(voice, profile, args);
}

Task<std::vector<Report>> report(deciding::Sources& sources, const Voice& voice, std::span<const Deed> deeds) {
  std::vector<Report> reports;
  reports.reserve(deeds.size());
  for (const Deed& deed : deeds) reports.push_back(co_await report_one(sources, voice, deed));
  co_return reports;
}

std::string join_reports(const std::vector<Report>& reports) {
  std::vector<std::string> texts;
  texts.reserve(reports.size());
  for (const Report& report : reports) texts.push_back(report.text);
  return join_said(std::move(texts), "\n");
}

}  // namespace pipit::replying
