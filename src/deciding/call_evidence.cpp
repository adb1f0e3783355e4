#include "deciding/call_evidence.h"

#include <algorithm>

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

/// A taken value's share of the probability that it and its parameter's likeliest other value have.
double lead_of(const Proposal& taken, const Proposals& proposals, const Binding& binding) {
  double rival = 0;
  for (const Proposal& other : proposals) {
    const bool is_rival = other.parameter == taken.parameter && other.value != taken.value;
    if (is_rival && !std::ranges::contains(binding.taken, &other)) rival = std::max(rival, other.probability);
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
    const bool is_taken = std::ranges::contains(own, &proposal);
    const bool is_moot = proposal.parameter == binding.every || std::ranges::contains(binding.withdrawn, &proposal);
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
    evidence.lower(proposal.parameter->type == Type::text ? "weakest text" : "weakest other", proposal.probability);
    if (proposal.option != nullptr && proposal.parameter->type != Type::flag)
      evidence.lower("least named", std::max(its.get("label share"), its.get("named")));
  }
  evidence.set("values together", product).set("values", binding.taken.size());
  evidence.set("spread", binding.every != nullptr).set("variation", static_cast<int>(binding.variation));
  evidence.set("said values", binding.taken.size() - evidence.get("unsaid values"));
  const auto count_taken = [&](std::string_view name) {
    return std::ranges::count_if(binding.taken, [&](const Proposal* it) { return it->evidence.get(name) > 0; });
  };
  const auto taken = std::ssize(binding.taken);
  if (hearing.model != nullptr) evidence.set("values not model's", taken - count_taken("model same"));
  if (hearing.remembered.is_null()) return;
  const double trust = hearing.reading().probability();
  const auto is_best = [](const Json& value) { return given::ReadingValuesItem(value).best(); };
  const bool agrees = count_taken("memory best") == taken &&
                      std::ranges::count_if(items_of(hearing.reading().values().json()), is_best) == taken;
  evidence.set("memory trust", trust).set("memory agrees", agrees ? trust : 0);
  evidence.set("expert agrees", agrees ? trust * hearing.expertise : 0);
}

/// Whether a follow-up leaves out something that the call before it had.
bool drops_previous(const Hearing& hearing, const Json& args) {
  return std::ranges::any_of(hearing.profile.parameters, [&](const Parameter& it) {
    const Json& previous = hearing.previous(it);
    return !previous.is_null() && !args.contains(it.name) && !same_value(previous, it.default_value);
  });
}

}  // namespace

void weigh_calls(Evidence& evidence, const Hearing& hearing, const Proposals& proposals, const Binding& binding,
                 std::span<const ToolCall> calls) {
  weigh_binding(evidence, hearing, proposals, binding);
  const Json& args = calls.front().args;
  // Two rooms that were both named are no less sure than one. Two numbers may well be one value, or a correction.
  const bool are_named = evidence.get("least named") > 0.99F && std::ranges::all_of(calls, [&](const ToolCall& call) {
                           return std::ranges::all_of(hearing.profile.parameters, [&](const Parameter& it) {
                             return it.has_options() || member(call.args, it.name) == member(args, it.name);
                           });
                         });
  evidence.set("calls", are_named ? 1 : calls.size());
  if (const std::optional<Precedent>& last = hearing.request.previous) {
    evidence.set("repeats previous", last->call.tool == hearing.profile.tool.name && same_value(last->call.args, args));
    evidence.set("drops previous", hearing.request.leans_back() * drops_previous(hearing, args));
  }
  if (hearing.model == nullptr) return;
  double dropped = 0;
  for (const Parameter& parameter : hearing.profile.parameters) {
    const std::vector<Json> written = hearing.written(parameter);
    dropped += !written.empty() && !args.contains(parameter.name) && !same_value(written[0], parameter.default_value);
  }
  evidence.set("model's values dropped", dropped);
  evidence.set("model's other calls", static_cast<double>(hearing.attempt.calls.size()) - calls.size());
}

}  // namespace pipit::deciding
