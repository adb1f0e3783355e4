// Values that are not simply some words of the request. Each must still be found somewhere.
#include <algorithm>

#include "base/text.h"
#include "deciding/proposal.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

/// A request that leans back less than this is unrelated to the turn before, and a change takes nothing from it.
constexpr float kLeastLeaning = 0.3F;

/// How much of a value that the model put together is in the request.
struct Backing {
  void add(const Hearing& hearing, const Json& value) {
    if (value.is_structured()) {
      for (const Json& part : value) add(hearing, part);
      return;
    }
    ++leaves;
    const std::optional<Span> span = locate(hearing, value);
    if (span) spans.push_back(*span);
    invents_number |= !span && value.is_number();
  }

  static std::optional<Span> locate(const Hearing& hearing, const Json& leaf) {
    for (const values::Value& value : hearing.request.said.values) {
      const bool is_quantity = value.kind == values::Value::Kind::quantity;
      if (is_quantity && leaf.is_number() && value.number == leaf.get<double>()) return value.span;
    }
    return hearing.shown.locate(leaf.is_number() ? canonical(leaf) : bare_text(leaf));
  }

  std::vector<Span> spans;
  double leaves = 0;
  bool invents_number = false;
};

bool holds(std::string_view text, const Json& value) {
  return find_phrase(split_words(text), bare_text(value)).has_value();
}

bool is_proposed(const Proposals& proposals, const Parameter& parameter, const Json& value) {
  return std::ranges::any_of(
      proposals, [&](const Proposal& it) { return it.parameter == &parameter && same_value(it.value, value); });
}

void propose_written(const Hearing& hearing, const Parameter& parameter, const Json& written, Proposals& proposals) {
  const Request& request = hearing.request;
  const auto add = [&](Origin origin) -> Proposal& {
    Proposal& proposal = proposals.emplace_back(&parameter, written, origin);
    proposal.evidence.set("model same", 1);
    return proposal;
  };
  Backing backing;
  backing.add(hearing, written);
  const bool is_number = parameter.type == Type::number && written.is_number();
  const auto is_read = [&](const values::Value& value) {
    const bool is_placed = value.kind == values::Value::Kind::quantity || hearing.profile.takes(Type::moment);
    return is_placed && value.span.overlaps(backing.spans.at(0));
  };
  // Digits inside a formula, a time or a code are no quantity, and yet they were said.
  const bool is_unread = is_number && !backing.invents_number && std::ranges::none_of(request.said.values, is_read);
  if (is_unread || (parameter.type == Type::whole && !backing.invents_number && !backing.spans.empty())) {
    Proposal& proposal = add(Origin::message);
    proposal.evidence.set("backed", backing.spans.size() / backing.leaves);
    proposal.span = backing.spans.front();
    proposal.also = backing.spans;
  } else if (holds(request.context, written)) {
    add(Origin::context);
  } else if (request.leans_back() > kLeastLeaning && holds(request.previous->result, written)) {
    add(Origin::result);
  } else if (is_number && parameter.is_required && written == Json(1)) {
    // "The teapot" is one teapot. Whether this request is of that kind is for the weights to say.
    add(Origin::implied);
  }
}

/// An end of a number's range, for "off" and for an amount in no numbers, such as "full".
void propose_ends(const Hearing& hearing, const Parameter& parameter, Proposals& proposals) {
  const Utterance& said = hearing.request.said;
  const auto is_own = [&](const Proposal& it) { return it.parameter == &parameter && !it.span.empty(); };
  if (parameter.type != Type::number || !parameter.most || std::ranges::any_of(proposals, is_own)) return;
  const auto is_wordy = [&](const Mention& mention) {
    const auto is_in = [&](const values::Value& value) { return value.span.overlaps(mention.span); };
    return mention.mark == Mark::amount && std::ranges::none_of(said.values, is_in);
  };
  const auto amount = std::ranges::find_if(said.mentions, is_wordy);
  const float off = parameter.is_required ? said.head().kinds[Kind::order] * said.head().effects[Effect::off] : 0;
  for (const double end : {parameter.least.value_or(0), *parameter.most}) {
    const Json value = *parse_json(canonical(end));
    const std::vector<Json> written = hearing.written(parameter);
    const bool is_written = !written.empty() && same_value(written[0], value);
    const bool is_worded = is_written && amount != said.mentions.end();
    if (!is_worded && (end != 0 || off < 0.5F)) continue;
    Proposal& proposal = proposals.emplace_back(&parameter, value, Origin::implied, is_worded ? amount->span : Span());
    proposal.evidence.set("side fits", end == 0 ? off : 0).set("is end", 1);
    if (is_written) proposal.evidence.set("model same", 1);
  }
}

}  // namespace

void propose_unsaid(const Hearing& hearing, const Parameter& parameter, Proposals& proposals) {
  const Request& request = hearing.request;
  propose_ends(hearing, parameter, proposals);
  const Json& previous = hearing.previous(parameter);
  const auto is_said = [&](const Proposal& it) { return it.parameter == &parameter && !it.span.empty(); };
  // "And limes too" adds only limes.
  const bool is_new_list = parameter.is_list && std::ranges::any_of(proposals, is_said);
  const bool may_carry = (request.leans_back() > kLeastLeaning && !is_new_list) || hearing.profile.changes < 0.5F;
  const std::vector<Json> written = hearing.written(parameter);
  for (const Json& value : parameter.is_list ? items_of(previous) : Json::array_t(1, previous)) {
    if (value.is_null() || !may_carry || is_proposed(proposals, parameter, value)) continue;
    Proposal& proposal = proposals.emplace_back(&parameter, value, Origin::previous_call);
    for (const Json& other : written) proposal.evidence.raise("model same", same_value(other, value));
  }
  for (const Json& value : written) {
    if (!is_proposed(proposals, parameter, value)) propose_written(hearing, parameter, value, proposals);
  }
}

}  // namespace pipit::deciding
