#include "deciding/coverage.h"

#include <algorithm>

#include "language/likeness.h"
#include "values/sentence.h"

namespace pipit::deciding {
namespace {

constexpr float kFaint = 0.03F;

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
    for (const Mention& mention : said_.mentions) {
      if (mention.mark == Mark::when && (leads_to_value(mention) || points_at_moment(mention, binding)))
        use(mention.span);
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
    return share_left(span, [](float /*general*/) { return 1.0F; });
  }
  /// The same among the words that an argument would hold, and among the others.
  float specific_left_of(Span span) const {
    return share_left(span, [](float general) { return 1 - general; });
  }
  float general_left_of(Span span) const {
    return share_left(span, [](float general) { return general; });
  }

 private:
  size_t place_of(const Word& word) const { return &word - said_.words.data(); }

  float share_left(Span span, float (*weigh)(float general)) const {
    float left = 0;
    float count = 0;
    for (const Word& word : said_.words_in(span)) {
      if (word.shape == Shape::mark) continue;
      const float weight = weigh(said_.generality_of(word));
      left += is_used_[place_of(word)] ? 0 : weight * (1 - known_[place_of(word)]);
      count += weight;
    }
    return left / std::max(count, 1.0F);
  }

  void use(const Proposal& proposal) {
    use(proposal.span);
    for (const Span span : proposal.also) use(span);
  }

  void use(Span span) {
    for (const Word& word : said_.words_in(span)) is_used_[place_of(word)] = true;
  }

  bool holds_value(Span span) const {
    return std::ranges::any_of(said_.values, [&](const values::Value& it) { return it.span.overlaps(span); });
  }

  /// Whether it is only the "at" of a time that is used.
  bool leads_to_value(const Mention& mention) const {
    return said_.words_in(mention.span).size() == 1 && !holds_value(mention.span) &&
           uses(said_.widened(mention.span, 0, 1));
  }

  /// Whether it is the "that day" of a date that is carried over.
  bool points_at_moment(const Mention& mention, const Binding& binding) const {
    const auto is_carried = [](const Proposal* it) {
      return it->parameter->type == Parameter::Type::moment && it->origin == Origin::previous_call;
    };
    return !holds_value(mention.span) && std::ranges::any_of(binding.taken, is_carried) &&
           said_.mark_of(said_.words_in(mention.span).front(), Mark::back) > kFaint;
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

/// What is done now is done today, so a tool that takes no date does not leave that out.
bool is_today(const Utterance& said, const values::Value& value) {
  if (value.kind != values::Value::Kind::moment || value.has_time || value.days.size() != 1) return false;
  const values::Clock& clock = said.part_at(value.span).clock;
  return value.days[0].first == value.days[0].last && values::falls_on(value, clock.now, clock);
}

void weigh_values(Leftovers& leftovers, const Utterance& said, const Account& account, Evidence& evidence) {
  evidence.set("unused moment", 0).set("unused quantity", 0);
  for (const values::Value& value : said.values) {
    if (!is_meant(said, value) || account.uses(value.span) || is_today(said, value)) continue;
    const float weight = weight_of(said, value.span) * (value.is_doubtful ? 0.5F : 1);
    evidence.raise(value.kind == values::Value::Kind::moment ? "unused moment" : "unused quantity", weight);
    if (weight > 0.5F && account.left_of(value.span) > 0 && !leftovers.decisive.holds(value.span))
      leftovers.decisive = value.span;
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
    leftovers.decisive = leftovers.half_used = value.span;
  }
}

bool has_role(const Word& word, values::Role role) {
  return std::ranges::contains(values::senses_of(word.text), role, &values::Sense::role);
}

/// One date does not use up "every Tuesday". A tool that repeats things has an option or a switch for that.
void weigh_recurrence(Leftovers& leftovers, const Utterance& said, const Binding& binding, Evidence& evidence) {
  const auto recurs = [](const Word& word) { return has_role(word, values::Role::recurring); };
  const auto may_repeat = [](const Proposal* it) {
    return it->option != nullptr && it->parameter->type != Parameter::Type::record && it->evidence.get("named") == 0;
  };
  for (const Proposal* proposal : binding.taken) {
    if (proposal->parameter->type != Parameter::Type::moment || proposal->span.empty()) continue;
    const Span widened = said.widened(proposal->span, 1, 0);
    if (std::ranges::none_of(said.words_in(widened), recurs) || std::ranges::any_of(binding.taken, may_repeat))
      continue;
    evidence.raise("unused moment", 1);
    leftovers.decisive = widened;
  }
}

/// Whether the call is for one option that is named apart from the things that "all" is about. That may be the one
/// that was excepted, in words that the reader does not know.
bool takes_one_of_all(const Utterance& said, const Binding& binding, const Mention& all) {
  const auto things =
      std::ranges::find_if(said.mentions, [&](const Mention& it) { return it.span.begin >= all.span.end; });
  return things != said.mentions.end() && std::ranges::any_of(binding.taken, [&](const Proposal* it) {
           return it->option != nullptr && it->parameter->type != Parameter::Type::flag && !it->span.empty() &&
                  it->span.begin >= things->span.end && said.mark_of(it->span, Mark::except) > kFaint;
         });
}

/// Whether a thing is joined to one that the call takes, as in "a fern and a cactus".
bool is_joined_to_taken(const Utterance& said, const Binding& binding, Span thing) {
  return std::ranges::any_of(binding.taken, [&](const Proposal* it) {
    if (it->span.empty() || it->span.overlaps(thing) || &said.part_at(it->span) != &said.part_at(thing)) return false;
    const auto between = said.words_in({std::min(it->span.end, thing.end), std::max(it->span.begin, thing.begin)});
    // An article may follow the conjunction.
    return !between.empty() && between.size() <= 2 && has_role(between.front(), values::Role::conjunction);
  });
}

/// A thing that the call leaves out, and how much that matters for its specific words and for its general ones.
struct UnusedThing {
  Span span;
  float specific;
  float general;
};

std::vector<UnusedThing> weigh_mentions(Leftovers& leftovers, const Utterance& said, const Binding& binding,
                                        const Account& account, Evidence& evidence) {
  constexpr std::string_view kNames[] = {
      "",           "unused thing",    "unused when", "unused amount", "unused text", "unused except", "points back",
      "unused all", "unused condition"};
  for (const std::string_view name : std::span(kNames).subspan(1)) evidence.set(name, 0);
  evidence.set("unused modifier", 0).set("unused name", 0).set("unused mentions", 0).set("unused general", 0);
  evidence.set("unused content", 0);
  std::vector<UnusedThing> things;
  for (const Mention& mention : said.mentions) {
    if (mention.mark == Mark::all && (binding.every != nullptr || binding.taken.size() > 1)) continue;
    const auto is_present = [&](const values::Value& it) {
      return it.span.overlaps(mention.span) && is_today(said, it);
    };
    if (mention.mark == Mark::when && std::ranges::any_of(said.values, is_present)) continue;
    // A thing in an earlier message may be one that we could not find, and that the user has since replaced.
    const bool is_earlier = mention.mark == Mark::thing && said.part_at(mention.span).age > 0;
    const float matters = mention.probability * weight_of(said, mention.span) * (is_earlier ? 0.5F : 1);
    const float weight = matters * account.specific_left_of(mention.span);
    const float general = matters * account.general_left_of(mention.span);
    evidence.raise(kNames[static_cast<size_t>(mention.mark)], weight).raise("unused general", general);
    if (mention.mark == Mark::back) continue;
    evidence.set("unused content", evidence.get("unused content") + weight);
    if (matters * account.left_of(mention.span) > 0.5F) leftovers.all.push_back(mention.span);
    evidence.set("unused mentions", evidence.get("unused mentions") + (weight > 0.5F));
    // Such as "every month". A lone word that is no value is more often a stray preposition.
    const bool is_unread_moment = mention.mark == Mark::when && said.words_in(mention.span).size() > 1;
    const bool limits = mention.mark == Mark::except || mention.mark == Mark::condition || is_unread_moment;
    if (limits && weight > 0.5F && !account.uses(mention.span)) leftovers.decisive = mention.span;
    if (mention.mark == Mark::all && weight > 0.5F && takes_one_of_all(said, binding, mention))
      leftovers.decisive = mention.span;
    if (mention.mark != Mark::thing || weight + general == 0) continue;
    if (account.uses(mention.span)) {
      evidence.raise("unused modifier", weight);
    } else if (weight > 0.5F && is_joined_to_taken(said, binding, mention.span)) {
      leftovers.decisive = mention.span;
    }
    const bool is_name = mention.span.begin > 0 && said.words_in(mention.span)[0].shape != Shape::lower;
    if (is_name) evidence.raise("unused name", weight);
    things.push_back({mention.span, weight, general});
  }
  return things;
}

/// "The heating" is not left out by a tool that sets the thermostat. Returns the thing that is left out most.
Task<Span> weigh_strangeness(Sources& sources, const Hearing& hearing, const Binding& binding,
                             std::vector<UnusedThing> things, Evidence& evidence) {
  constexpr double kLeastToName = 0.3;
  std::vector<std::string> meanings = {hearing.profile.meaning};
  for (const Proposal* proposal : binding.taken) {
    meanings.push_back(proposal->option == nullptr ? proposal->parameter->meaning : proposal->option->label);
  }
  std::vector<std::string> texts;
  texts.reserve(things.size());
  for (const UnusedThing& thing : things) texts.emplace_back(thing.span.of(hearing.request.said.text));
  const Cosines cosines = co_await sources.compare(std::move(texts), meanings);
  evidence.set("unused strange thing", 0).set("unused strange general", 0);
  Span strangest;
  double most = kLeastToName;
  for (size_t place = 0; cosines && place < things.size(); ++place) {
    const auto& [span, specific, general] = things[place];
    double distance = 1;
    for (size_t other = 0; other < meanings.size(); ++other)
      distance = std::min(distance, 1 - cosines.at(place, other));
    evidence.raise("unused strange thing", specific * distance).raise("unused strange general", general * distance);
    const double strangeness = std::min(specific + general, 1.0F) * distance;
    if (strangeness > most) strangest = span;
    most = std::max(most, strangeness);
  }
  co_return strangest;
}

}  // namespace

Task<Leftovers> find_leftovers(Sources& sources, const Hearing& hearing, const Proposals& proposals,
                               const Binding& binding, Evidence& evidence) {
  const Utterance& said = hearing.request.said;
  const Account account(hearing, proposals, binding);
  Leftovers leftovers;
  weigh_values(leftovers, said, account, evidence);
  weigh_times(leftovers, said, binding, evidence);
  weigh_recurrence(leftovers, said, binding, evidence);
  if (said.has_marks()) {
    std::vector<UnusedThing> things = weigh_mentions(leftovers, said, binding, account, evidence);
    leftovers.thing = co_await weigh_strangeness(sources, hearing, binding, std::move(things), evidence);
  } else {
    evidence.set("unused words", account.left_of({0, said.text.size()}));
  }
  co_return leftovers;
}

}  // namespace pipit::deciding
