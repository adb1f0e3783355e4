#include "deciding/draft.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/call_evidence.h"
#include "deciding/checks.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

constexpr std::array kOriginNames = {"message", "open-call", "previous-call", "record", "context",
                                     "result",  "default",   "example",       "implied"};
constexpr double kExamplesForHalfExpertise = 30;
/// A doubtful value takes the place of a question only when the call that it completes is more likely right than not.
constexpr double kLeastToComplete = 0.5;

/// What a date or a time said alone is added to: the record's own, or else the previous call's.
Json base_for(const Hearing& hearing, const Parameter& parameter, const Proposals& proposals) {
  const Proposal* record = nullptr;
  for (const Proposal& proposal : proposals) {
    const bool is_likelier = proposal.probability > (record == nullptr ? 0.5 : record->probability);
    if (proposal.parameter->type == Type::record && is_likelier) record = &proposal;
  }
  if (record != nullptr && !record->option->detail.empty()) return record->option->detail;
  return hearing.request.leans_back() > 0.5F ? hearing.previous(parameter) : Json();
}

/// An example of this very request outweighs all else, but for its dates, and records that are gone.
void prefer_taught(const Hearing& hearing, const Json& taught, Proposals& proposals) {
  const auto is_taught = [](const Parameter& parameter) { return parameter.type != Type::moment; };
  std::erase_if(proposals, [&](const Proposal& it) { return is_taught(*it.parameter); });
  for (Proposal& proposal : proposals) {
    if (!taught.contains(proposal.parameter->name)) proposal.probability = 0;
  }
  for (const Parameter& parameter : hearing.profile.parameters) {
    const Json& given = member(taught, parameter.name);
    const bool is_clock_time = parameter.slot.kind == values::Slot::Kind::time;
    if (given.is_null() || (!is_taught(parameter) && !is_clock_time)) continue;
    for (const Json& value : parameter.is_list ? items_of(given) : Json::array_t(1, given)) {
      const auto option = std::ranges::find(*parameter.options, value, &Option::value);
      const bool is_listed = option != parameter.options->end();
      if (parameter.has_options() && !is_listed) continue;
      // A time that the request gives, as in "in an hour", is worked out afresh.
      proposals.push_back({.parameter = &parameter,
                           .value = value,
                           .origin = Origin::example,
                           .option = is_listed ? &*option : nullptr,
                           .probability = is_clock_time ? 0.5 : 1});
    }
  }
}

Words taught_words(const Json& recollection, const std::string& tool) {
  Words taught;
  for (const auto example : given::Remembered(recollection).examples()) {
    if (example.tool() != tool) continue;
    const Words values = plain_words(spaced_name(dump(example.args())));
    for (Word& word : plain_words(example.prompt())) {
      if (best_likeness(word.text, values) == 0) taught.push_back(std::move(word));
    }
  }
  return taught;
}

Task<Proposals> gather(Sources& sources, const Hearing& hearing) {
  Proposals proposals;
  for (const Parameter& parameter : hearing.profile.parameters) {
    if (parameter.has_options()) co_await propose_options(sources, hearing, parameter, proposals);
    if (parameter.type == Type::text || parameter.type == Type::unit) propose_texts(hearing, parameter, proposals);
  }
  // Records are weighed first, since "move it to 4pm" keeps the day of its record.
  Proposals early = proposals;
  std::erase_if(early, [](const Proposal& it) { return it.parameter->type != Type::record; });
  co_await weigh_proposals(sources, hearing, early);
  for (const Parameter& parameter : hearing.profile.parameters) {
    if (parameter.has_options()) continue;
    if (parameter.type != Type::text && parameter.type != Type::whole) {
      propose_values(hearing, parameter, base_for(hearing, parameter, early), proposals);
    }
    propose_unsaid(hearing, parameter, proposals);
  }
  co_await weigh_proposals(sources, hearing, proposals);
  co_return proposals;
}

void describe(Draft& draft, const Hearing& hearing, const Binding& binding) {
  for (const ToolCall& call : draft.calls) {
    for (const Parameter& parameter : hearing.profile.parameters) {
      if (!call.args.contains(parameter.name)) continue;
      const std::vector<const Proposal*> own = binding.of(parameter);
      const Origin spread = parameter.type == Type::record ? Origin::record : Origin::message;
      const Origin origin = !own.empty()                  ? own[0]->origin
                            : &parameter == binding.every ? spread
                                                          : Origin::schema_default;
      draft.origins[parameter.name] = kOriginNames.at(static_cast<size_t>(origin));
    }
  }
}

/// A draft, with what it was judged by.
struct Judged {
  Draft draft;
  Evidence evidence;
  double ceiling;
};

Task<Judged> judge(Sources& sources, const Hearing& hearing, const Candidate& candidate, const Proposals& proposals,
                   const Binding& binding, bool is_taught) {
  const Profile& profile = *candidate.profile;
  Draft draft{.profile = &profile, .tool_probability = candidate.probability, .asked_model = hearing.model != nullptr};
  for (Json& args : spell_out(hearing, binding)) draft.calls.push_back({profile.tool.name, std::move(args)});
  describe(draft, hearing, binding);

  Evidence evidence = candidate.evidence;
  Leftovers leftovers;
  if (!is_taught) leftovers = co_await find_leftovers(sources, hearing, proposals, binding, evidence);
  for (const Span span : leftovers.all) draft.leftovers.emplace_back(span.of(hearing.request.said.text));
  draft.doubt = find_doubt(hearing, proposals, binding, draft.calls, leftovers);
  weigh_calls(evidence.set("tool probability", candidate.probability), hearing, proposals, binding, draft.calls);
  co_return Judged{std::move(draft), std::move(evidence),
                   ceiling_for(hearing, binding, leftovers, candidate.probability)};
}

/// Judges the likeliest binding, which comes first, and each variation of it that makes other whole calls.
Task<std::vector<Judged>> judge_all(Sources& sources, const Hearing& hearing, const Candidate& candidate,
                                    const Proposals& proposals) {
  const Binding likeliest = bind_proposals(hearing, proposals);
  std::vector<Judged> all;
  all.push_back(co_await judge(sources, hearing, candidate, proposals, likeliest, false));
  // A value past its bounds, or words that fit several records, are findings, which no other value may paper over.
  if (all[0].draft.is_whole() || all[0].draft.doubt.kind == Doubt::Kind::missing) {
    for (const Binding& binding : vary_binding(hearing, proposals, likeliest)) {
      Judged other = co_await judge(sources, hearing, candidate, proposals, binding, false);
      const auto is_same = [&](const Judged& it) {
        return std::ranges::equal(it.draft.calls, other.draft.calls, {}, &ToolCall::args, &ToolCall::args);
      };
      if (other.draft.is_whole() && std::ranges::none_of(all, is_same)) all.push_back(std::move(other));
    }
  }
  std::vector<Evidence*> rivals;
  for (Judged& judged : all) {
    if (judged.draft.is_whole()) rivals.push_back(&judged.evidence.set("completes", !all[0].draft.is_whole()));
  }
  measure_leads(rivals, "values together", "binding lead");
  measure_leads(rivals, "unused content", "unused content lead");
  const Forest& forest = (co_await sources.weights())->call;
  for (auto& [draft, evidence, ceiling] : all) {
    draft.confidence = draft.is_whole() ? std::min(forest.probability(evidence), ceiling) : 0;
  }
  co_return all;
}

Json trace_of(const Hearing& hearing, const Proposals& proposals, const std::vector<Judged>& all) {
  Json values = Json::array();
  for (const Proposal& it : proposals) {
    Object value;
    value.set("parameter", it.parameter->name).set("value", it.value).set("probability", it.probability);
    value.set("words", it.span.of(hearing.request.said.text)).set("outOfRange", is_out_of_range(it));
    values.push_back(value.set("evidence", it.evidence.json()).take());
  }
  Json bindings = Json::array();
  for (const auto& [draft, evidence, ceiling] : all) {
    Json calls = Json::array();
    for (const ToolCall& call : draft.calls) calls.push_back(call.args);
    Object binding;
    binding.set("calls", std::move(calls)).set("whole", draft.is_whole()).set("confidence", draft.confidence);
    bindings.push_back(binding.set("evidence", evidence.json()).take());
  }
  Object trace;
  trace.set("tool", hearing.profile.tool.name).set("written", hearing.attempt.text).set("values", std::move(values));
  return trace.set("bindings", std::move(bindings));
}

}  // namespace

Task<Draft> draft_calls(Bench bench, const Request& request, const Candidate& candidate, Json taught) {
  const Profile& profile = *candidate.profile;
  Hearing hearing{request, profile, bench.model ? bench.model->shown(request) : DatedText(request.said, false)};
  const Json recollection = co_await bench.sources.recall(request.said.text, bench.tools, profile.tool.name);
  hearing.remembered = proposal_for(recollection, profile.tool.name).reading().json();
  const double examples = proposal_for(recollection, profile.tool.name).examples();
  hearing.expertise = examples / (examples + kExamplesForHalfExpertise);
  hearing.taught_words = taught_words(recollection, profile.tool.name);
  const bool takes_nothing = profile.parameters.empty() && profile.tool.parameters.json().contains("properties");
  hearing.model = bench.model;
  if (bench.model != nullptr && !takes_nothing) hearing.attempt = co_await bench.model->attempt(request, profile.tool);
  for (const Json* args : {&taught, hearing.attempt.calls.empty() ? &taught : &hearing.attempt.calls[0].args}) {
    for (const auto& [name, value] : members_of(*args)) hearing.profile.admit(name, value);
  }
  for (const auto value : hearing.reading().values()) {
    hearing.profile.admit(value.argument(), value.value().is_string() ? Json("") : Json(0));
  }

  for (Parameter& parameter : hearing.profile.parameters) {
    const auto taught_of = hearing.reading().arguments(parameter.name);
    if (parameter.slot.unit.empty()) parameter.slot.unit = taught_of.unit();
    if (parameter.slot.unit.empty()) parameter.scale = taught_of.scale(1);
  }

  Proposals proposals = co_await gather(bench.sources, hearing);
  if (!taught.is_null()) {
    prefer_taught(hearing, taught, proposals);
    const Binding binding = bind_proposals(hearing, proposals);
    Draft draft = (co_await judge(bench.sources, hearing, candidate, proposals, binding, true)).draft;
    draft.confidence = draft.is_whole() ? 1 : 0;
    co_return draft;
  }
  std::vector<Judged> all = co_await judge_all(bench.sources, hearing, candidate, proposals);
  if (bench.sources.is_traced) bench.sources.trace("draft", request, trace_of(hearing, proposals, all));
  Draft& surest = std::ranges::max_element(all, {}, [](const Judged& it) { return it.draft.confidence; })->draft;
  co_return std::move(all[0].draft.is_whole() || surest.confidence >= kLeastToComplete ? surest : all[0].draft);
}

}  // namespace pipit::deciding
