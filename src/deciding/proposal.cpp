// The evidence that every proposal has, whatever its type.
#include "deciding/proposal.h"

#include <algorithm>
#include <cmath>

#include "deciding/text_evidence.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

/// The words before a value and after it that may say what it is for.
constexpr size_t kWordsBefore = 4;
constexpr size_t kWordsAfter = 1;
constexpr double kSureOfOnlyRecord = 0.95;

void weigh_parameter(Proposal& proposal, const Hearing& hearing) {
  constexpr std::string_view kTypes[] = {"is text",   "is number", "is moment", "is unit",
                                         "is choice", "is flag",   "is record", "is whole"};
  constexpr std::pair<Origin, std::string_view> kOrigins[] = {{Origin::previous_call, "carried"},
                                                              {Origin::implied, "implied"}};
  const Parameter& parameter = *proposal.parameter;
  const Request& request = hearing.request;
  Evidence& evidence = proposal.evidence;
  for (const std::string_view& type : kTypes) evidence.set(type, &type == &kTypes[static_cast<size_t>(parameter.type)]);
  for (const auto& [origin, name] : kOrigins) evidence.set(name, proposal.origin == origin);
  evidence.set("is list", parameter.is_list).set("required", parameter.is_required);
  evidence.set("is default", same_value(parameter.default_value, proposal.value)).set("said", !proposal.span.empty());
  evidence.set("changes", hearing.profile.changes);
  if (hearing.model != nullptr && !proposal.is_worked_out)
    evidence.raise("model same", 0).set("model gave", !hearing.written(parameter).empty());
  if (request.said.labeller != Utterance::Labeller::nobody) {
    evidence.set("corrects", request.said.latest_kind(Kind::correction));
  }
  if (request.said.has_marks()) evidence.set("points back", request.said.latest_mark(Mark::back));
  if (request.previous) {
    evidence.set("one of several", request.is_one_of_several);
    evidence.set("leans back", request.leans_back());
    evidence.set("is previous tool", request.previous->call.tool == hearing.profile.tool.name);
  }
}

void weigh_words(Proposal& proposal, const Hearing& hearing) {
  const Utterance& said = hearing.request.said;
  const Parameter& parameter = *proposal.parameter;
  const std::span<const Word> words = said.words_in(proposal.span);
  if (words.empty()) return;
  const Part& part = said.part_at(proposal.span);
  if (part.age > 0 && proposal.origin == Origin::message) proposal.origin = Origin::open_call;
  Evidence& evidence = proposal.evidence;
  evidence.set("age", part.age).set("words", words.size());
  if (!part.asked.empty()) evidence.set("asked for", part.asked == parameter.name);
  evidence.set("capitalised", words[0].shape != Shape::lower && words[0].begin > part.span.begin);
  evidence.set("tool's own words", share_among(words, hearing.profile.all_words));
  const std::span<const Word> around = said.words_in(said.widened(proposal.span, kWordsBefore, kWordsAfter));
  evidence.set("cue", share_among(parameter.name_words, around));
  evidence.set("wide cue", share_among(around, parameter.meaning_words));
  if (!said.has_marks()) return;

  constexpr std::pair<Mark, std::string_view> kMarks[] = {{Mark::none, "unmarked"},    {Mark::thing, "marked thing"},
                                                          {Mark::when, "marked when"}, {Mark::amount, "marked amount"},
                                                          {Mark::text, "marked text"}, {Mark::except, "marked except"}};
  for (const auto& [mark, name] : kMarks) evidence.set(name, said.mark_of(proposal.span, mark));
  const Mention* mention = said.mention_at(proposal.span);
  const auto agrees = [&](Span span) { return agreement(span, proposal.span); };
  evidence.set("is mention", mention == nullptr ? 0 : agrees(mention->span));
  evidence.set("is mention's core", mention == nullptr ? 0 : agrees(said.core_of(mention->span)));
  evidence.set("general", said.generality_of(proposal.span));
  evidence.set("in remark", part.kinds[Kind::remark]).set("in refusal", part.kinds[Kind::refusal]);
}

void weigh_memory(Proposal& proposal, const Hearing& hearing) {
  if (hearing.remembered.is_null()) return;
  Evidence& evidence = proposal.evidence;
  const auto argument = hearing.reading().arguments(proposal.parameter->name);
  evidence.set("memory given", argument.given()).set("memory copied", argument.copied());
  evidence.set("memory trust", hearing.reading().probability());
  double overlap = 0;
  evidence.set("memory span", 0).set("memory best", 0).set("memory elsewhere", 0).set("memory rival", 0);
  for (const auto value : hearing.reading().values()) {
    const Span span{static_cast<size_t>(to_int(value.begin())), static_cast<size_t>(to_int(value.end()))};
    const double probability = value.probability();
    const bool is_own = value.argument() == proposal.parameter->name;
    if (!span.overlaps(proposal.span)) {
      if (is_own) evidence.raise("memory rival", probability);
    } else if (!is_own) {
      evidence.raise("memory elsewhere", probability);
    } else {
      overlap += probability;
      if (span == proposal.span) evidence.set("memory span", probability).set("memory best", value.best());
    }
  }
  evidence.set("memory overlap", std::min(overlap, 1.0));
  const double tagged = proposal.parameter->type == Type::text ? evidence.get("memory span") : std::min(overlap, 1.0);
  const double opinion = proposal.option == nullptr ? tagged : evidence.get("memory choice");
  evidence.set("expert's opinion", hearing.expertise * (2 * opinion - 1)).set("expertise", hearing.expertise);
  evidence.set("expert's best", hearing.expertise * (2 * evidence.get("memory best") - 1));
}

/// Whether two spans are neighbouring members of a list.
bool are_listed_together(const Utterance& said, Span a, Span b) {
  constexpr size_t kMostBetween = 3;
  const Mention* first = said.mention_at(a.begin < b.begin ? a : b);
  const Mention* second = said.mention_at(a.begin < b.begin ? b : a);
  return first != nullptr && second != nullptr && first != second && first->mark == second->mark &&
         said.words_in({first->span.end, second->span.begin}).size() <= kMostBetween;
}

/// Sets it beside the other values of its parameter, and the other parameters that want its words.
void weigh_rivals(Proposal& proposal, const Proposals& all, const Hearing& hearing) {
  const Utterance& said = hearing.request.said;
  Evidence& evidence = proposal.evidence;
  double rivals = 0;
  double claimants = 0;
  evidence.set("later rival", 0).set("said rival", 0);
  if (hearing.model != nullptr) evidence.set("model rival", 0).set("model elsewhere", 0).set("listed with model's", 0);
  for (const Proposal& other : all) {
    if (&other == &proposal) continue;
    const Evidence& its = other.evidence;
    const bool is_models = its.get("model same") > 0 && !other.span.empty();
    const bool shares_words = other.span.overlaps(proposal.span);
    if (other.parameter != proposal.parameter) {
      const bool is_alike = other.parameter->type == proposal.parameter->type;
      if (!shares_words || (!is_alike && proposal.parameter->type != Type::text)) continue;
      if (is_alike && other.parameter->slot.kind != proposal.parameter->slot.kind) continue;
      if (is_models || its.get("named") > 0) evidence.raise("model elsewhere", 1);
      if (!is_alike || other.span != proposal.span) continue;
      ++claimants;
      evidence.lower("cue lead", evidence.get("cue") - its.get("cue"));
      evidence.lower("wide cue lead", evidence.get("wide cue") - its.get("wide cue"));
      if (its.find("window cosine") == nullptr) continue;
      evidence.lower("window cosine lead", evidence.get("window cosine") - its.get("window cosine"));
      evidence.lower("span cosine lead", evidence.get("span cosine") - its.get("span cosine"));
      continue;
    }
    if (is_models) evidence.raise("model rival", 1);
    if (other.span.empty() || shares_words) continue;
    ++rivals;
    // How surely the other was said for this parameter.
    const float surety = std::max({is_models ? 1.0F : 0, its.get("label share"), its.get("meant") * 0.7F,
                                   its.get("memory overlap"), its.get("asked for") * 0.8F});
    evidence.raise("said rival", surety);
    if (proposal.span.empty()) continue;
    const bool is_later = its.get("age") < evidence.get("age");
    const bool corrects =
        other.span.begin > proposal.span.begin && said.part_at(other.span).kinds[Kind::correction] > 0.5F;
    if (is_later || corrects) evidence.raise("later rival", surety);
    if (is_models && are_listed_together(said, proposal.span, other.span)) evidence.raise("listed with model's", 1);
  }
  evidence.set("rivals", rivals).set("claimants", claimants);
}

/// That the value's words pick out a record instead, as the day does in "move Monday's lunch".
double claim_on(const Proposal& value, const Proposals& all) {
  double claim = 0;
  for (const Proposal& other : all) {
    const auto overlaps = [&](Span span) { return span.overlaps(value.span); };
    if (other.parameter->type == Type::record && std::ranges::any_of(other.also, overlaps)) {
      claim = std::max(claim, other.probability);
    }
  }
  return claim;
}

/// An order to start or stop something gives a switch one of its sides, so the two share that certainty.
void settle_switch(const Utterance& said, const Parameter& parameter, Proposals& proposals) {
  double total = 0;
  for (const Proposal& side : proposals) total += side.parameter == &parameter ? side.probability : 0;
  const Part& head = said.head();
  const double certainty = head.kinds[Kind::order] * std::abs(valence_of(head.effects));
  for (Proposal& side : proposals) {
    if (side.parameter == &parameter) side.probability *= std::clamp(total, certainty, 1.0) / total;
  }
}

Task<> weigh_meanings(Sources& sources, const Hearing& hearing, std::span<Proposal> proposals) {
  const Utterance& said = hearing.request.said;
  std::vector<std::string> meanings;
  meanings.reserve(hearing.profile.parameters.size());
  for (const Parameter& parameter : hearing.profile.parameters) meanings.push_back(parameter.meaning);
  // The model often gives a value in other words: "Los Angeles" for "LA", or in English.
  std::vector<const Parameter*> owners(meanings.size());
  for (const Parameter& parameter : hearing.profile.parameters) {
    for (const Json& written : parameter.type == Type::text ? hearing.written(parameter) : std::vector<Json>()) {
      meanings.push_back(bare_text(written));
      owners.push_back(&parameter);
    }
  }
  std::vector<std::string> texts;
  const auto place_of = [&](Span span) {
    const size_t place = std::ranges::find(texts, span.of(said.text)) - texts.begin();
    if (place == texts.size()) texts.emplace_back(span.of(said.text));
    return place;
  };
  const auto window_of = [&](const Proposal& it) { return said.widened(it.span, kWordsBefore, kWordsAfter); };
  const auto is_compared = [](const Proposal& it) { return !it.span.empty() && !it.parameter->has_options(); };
  for (const Proposal& proposal : proposals) {
    if (!is_compared(proposal)) continue;
    place_of(proposal.span);
    place_of(window_of(proposal));
  }
  const Cosines cosines = co_await sources.compare(texts, std::move(meanings));
  for (Proposal& proposal : proposals) {
    if (!cosines || !is_compared(proposal)) continue;
    const size_t parameter = proposal.parameter - hearing.profile.parameters.data();
    proposal.evidence.set("span cosine", cosines.at(place_of(proposal.span), parameter));
    proposal.evidence.set("window cosine", cosines.at(place_of(window_of(proposal)), parameter));
    for (size_t other = 0; other < owners.size(); ++other) {
      if (owners[other] != proposal.parameter) continue;
      proposal.evidence.raise("written cosine", cosines.at(place_of(proposal.span), other));
    }
  }
  co_return {};
}

}  // namespace

std::vector<Json> Hearing::written(const Parameter& parameter) const {
  std::vector<Json> values;
  for (const ToolCall& call : attempt.calls) {
    const Json& value = member(call.args, parameter.name);
    if (call.tool != profile.tool.name || value.is_null() || bare_text(value).empty()) continue;
    if (value.is_array() && parameter.type != Type::whole) {
      values.insert(values.end(), value.begin(), value.end());
    } else {
      values.push_back(value);
    }
  }
  return values;
}

const Json& Hearing::previous(const Parameter& parameter) const {
  static const Json none;
  return request.previous ? member(request.previous->call.args, parameter.name) : none;
}

Task<> weigh_proposals(Sources& sources, const Hearing& hearing, Proposals& proposals) {
  for (Proposal& proposal : proposals) {
    weigh_parameter(proposal, hearing);
    weigh_words(proposal, hearing);
    weigh_memory(proposal, hearing);
  }
  co_await weigh_meanings(sources, hearing, proposals);
  const Weights& weights = *co_await sources.weights();
  for (Proposal& proposal : proposals) weigh_rivals(proposal, proposals, hearing);
  for (Proposal& proposal : proposals) {
    const Parameter& parameter = *proposal.parameter;
    if (!parameter.has_options()) continue;
    proposal.probability = (parameter.type == Type::flag ? weights.flag : weights.value).probability(proposal.evidence);
    // The only record needs no naming. If another was named, those words are left over.
    const bool is_only = parameter.type == Type::record && parameter.is_required && parameter.options->size() == 1;
    if (is_only) proposal.probability = std::max(proposal.probability, kSureOfOnlyRecord);
  }
  for (const Parameter& parameter : hearing.profile.parameters) {
    if (parameter.type == Type::flag && parameter.is_required)
      settle_switch(hearing.request.said, parameter, proposals);
  }
  for (Proposal& proposal : proposals) {
    if (proposal.parameter->has_options() || proposal.parameter->type == Type::text) continue;
    proposal.probability = weights.value.probability(proposal.evidence.set("claimed", claim_on(proposal, proposals)));
  }
  // A text is what the other values leave.
  weigh_cuts(hearing, proposals);
  for (Proposal& proposal : proposals) {
    if (proposal.parameter->type == Type::text) proposal.probability = weights.text.probability(proposal.evidence);
  }
  co_return {};
}

double agreement(Span a, Span b) {
  if (!a.overlaps(b)) return 0;
  return static_cast<double>(std::min(a.end, b.end) - std::max(a.begin, b.begin)) /
         static_cast<double>(std::max(a.end, b.end) - std::min(a.begin, b.begin));
}

}  // namespace pipit::deciding
