#include "deciding/binding.h"

#include <algorithm>

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

/// A required value is taken on less, since the call's confidence then judges it, and the user may confirm it.
constexpr double kLeastForRequired = 0.3;
constexpr double kLeastForOthers = 0.5;
/// An option that no words point to is a guess below this, and the user is asked.
constexpr double kLeastForUnsaid = 0.7;
/// A variation takes a proposal from here up, or an option that no words point to from the second.
constexpr double kLeastToTry = 0.1;
constexpr double kLeastToTryUnsaid = 0.35;
constexpr size_t kMostTried = 5;
/// It does without one up to here.
constexpr double kMostToDrop = 0.85;

using Choice = std::vector<const Proposal*>;

bool is_guess(const Proposal& proposal) {
  const bool is_known = proposal.origin == Origin::example || proposal.evidence.get("was used") > 0 ||
                        proposal.evidence.get("in result") > 0;
  return proposal.option != nullptr && proposal.span.empty() && !is_known && proposal.parameter->type != Type::flag;
}

double least_for(const Proposal& proposal, bool is_first) {
  if (is_guess(proposal)) return kLeastForUnsaid;
  return is_first && proposal.parameter->is_required ? kLeastForRequired : kLeastForOthers;
}

bool is_ruled_out(const Utterance& said, const Proposal& proposal) {
  if (proposal.span.empty() || proposal.parameter->type == Type::flag) return false;
  return said.mark_of(proposal.span, Mark::except) > 0.5F || said.part_at(proposal.span).kinds[Kind::refusal] > 0.5F;
}

/// Whether the user has since given a likely value in its place.
bool is_replaced(const Utterance& said, const Proposal& proposal, const Proposals& proposals) {
  if (proposal.parameter->is_list) return false;
  return std::ranges::any_of(proposals, [&](const Proposal& other) {
    if (other.parameter != proposal.parameter || other.probability < kLeastForOthers || other.span.empty())
      return false;
    if (other.value == proposal.value || other.span.overlaps(proposal.span)) return false;
    if (proposal.span.empty()) return proposal.origin == Origin::previous_call;
    const Part& part = said.part_at(other.span);
    const bool corrects = part.span.begin > proposal.span.begin && part.kinds[Kind::correction] > 0.5F;
    return corrects || (part.age < said.part_at(proposal.span).age && part.asked == proposal.parameter->name);
  });
}

/// Whether the same words cannot give both. They can give a date and a time, an amount and its unit, or text and an
/// option that it implies.
bool compete(const Proposal& a, const Proposal& b) {
  if (!a.span.overlaps(b.span)) return false;
  const Parameter& first = *a.parameter;
  const Parameter& second = *b.parameter;
  if (first.has_options() && second.has_options()) return &first == &second || a.value == b.value;
  if (first.type == second.type) return first.slot.kind == second.slot.kind;
  const auto is_value = [](const Parameter& it) { return it.type == Type::number || it.type == Type::moment; };
  return is_value(first) && is_value(second);
}

bool can_take(const Binding& binding, const Proposal& proposal, const Utterance& said) {
  const Parameter& parameter = *proposal.parameter;
  const std::vector<const Proposal*> own = binding.of(parameter);
  if (std::ranges::any_of(binding.taken, [&](const Proposal* it) { return compete(*it, proposal); })) return false;
  if (std::ranges::any_of(own, [&](const Proposal* it) { return it->value == proposal.value; })) return false;
  if (own.empty() || parameter.is_list) return true;
  // A second value for one parameter is a second call, so it must have been said in the same breath as the first.
  if (parameter.type == Type::flag || parameter.type == Type::unit || proposal.origin == Origin::implied) {
    if (proposal.evidence.get("model same") == 0 || own[0]->evidence.get("model same") == 0) return false;
  }
  return !proposal.span.empty() && !own[0]->span.empty() &&
         said.part_at(proposal.span).age == said.part_at(own[0]->span).age;
}

/// "All the lights but the kitchen's": every option that fits the words, less those that are excepted.
void spread(Binding& binding, const Hearing& hearing, const Proposals& proposals) {
  const Utterance& said = hearing.request.said;
  const auto is_all = [](const Mention& mention) { return mention.mark == Mark::all; };
  if (std::ranges::none_of(said.mentions, is_all)) return;
  for (const Parameter& parameter : hearing.profile.parameters) {
    if (parameter.type != Type::choice && parameter.type != Type::record) continue;
    std::vector<const Option*> tied;
    std::vector<const Option*> excepted;
    for (const Proposal& proposal : proposals) {
      if (proposal.parameter != &parameter || proposal.also.empty()) continue;
      if (is_ruled_out(said, proposal)) excepted.push_back(proposal.option);
      if (proposal.ties > 0) tied.push_back(proposal.option);
    }
    const std::vector<const Proposal*> own = binding.of(parameter);
    const bool is_settled = !own.empty() && own[0]->ties == 0 && own[0]->origin != Origin::implied;
    if (is_settled || (!parameter.is_required && excepted.empty() && tied.empty())) continue;
    // An option such as "on" that the request implies is not what "all" is about.
    if (!own.empty() && own[0]->ties == 0 && own[0]->probability > 0.8) continue;
    if (tied.empty()) tied = parameter.options->every();
    std::erase_if(tied, [&](const Option* option) { return std::ranges::contains(excepted, option); });
    if (tied.empty()) continue;
    std::ranges::sort(tied);
    std::erase_if(binding.taken, [&](const Proposal* it) { return it->parameter == &parameter; });
    binding.every = &parameter;
    binding.members = std::move(tied);
    return;
  }
}

/// Whether a lone number was said for just one of several items, as in "two mugs and the teapot".
bool belongs_elsewhere(const Proposal& number, const std::vector<const Proposal*>& items, size_t item) {
  if (number.parameter->type != Type::number || number.span.empty() || items.size() < 2) return false;
  const auto next = std::ranges::find_if(items, [&](const Proposal* it) { return it->span.begin > number.span.begin; });
  return next != items.end() && static_cast<size_t>(next - items.begin()) != item;
}

/// Takes `preferred` first, in place of their parameters' other values, and never `refused`.
Binding bind(const Hearing& hearing, const Proposals& proposals, const Choice& preferred, const Proposal* refused) {
  const Utterance& said = hearing.request.said;
  const auto is_preferred = [&](const Proposal* it) { return std::ranges::contains(preferred, it); };
  Binding binding;
  Choice order;
  for (const Proposal& proposal : proposals) {
    const bool is_out = is_ruled_out(said, proposal) || is_replaced(said, proposal, proposals);
    (is_out ? binding.withdrawn : order).push_back(&proposal);
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](const Proposal* it) { return std::pair(is_preferred(it), it->probability); });
  for (const Proposal* proposal : order) {
    const Choice own = binding.of(*proposal->parameter);
    const bool is_settled = !own.empty() && is_preferred(own[0]) && !proposal->parameter->is_list;
    const bool is_likely = !is_settled && proposal->probability >= least_for(*proposal, own.empty());
    if (proposal == refused || (!is_likely && !is_preferred(proposal))) continue;
    if (can_take(binding, *proposal, said)) binding.taken.push_back(proposal);
  }
  std::ranges::stable_sort(binding.taken, {}, [](const Proposal* it) { return it->span.begin; });
  spread(binding, hearing, proposals);
  return binding;
}

/// Nothing is changed on a guess at which thing is meant: the user is asked. "Off" for "kill the lights" is no guess.
bool is_worth_trying(const Proposal& proposal, const Profile& profile) {
  const bool is_only_alike = proposal.option != nullptr && !proposal.span.empty() && proposal.also.empty();
  if (!is_guess(proposal) && !is_only_alike) return true;
  const bool is_safe = profile.changes < 0.5F || proposal.evidence.get("option effect lead") > 0.5F;
  return is_safe && proposal.parameter->type != Type::record && proposal.probability >= kLeastToTryUnsaid;
}

}  // namespace

std::vector<const Proposal*> Binding::of(const Parameter& parameter) const {
  std::vector<const Proposal*> own = taken;
  std::erase_if(own, [&](const Proposal* it) { return it->parameter != &parameter; });
  return own;
}

Binding bind_proposals(const Hearing& hearing, const Proposals& proposals) {
  return bind(hearing, proposals, {}, nullptr);
}

std::vector<Binding> vary_binding(const Hearing& hearing, const Proposals& proposals, const Binding& likeliest) {
  Choice written;
  Choice rejected;
  for (const Proposal& proposal : proposals) {
    if (!is_worth_trying(proposal, hearing.profile)) continue;
    const bool is_said = !proposal.span.empty();
    if (proposal.evidence.get("model same") > 0 && (is_said || proposal.probability >= kLeastToTryUnsaid)) {
      written.push_back(&proposal);
    }
    const bool is_taken = std::ranges::contains(likeliest.taken, &proposal);
    if (!is_taken && proposal.probability >= kLeastToTry) rejected.push_back(&proposal);
  }
  std::ranges::stable_sort(rejected, std::greater(), &Proposal::probability);
  rejected.resize(std::min(rejected.size(), kMostTried));

  std::vector<Binding> bindings;
  const auto add = [&](Binding::Variation variation, const Choice& preferred, const Proposal* refused) {
    Binding binding = bind(hearing, proposals, preferred, refused);
    binding.variation = variation;
    if (binding.taken != likeliest.taken) bindings.push_back(std::move(binding));
  };
  add(Binding::Variation::written, written, nullptr);
  for (const Proposal* proposal : rejected) add(Binding::Variation::more, {proposal}, nullptr);
  for (const Proposal* proposal : likeliest.taken) {
    if (proposal->probability < kMostToDrop) add(Binding::Variation::fewer, {}, proposal);
  }
  return bindings;
}

std::vector<Json> spell_out(const Hearing& hearing, const Binding& binding) {
  std::vector<const Proposal*> items;
  for (const Parameter& parameter : hearing.profile.parameters) {
    const std::vector<const Proposal*> own = binding.of(parameter);
    if (!parameter.is_list && own.size() > items.size()) items = own;
  }
  const bool spreads = binding.every != nullptr && !binding.every->is_list;
  std::vector<Json> calls(spreads ? binding.members.size() : std::max<size_t>(items.size(), 1), Json::object());
  for (size_t place = 0; place < calls.size(); ++place) {
    for (const Parameter& parameter : hearing.profile.parameters) {
      const std::vector<const Proposal*> own = binding.of(parameter);
      std::vector<Json> values;
      values.reserve(own.size());
      for (const Proposal* proposal : own) values.push_back(proposal->value);
      if (&parameter == binding.every) {
        for (const Option* option : binding.members) values.push_back(option->value);
      }
      if (parameter.is_list && !values.empty()) {
        calls[place][parameter.name] = values;
      } else if (values.size() == calls.size()) {
        calls[place][parameter.name] = values[place];
      } else if (own.size() == 1 && (spreads || !belongs_elsewhere(*own[0], items, place))) {
        calls[place][parameter.name] = values[0];
      } else if (parameter.is_required && !parameter.default_value.is_null()) {
        calls[place][parameter.name] = parameter.default_value;
      }
    }
  }
  return calls;
}

}  // namespace pipit::deciding
