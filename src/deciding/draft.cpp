#include "deciding/draft.h"

#include <algorithm>

#include "base/text.h"
#include "deciding/checks.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

constexpr std::array kOriginNames = {"message", "open-call", "previous-call", "record", "context",
                                     "result",  "default",   "example",       "implied"};
constexpr double kExamplesForHalfExpertise = 30;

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
  for (const Json& example : items_of(member(recollection, "examples"))) {
    if (text_of(example, "tool") != tool) continue;
    const Words values = plain_words(spaced_name(dump(member(example, "args"))));
    for (Word& word : plain_words(text_of(example, "prompt"))) {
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

/// A taken value's share of the probability that it and its parameter's likeliest other value have.
double lead_of(const Proposal& taken, const Proposals& proposals, const Binding& binding) {
  double rival = 0;
  for (const Proposal& other : proposals) {
    const bool is_rival = other.parameter == taken.parameter && other.value != taken.value;
    if (is_rival && std::ranges::count(binding.taken, &other) == 0) rival = std::max(rival, other.probability);
  }
  return taken.probability / (taken.probability + rival);
}

void weigh_binding(Evidence& evidence, const Hearing& hearing, const Proposals& proposals, const Binding& binding) {
  double product = 1;
  evidence.set("strongest overlap", 0)
      .set("weakest value", 1)
      .set("strongest rejected", 0)
      .set("unsaid values", 0)
      .set("strange words", 0);
  for (const Proposal& proposal : proposals) {
    const std::vector<const Proposal*> own = binding.of(*proposal.parameter);
    const auto is_same = [&](const Proposal* it) { return it->value == proposal.value; };
    const bool is_taken = std::ranges::count(own, &proposal) > 0;
    const bool is_moot = proposal.parameter == binding.every || std::ranges::count(binding.withdrawn, &proposal) > 0;
    if (!is_taken && (is_moot || std::ranges::any_of(own, is_same))) continue;
    // Words that went to another parameter, and other cuts of the same words, are weaker rivals than other words.
    const auto shares_words = [&](const Proposal* it) { return it->span.overlaps(proposal.span); };
    if (!is_taken && proposal.option == nullptr && std::ranges::any_of(binding.taken, shares_words)) {
      evidence.raise("strongest overlap", proposal.probability);
      continue;
    }
    product *= is_taken ? proposal.probability : 1 - proposal.probability;
    if (!is_taken) {
      evidence.raise("strongest rejected", proposal.probability);
      continue;
    }
    const Evidence& its = proposal.evidence;
    evidence.lower("weakest value", proposal.probability).lower("weakest lead", lead_of(proposal, proposals, binding));
    evidence.set("unsaid values", evidence.get("unsaid values") + proposal.span.empty());
    for (const std::string_view name :
         {"strange words", "assumed", "tense doubt", "reworded", "lacks date", "carried"}) {
      evidence.raise(name, its.get(name));
    }
    if (proposal.option != nullptr && proposal.parameter->type != Type::flag)
      evidence.lower("least named", std::max(its.get("label share"), its.get("named")));
  }
  evidence.set("values together", product).set("values", binding.taken.size());
  evidence.set("spread", binding.every != nullptr);
  const auto count_taken = [&](std::string_view name) {
    return std::ranges::count_if(binding.taken, [&](const Proposal* it) { return it->evidence.get(name) > 0; });
  };
  const auto taken = std::ssize(binding.taken);
  if (hearing.model != nullptr) evidence.set("values not model's", taken - count_taken("model same"));
  if (hearing.remembered.is_null()) return;
  const double trust = number_of(hearing.remembered, "probability");
  const auto is_best = [](const Json& value) { return flag_of(value, "best"); };
  const bool agrees = count_taken("memory best") == taken &&
                      std::ranges::count_if(items_of(member(hearing.remembered, "values")), is_best) == taken;
  evidence.set("memory trust", trust).set("memory agrees", agrees ? trust : 0);
  evidence.set("expert agrees", agrees ? trust * hearing.expertise : 0);
}

void weigh_calls(Evidence& evidence, const Hearing& hearing, const Draft& draft) {
  const Json& args = draft.calls.front().args;
  evidence.set("tool probability", draft.tool_probability);
  // Two rooms that were both named are no less sure than one. Two numbers may well be one value, or a correction.
  const bool are_named =
      evidence.get("least named") > 0.99F && std::ranges::all_of(draft.calls, [&](const ToolCall& call) {
        return std::ranges::all_of(hearing.profile.parameters, [&](const Parameter& it) {
          return it.has_options() || member(call.args, it.name) == member(args, it.name);
        });
      });
  evidence.set("calls", are_named ? 1 : draft.calls.size());
  if (const std::optional<Precedent>& last = hearing.request.previous) {
    evidence.set("repeats previous", last->call.tool == hearing.profile.tool.name && same_value(last->call.args, args));
  }
  if (hearing.model == nullptr) return;
  double dropped = 0;
  for (const Parameter& parameter : hearing.profile.parameters) {
    const std::vector<Json> written = hearing.written(parameter);
    dropped += !written.empty() && !args.contains(parameter.name) && !same_value(written[0], parameter.default_value);
  }
  evidence.set("model's values dropped", dropped);
  evidence.set("model's other calls", static_cast<double>(hearing.attempt.calls.size()) - draft.calls.size());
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

Json trace_of(const Hearing& hearing, const Proposals& proposals, const Draft& draft, const Evidence& evidence) {
  Json values = Json::array();
  for (const Proposal& it : proposals) {
    Object value;
    value.set("parameter", it.parameter->name).set("value", it.value).set("probability", it.probability);
    value.set("words", it.span.of(hearing.request.said.text)).set("outOfRange", is_out_of_range(it));
    values.push_back(value.set("evidence", it.evidence.json()).take());
  }
  Json calls = Json::array();
  for (const ToolCall& call : draft.calls) calls.push_back(call.args);
  Object trace;
  trace.set("tool", hearing.profile.tool.name).set("written", hearing.attempt.text).set("values", std::move(values));
  trace.set("calls", std::move(calls)).set("whole", draft.is_whole()).set("confidence", draft.confidence);
  return trace.set("evidence", evidence.json());
}

}  // namespace

Task<Draft> draft_calls(Bench bench, const Request& request, const Candidate& candidate, Json taught) {
  const Profile& profile = *candidate.profile;
  Hearing hearing{request, profile, bench.model ? bench.model->shown(request) : DatedText(request.said, false)};
  const Json recollection = co_await bench.sources.recall(request.said.text, bench.tools, profile.tool.name);
  hearing.remembered = member(proposal_for(recollection, profile.tool.name), "reading");
  const double examples = number_of(proposal_for(recollection, profile.tool.name), "examples");
  hearing.expertise = examples / (examples + kExamplesForHalfExpertise);
  hearing.taught_words = taught_words(recollection, profile.tool.name);
  const bool takes_nothing = profile.parameters.empty() && profile.tool.parameters.json().contains("properties");
  hearing.model = bench.model;
  if (bench.model != nullptr && !takes_nothing) hearing.attempt = co_await bench.model->attempt(request, profile.tool);
  for (const Json* args : {&taught, hearing.attempt.calls.empty() ? &taught : &hearing.attempt.calls[0].args}) {
    for (const auto& [name, value] : members_of(*args)) hearing.profile.admit(name, value);
  }
  for (const Json& value : items_of(member(hearing.remembered, "values"))) {
    hearing.profile.admit(text_of(value, "argument"), member(value, "value").is_string() ? Json("") : Json(0));
  }

  for (Parameter& parameter : hearing.profile.parameters) {
    const Json& taught_of = member(member(hearing.remembered, "arguments"), parameter.name);
    if (parameter.slot.unit.empty()) parameter.slot.unit = text_of(taught_of, "unit");
    if (parameter.slot.unit.empty()) parameter.scale = number_of(taught_of, "scale", 1);
  }

  Proposals proposals = co_await gather(bench.sources, hearing);
  if (!taught.is_null()) prefer_taught(hearing, taught, proposals);
  const Binding binding = bind_proposals(hearing, proposals);
  Draft draft{.profile = &profile, .tool_probability = candidate.probability, .asked_model = bench.model != nullptr};
  for (Json& args : spell_out(hearing, binding)) draft.calls.push_back({profile.tool.name, std::move(args)});
  describe(draft, hearing, binding);

  Evidence evidence = candidate.evidence;
  Leftovers leftovers;
  if (taught.is_null()) leftovers = co_await find_leftovers(bench.sources, hearing, proposals, binding, evidence);
  for (const Span span : leftovers.all) draft.leftovers.emplace_back(span.of(request.said.text));
  draft.doubt = find_doubt(hearing, proposals, binding, draft.calls, leftovers);
  weigh_binding(evidence, hearing, proposals, binding);
  weigh_calls(evidence, hearing, draft);
  if (draft.is_whole()) {
    draft.confidence = taught.is_null() ? (co_await bench.sources.weights())->call.probability(evidence) : 1;
  }
  if (bench.sources.is_traced) bench.sources.trace("draft", request, trace_of(hearing, proposals, draft, evidence));
  co_return draft;
}

}  // namespace pipit::deciding
