#include "agent/deciding/coverage.h"

#include <algorithm>

#include "language/likeness.h"

namespace pipit::deciding {
namespace {

/// How far each word is accounted for.
class Account {
 public:
  Account(const Hearing& hearing, const Proposals& proposals, const Binding& binding)
      : said_(hearing.request.said), is_used_(said_.words.size()) {
    for (const Proposal* proposal : binding.taken) use(*proposal);
    for (const Proposal& proposal : proposals) {
      if (proposal.span.empty()) continue;
      if (proposal.parameter == binding.every && !proposal.also.empty()) use(proposal);
      for (const Proposal* taken : binding.of(*proposal.parameter)) {
        if (taken->value == proposal.value || is_taken_back(proposal, *taken)) use(proposal);
      }
    }
    for (const Word& word : said_.words) {
      // An example's word may name one of its records, so it counts for less than the tool's own.
      const bool may_be_taught = said_.mark_of(word, Mark::when) + said_.mark_of(word, Mark::amount) < 0.5F;
      const float taught = may_be_taught ? 0.7F * best_likeness(word.text, hearing.taught_words) : 0;
      known_.push_back(std::max(best_likeness(word.text, hearing.profile.all_words), taught));
    }
  }

  bool uses(Span span) const {
    return std::ranges::any_of(said_.words_in(span), [&](const Word& word) { return is_used_[place_of(word)]; });
  }

  /// The share of its words that are neither in a value nor the tool's own.
  float left_of(Span span) const {
    float left = 0;
    float count = 0;
    for (const Word& word : said_.words_in(span)) {
      if (word.shape == Shape::mark) continue;
      left += is_used_[place_of(word)] ? 0 : 1 - known_[place_of(word)];
      ++count;
    }
    return left / std::max(count, 1.0F);
  }

 private:
  size_t place_of(const Word& word) const { return &word - said_.words.data(); }

  void use(const Proposal& proposal) {
    std::vector<Span> spans = proposal.also;
    spans.push_back(proposal.span);
    for (const Span span : spans) {
      for (const Word& word : said_.words_in(span)) is_used_[place_of(word)] = true;
    }
  }

  /// Whether the user has since given another value in its place, or named it only to reject it.
  bool is_taken_back(const Proposal& proposal, const Proposal& taken) const {
    if (taken.span.empty() || proposal.parameter->type == Parameter::Type::text) {
      if (taken.span.empty() || proposal.evidence.get("model same") == 0) return is_rejected(proposal, taken);
    }
    const Part& later = said_.part_at(taken.span);
    const bool corrects = taken.span.begin > proposal.span.begin && later.kinds[Kind::correction] > 0.5F;
    return later.age < said_.part_at(proposal.span).age || corrects || is_rejected(proposal, taken);
  }

  bool is_rejected(const Proposal& proposal, const Proposal& taken) const {
    return !taken.span.empty() && said_.mark_of(proposal.span, Mark::except) > 0.5F &&
           said_.latest_kind(Kind::correction) > 0.5F;
  }

  const Utterance& said_;
  std::vector<bool> is_used_;
  std::vector<float> known_;
};

/// How much it matters that some words are used. Those of a remark need not be.
float weight_of(const Utterance& said, Span span) {
  const Part& part = said.part_at(span);
  return said.parts.size() == 1 ? 1 : 1 - part.kinds[Kind::remark] - part.kinds[Kind::chat] - part.kinds[Kind::refusal];
}

void weigh_values(Leftovers& leftovers, const Utterance& said, const Account& account, Evidence& evidence) {
  evidence.set("unused moment", 0).set("unused quantity", 0);
  for (const values::Value& value : said.values) {
    if (!is_meant(said, value) || account.uses(value.span)) continue;
    const float weight = weight_of(said, value.span) * (value.is_doubtful ? 0.5F : 1);
    evidence.raise(value.kind == values::Value::Kind::moment ? "unused moment" : "unused quantity", weight);
    if (weight > 0.5F && account.left_of(value.span) > 0) leftovers.decisive = value.span;
  }
}

/// A date does not use up the time that was said with it.
void weigh_times(Leftovers& leftovers, const Utterance& said, const Binding& binding, Evidence& evidence) {
  for (const values::Value& value : said.values) {
    if (!names_day_and_hour(said, value)) continue;
    bool has_day = false;
    bool has_hour = false;
    for (const Proposal* proposal : binding.taken) {
      if (!proposal->span.overlaps(value.span)) continue;
      (proposal->parameter->slot.kind == values::Slot::Kind::date ? has_day : has_hour) = true;
    }
    if (!has_day || has_hour) continue;
    evidence.raise("unused moment", 1);
    leftovers.decisive = value.span;
  }
}

}  // namespace

Task<Leftovers> find_leftovers(Sources& sources, const Hearing& hearing, const Proposals& proposals,
                               const Binding& binding, Evidence& evidence) {
  const Utterance& said = hearing.request.said;
  const Account account(hearing, proposals, binding);
  Leftovers leftovers;
  weigh_values(leftovers, said, account, evidence);
  weigh_times(leftovers, said, binding, evidence);
  if (!said.has_marks()) {
    evidence.set("unused words", account.left_of({0, said.text.size()}));
    co_return leftovers;
  }

  constexpr std::string_view kNames[] = {
      "",           "unused thing",    "unused when", "unused amount", "unused text", "unused except", "points back",
      "unused all", "unused condition"};
  for (const std::string_view name : std::span(kNames).subspan(1)) evidence.set(name, 0);
  evidence.set("unused modifier", 0).set("unused name", 0).set("unused strange thing", 0);
  std::vector<std::string> things;
  std::vector<std::pair<Span, float>> unused_things;
  for (const Mention& mention : said.mentions) {
    const bool is_spread = mention.mark == Mark::all && (binding.every != nullptr || binding.taken.size() > 1);
    const float left = is_spread ? 0 : account.left_of(mention.span);
    // A thing in an earlier message may be one that we could not find, and that the user has since replaced.
    const bool is_earlier = mention.mark == Mark::thing && said.part_at(mention.span).age > 0;
    const float weight = mention.probability * weight_of(said, mention.span) * left * (is_earlier ? 0.5F : 1);
    evidence.raise(kNames[static_cast<size_t>(mention.mark)], weight);
    if (weight > 0.5F && mention.mark != Mark::back) leftovers.all.push_back(mention.span);
    const bool limits = mention.mark == Mark::except || mention.mark == Mark::condition;
    if (limits && weight > 0.5F && !account.uses(mention.span)) leftovers.decisive = mention.span;
    if (mention.mark != Mark::thing || weight == 0) continue;
    if (account.uses(mention.span)) evidence.raise("unused modifier", weight);
    const bool is_name = mention.span.begin > 0 && said.words_in(mention.span)[0].shape != Shape::lower;
    if (is_name) evidence.raise("unused name", weight);
    things.emplace_back(mention.span.of(said.text));
    unused_things.emplace_back(mention.span, weight);
  }
  evidence.set("unused mentions", leftovers.all.size());

  // "The heating" is not left out by a tool that sets the thermostat.
  std::vector<std::string> meanings = {hearing.profile.meaning};
  for (const Proposal* proposal : binding.taken) {
    meanings.push_back(proposal->option == nullptr ? proposal->parameter->meaning : proposal->option->label);
  }
  const Cosines cosines = co_await sources.compare(std::move(things), meanings);
  for (size_t thing = 0; cosines && thing < unused_things.size(); ++thing) {
    double closest = 0;
    for (size_t other = 0; other < meanings.size(); ++other) closest = std::max(closest, cosines.at(thing, other));
    const double strangeness = unused_things[thing].second * (1 - closest);
    if (strangeness > std::max(evidence.get("unused strange thing"), 0.3F))
      leftovers.thing = unused_things[thing].first;
    evidence.raise("unused strange thing", strangeness);
  }
  co_return leftovers;
}

}  // namespace pipit::deciding
