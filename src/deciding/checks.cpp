#include "deciding/checks.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::deciding {
namespace {

/// A question lists no more options than this.
constexpr size_t kMostListed = 8;
constexpr float kJustAgainst = 0.51F;
/// Below the default bar for a change, and well above that for asking.
constexpr double kWorthConfirming = 0.7;
/// The cosine from which two names are more often one thing than two of a kind.
constexpr float kLeastForSynonym = 0.7F;

/// The options that the same words fit equally, if the likeliest option is one of them.
Options ties_of(const Parameter& parameter, const Proposals& proposals) {
  const Proposal* best = nullptr;
  for (const Proposal& proposal : proposals) {
    if (proposal.parameter == &parameter && (best == nullptr || proposal.probability > best->probability)) {
      best = &proposal;
    }
  }
  Options tied;
  if (best == nullptr || best->ties == 0) return tied;
  const auto is_pointed_at = [](const Proposal& it) {
    return it.evidence.get("was used") + it.evidence.get("in result");
  };
  for (const Proposal& proposal : proposals) {
    if (proposal.parameter != &parameter || proposal.ties == 0 || proposal.also != best->also) continue;
    if (is_pointed_at(proposal) >= is_pointed_at(*best)) tied.push_back(*proposal.option);
  }
  return tied;
}

/// Whether a record that this message does not name would be changed in place of a thing that it does name.
bool stands_in(const Proposal& taken, const Hearing& hearing, const Leftovers& leftovers) {
  const Utterance& said = hearing.request.said;
  if (taken.parameter->type != Parameter::Type::record || hearing.profile.changes < 0.5F) return false;
  if (said.core_of(leftovers.thing).empty() || said.part_at(leftovers.thing).age > 0) return false;
  if (!taken.span.empty()) return said.part_at(taken.span).age > 0;
  return taken.evidence.get("was used") + taken.evidence.get("in result") > 0 && said.latest_mark(Mark::back) < 0.5F;
}

/// Whether a switch is set by a guess at what true means for its name, which neither the model nor ten examples bear
/// out.
bool is_guessed_side(const Proposal& taken, const Hearing& hearing) {
  constexpr double kExpertiseOfTen = 0.25;
  const Evidence& evidence = taken.evidence;
  const bool is_taught = hearing.expertise >= kExpertiseOfTen && evidence.get("memory choice") > 0.5F;
  return taken.parameter->type == Parameter::Type::flag && taken.parameter->is_required && !taken.is_sense_clear &&
         !is_taught && evidence.get("named") + evidence.get("model same") == 0;
}

/// Whether two numbers would change one record twice. They may be the two halves of one amount.
bool repeats_change(const Proposal& record, const Binding& binding) {
  const auto is_repeated = [&](const Proposal* it) {
    const Parameter& parameter = *it->parameter;
    return parameter.type == Parameter::Type::number && !parameter.is_list && binding.of(parameter).size() > 1;
  };
  return binding.of(*record.parameter).size() == 1 && std::ranges::any_of(binding.taken, is_repeated);
}

}  // namespace

double ceiling_for(const Request& request, const Candidate& candidate) {
  const Evidence& evidence = candidate.evidence;
  const Part& head = request.said.head();
  const float changes = candidate.profile->changes;
  float against = request.open_tool ? 0 : head.kinds[Kind::chat];
  if (changes > 0.5F) {
    // The opposite of what the tool does, or raising where it can only set.
    against = std::max({against, evidence.get("effect opposed"), evidence.get("cannot remove"),
                        evidence.get("cannot shift") * (1 - evidence.get("tool adds"))});
  }
  // A bare detail with nothing before it is as often a stray answer as a terse request.
  const bool is_bare = !request.open_tool && !request.previous && head.leans() > 0.5F;
  if (is_bare && (changes > 0.5F || candidate.probability < 0.5)) against = std::max(against, kJustAgainst);
  // An example that is much like the request knows better than the reader what it is about.
  if (against <= evidence.get("memory nearest")) against = 0;
  if (changes > 0.5F) {
    // A question or a what-if changes nothing, though it has an order's words. A search may still end as a booking.
    const float asks = head.age == 0 ? head.kinds[Kind::lookup] : request.said.latest_kind(Kind::lookup);
    against = std::max({against, asks * changes, head.kinds[Kind::supposition]});
  }
  return against > 0.5F ? 1 - against : 1;
}

double ceiling_for(const Hearing& hearing, const Binding& binding, const Leftovers& leftovers,
                   double tool_probability) {
  double ceiling = 1;
  if (hearing.profile.changes < 0.5F) return ceiling;
  for (const Proposal* taken : binding.taken) {
    const Evidence& evidence = taken->evidence;
    if (is_guessed_side(*taken, hearing)) ceiling = std::min(ceiling, kWorthConfirming);
    if (taken->parameter->type != Parameter::Type::record) continue;
    if (repeats_change(*taken, binding)) ceiling = std::min(ceiling, kWorthConfirming);
    if (!taken->also.empty() || taken->parameter->options->size() == 1) continue;
    if (!taken->span.empty()) {
      // A cactus is only like a snake plant.
      if (evidence.get("mention cosine") < kLeastForSynonym) ceiling = std::min(ceiling, kWorthConfirming);
    } else if (!leftovers.thing.empty()) {
      // "Delete that note" may not be about the record that the note is on.
      ceiling = std::min(ceiling, kWorthConfirming);
    } else if (evidence.get("is previous tool") == 0) {
      // With no record named, only the verb says what is wanted.
      ceiling = std::min(ceiling, tool_probability);
    }
  }
  return ceiling;
}

bool is_out_of_range(const Proposal& proposal) {
  if (!proposal.value.is_number() || proposal.option != nullptr) return false;
  const double number = proposal.value.get<double>();
  return number < proposal.parameter->least.value_or(number) || number > proposal.parameter->most.value_or(number);
}

Doubt find_doubt(const Hearing& hearing, const Proposals& proposals, const Binding& binding,
                 std::span<const ToolCall> calls, const Leftovers& leftovers) {
  using enum Doubt::Kind;
  const std::string& text = hearing.request.said.text;
  for (const Proposal* proposal : binding.taken) {
    if (is_out_of_range(*proposal)) return {out_of_range, *proposal->parameter, std::string(proposal->span.of(text))};
  }
  for (const Parameter& parameter : hearing.profile.parameters) {
    const std::vector<const Proposal*> own = binding.of(parameter);
    const auto lacks = [&](const ToolCall& call) { return !call.args.contains(parameter.name); };
    const bool is_missing = parameter.is_required && std::ranges::any_of(calls, lacks);
    const Options tied = &parameter == binding.every ? Options() : ties_of(parameter, proposals);
    if (tied.size() > 1 && (is_missing || !own.empty())) return {ambiguous, parameter, "", tied};
    if (!own.empty() && own[0]->lacks_time && hearing.profile.changes > 0.5F && parameter.is_required) {
      return {lacks_time, parameter, std::string(own[0]->span.of(text))};
    }
    if (!is_missing && (own.empty() || !stands_in(*own[0], hearing, leftovers))) continue;
    if (!parameter.has_options()) return {missing, parameter};
    const bool are_few = parameter.options->size() <= kMostListed;
    return {missing, parameter, std::string(leftovers.thing.of(text)), are_few ? parameter.options->all() : Options()};
  }
  if (calls.size() > kMostCalls) return {too_many};
  for (const ToolCall& call : calls) {
    const std::vector<std::string> faults = hearing.profile.tool.parameters.check_arguments(call.args);
    if (!faults.empty()) return {invalid, {}, join(faults, " ")};
  }
  if (leftovers.decisive.empty() || hearing.profile.changes < 0.5F) return {};
  return {unused, {}, std::string(leftovers.decisive.of(text)), {}, leftovers.decisive == leftovers.half_used};
}

}  // namespace pipit::deciding
