#include "deciding/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "deciding/labels.h"
#include "deciding/option_match.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

constexpr float kLeastForPurpose = 0.2F;

/// For each list of words, the share of the text's words that it has. Words that many lists have count for less.
std::vector<double> measure_overlaps(std::string_view text, const std::vector<const Words*>& lists) {
  const Words said = plain_words(text);
  std::vector<double> overlaps(lists.size());
  for (const Word& word : said) {
    std::vector<float> alike;
    alike.reserve(lists.size());
    for (const Words* list : lists) alike.push_back(best_likeness(word.text, *list));
    const double holders = std::max(std::accumulate(alike.begin(), alike.end(), 0.0), 1.0);
    const double weight = std::min(word.text.size() / 4.0, 1.0) / holders / std::sqrt(said.size());
    for (size_t i = 0; i < lists.size(); ++i) overlaps[i] += alike[i] * weight;
  }
  return overlaps;
}

/// What the tool does. One that must be given a switch, or one of two options, can go either way.
Effects with_both_ways(const Profile& profile) {
  using enum Effect;
  Effects does = profile.described->effects;
  const auto is_switch = [](const Parameter& it) {
    return it.is_required && it.type != Parameter::Type::record && it.options->size() == 2;
  };
  // Two doors are no switch, so the description must give the other way some chance too.
  constexpr float kLeastChance = 0.1F;
  const bool has_flag = std::ranges::any_of(
      profile.parameters, [](const Parameter& it) { return it.is_required && it.type == Parameter::Type::flag; });
  for (const auto& [one, other] : {std::pair(on, off), std::pair(up, down), std::pair(add, remove)}) {
    if (std::ranges::none_of(profile.parameters, is_switch)) break;
    if (!has_flag && std::min(does[one], does[other]) < kLeastChance) continue;
    const float either = has_flag && one == on ? 1 : std::min(does[one] + does[other], 1.0F);
    does.of[static_cast<size_t>(one)] = does.of[static_cast<size_t>(other)] = either;
  }
  return does;
}

/// Compares what the request would do with what the tool does.
void weigh_effects(Evidence& evidence, const Request& request, const Profile& profile) {
  using enum Effect;
  constexpr std::pair<Effect, Effect> kOpposites[] = {{add, remove}, {on, off}, {up, down}, {done, remove}};
  evidence.set("changes", profile.changes);
  if (request.said.labeller == Utterance::Labeller::nobody) return;
  const Part& head = request.said.head();
  const float acts = head.kinds[Kind::order] + head.kinds[Kind::report];
  evidence.set("asks of changer", head.kinds[Kind::lookup] * profile.changes);
  evidence.set("orders lookup", acts * (1 - profile.changes));
  if (!request.said.has_marks() || !profile.described) return;

  const Effects& wanted = head.effects;
  const Effects does = with_both_ways(profile);
  const float shared = shared_effects(wanted, does);
  evidence.set("effect fits", acts * shared + head.kinds[Kind::lookup] * (1 - profile.changes));
  evidence.set("effect differs", acts * profile.changes * (1 - shared));
  for (const auto& [one, other] : kOpposites) {
    evidence.raise("effect opposed", acts * wanted[one] * (1 - wanted[other]) * does[other] * (1 - does[one]));
    evidence.raise("effect opposed", acts * wanted[other] * (1 - wanted[one]) * does[one] * (1 - does[other]));
  }
  evidence.set("cannot remove", acts * wanted[remove] * (1 - std::max(does[remove], does[off])));
  const float shifts = profile.moves_records() ? 1 : std::max(does[up], does[down]);
  evidence.set("cannot shift", acts * std::max(wanted[up], wanted[down]) * (1 - shifts));
  // "I need a hotel" may be met by a search. "Wipe the logs" is not met by showing them.
  const float alters =
      std::max({wanted[remove], wanted[set], wanted[on], wanted[off], wanted[up], wanted[down], wanted[done]});
  evidence.set("alters by lookup", acts * alters * (1 - profile.changes));
  evidence.set("tool adds", std::max(does[add], does[send])).set("tool sets", does[set]);
}

/// Compares what the request is for with what the tool is for. Details and corrections are for nothing by themselves.
void weigh_purposes(Evidence& evidence, const Utterance& said, const Profile& profile) {
  if (!said.has_marks() || !profile.described) return;
  for (const Part& part : said.parts) {
    if (part.requests() + part.kinds[Kind::supposition] < kLeastForPurpose) continue;
    const float cosine = part.purpose.cosine(profile.described->purpose);
    if (&part == &said.head()) evidence.set("purpose", cosine);
    if (part.age == 0 && said.parts.front().age > 0) evidence.raise("latest purpose", cosine);
    evidence.raise("nearest purpose", cosine);
  }
}

/// Whether the tool has room for the values that were said, and they give what it needs.
void weigh_room(Evidence& evidence, const Utterance& said, const Profile& profile) {
  std::vector<bool> is_taken(profile.parameters.size());
  float homeless = 0;
  size_t end = 0;
  const bool takes_text = profile.takes(Parameter::Type::text) || profile.takes(Parameter::Type::record);
  for (const values::Value& value : said.values) {
    if (value.span.begin < end || !is_meant(said, value)) continue;
    // A list or an object has room for any number of numbers.
    if (value.kind == values::Value::Kind::quantity && profile.takes(Parameter::Type::whole)) continue;
    end = value.span.end;
    // A moment may fill a date and a time, and a quantity a number and its unit.
    std::vector<values::Slot::Kind> filled;
    for (size_t i = 0; i < is_taken.size(); ++i) {
      const values::Slot& slot = profile.parameters[i].slot;
      if (is_taken[i] || std::ranges::contains(filled, slot.kind)) continue;
      const bool is_moved = profile.moves_records() && shift_of(said, value) != 0 &&
                            profile.parameters[i].type == Parameter::Type::moment;
      if (!is_moved && values::readings_of(value, slot, said.part_at(value.span).clock).empty()) continue;
      is_taken[i] = true;
      filled.push_back(slot.kind);
    }
    const bool loses_hour = filled == std::vector{values::Slot::Kind::date} && names_day_and_hour(said, value);
    homeless += loses_hour;
    // A number may still be part of a name or an id.
    homeless += !filled.empty() ? 0 : takes_text && value.kind == values::Value::Kind::quantity ? 0.5F : 1;
  }
  float lacking = 0;
  evidence.set("named options", 0).set("unnamed option", 0);
  for (size_t i = 0; i < is_taken.size(); ++i) {
    const Parameter& parameter = profile.parameters[i];
    const bool is_value = parameter.type == Parameter::Type::number || parameter.type == Parameter::Type::moment;
    lacking += is_value && parameter.is_required && !is_taken[i];
    if (!parameter.has_options()) continue;
    const std::vector<OptionMatch> matches = match_options(said, *parameter.options, 1);
    const float strength = matches.empty() ? 0 : std::min(matches[0].strength, 1.0F);
    evidence.set("named options", evidence.get("named options") + strength);
    if (parameter.type == Parameter::Type::record) evidence.raise("named record", strength);
    if (parameter.is_required && parameter.type != Parameter::Type::flag)
      evidence.raise("unnamed option", 1 - strength);
  }
  evidence.set("homeless values", homeless).set("lacking values", lacking);
  evidence.set("housed values", std::ranges::count(is_taken, true)).set("parameters", is_taken.size());
  evidence.set("text parameters", std::ranges::count(profile.parameters, Parameter::Type::text, &Parameter::type));
  const auto is_dictated = [](const Mention& it) { return it.mark == Mark::text; };
  if (std::ranges::any_of(said.mentions, is_dictated))
    evidence.set("takes dictation", profile.takes(Parameter::Type::text));
}

/// Whether the tool takes a record that the previous call was about, or made.
bool shares_record(const Profile& profile, const Precedent& previous) {
  const Words known = split_words(dump(previous.call.args) + previous.result);
  return std::ranges::any_of(profile.parameters, [&](const Parameter& parameter) {
    return parameter.type == Parameter::Type::record &&
           std::ranges::any_of(parameter.options->maybe_named_in(known), [&](const Option* it) {
             return find_phrase(known, dump(it->value)) || find_phrase(known, it->label);
           });
  });
}

/// How surely the latest message gives a value of the kind that we asked for.
double measure_answer(const Utterance& said, const Profile& profile) {
  const Parameter* asked = profile.find(said.parts.back().asked);
  if (asked == nullptr) return 0;
  const auto is_latest = [&](Span span) { return said.part_at(span).age == 0; };
  for (const OptionMatch& match : match_options(said, *asked->options, 3)) {
    if (std::ranges::any_of(match.spans, is_latest)) return 1;
  }
  for (const values::Value& value : said.values) {
    const bool is_given = is_latest(value.span) && (!value.is_doubtful || is_meant(said, value));
    if (is_given && !values::readings_of(value, asked->slot, said.parts.back().clock).empty()) return 1;
  }
  // Anything may be a text, unless it is a request of its own.
  return asked->type == Parameter::Type::text ? 1 - said.parts.back().requests() : 0;
}

void weigh_history(Evidence& evidence, const Request& request, const Profile& profile) {
  if (request.open_tool) {
    evidence.set("is open tool", *request.open_tool == profile.tool.name);
    evidence.set("answers question", measure_answer(request.said, profile));
  }
  if (request.passed_over) evidence.set("restarts open call", *request.passed_over == profile.tool.name);
  if (!request.previous) return;
  const bool is_same = request.previous->call.tool == profile.tool.name;
  evidence.set("is previous tool", is_same).set("shares record", shares_record(profile, *request.previous));
  evidence.set("leans on tool", request.leans_back() * (is_same ? 1 : -1));
  evidence.set("corrects addition", is_same * request.said.latest_kind(Kind::correction) * evidence.get("tool adds"));
}

void weigh_memory(Evidence& evidence, const Json& recollection, const std::string& tool) {
  const auto proposal = proposal_for(recollection, tool);
  const int examples = to_int(proposal.examples());
  if (examples == 0) return;
  evidence.set("examples", examples).set("memory score", proposal.score());
  evidence.set("memory nearest", proposal.nearest()).set("memory knows", proposal.known());
  const auto none = given::Remembered(recollection).none();
  evidence.set("memory above none", proposal.score() - none.score());
}

void weigh_names(std::vector<Candidate>& candidates, const std::vector<Leaning>& names, double opening) {
  std::vector<float> plain;
  std::vector<float> lifted;
  double offered = 0;
  for (const auto& [said, blank] : names) {
    plain.push_back(said);
    lifted.push_back(said - blank);
    offered += std::exp(said);
  }
  soften(plain);
  soften(lifted);
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto& [said, blank] = names[i];
    Evidence& evidence = candidates[i].evidence;
    evidence.set("model opens", opening).set("model names a tool", offered);
    evidence.set("model name", said).set("model lift", said - blank);
    evidence.set("model share", plain[i]).set("model lifted share", lifted[i]).set("model blend", said - blank / 2);
  }
}

/// "Make that 4pm" sounds like the addition that it corrects, and is for the tool that can amend what was added.
void redirect_correction(std::vector<Candidate>& candidates) {
  const auto is_corrected = [](const Candidate& it) { return it.evidence.get("corrects addition") > 0.5F; };
  const auto adding = std::ranges::find_if(candidates, is_corrected);
  if (adding == candidates.end()) return;
  const auto is_shared = [&](const Parameter& it) { return adding->profile->find(it.name) != nullptr; };
  const auto amending = std::ranges::find_if(candidates, [&](const Candidate& it) {
    const Profile& other = *it.profile;
    return &it != &*adding && other.changes > 0.5F && other.takes(Parameter::Type::record) &&
           std::ranges::any_of(other.parameters, is_shared);
  });
  if (amending == candidates.end()) return;
  amending->probability += std::exchange(adding->probability, 0);
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::probability);
}

Json trace_of(const std::vector<Candidate>& candidates) {
  Json traced = Json::array();
  for (const auto& [profile, evidence, probability] : candidates) {
    Object candidate;
    candidate.set("tool", profile->tool.name).set("probability", probability).set("evidence", evidence.json());
    traced.push_back(candidate.take());
  }
  return traced;
}

}  // namespace

Task<std::vector<size_t>> order_by_fit(Sources& sources, std::string text, Tools tools) {
  std::vector<std::string> meanings;
  std::vector<Words> words;
  std::vector<const Words*> lists;
  words.reserve(tools.size());
  for (const Tool& tool : tools) {
    lists.push_back(&words.emplace_back(plain_words(meanings.emplace_back(meaning_of(tool)))));
  }
  std::vector<double> fits = measure_overlaps(text, lists);
  const Json recollection = co_await sources.recall(text, tools, "");
  const Cosines cosines = co_await sources.compare(std::vector(1, text), std::move(meanings));
  for (size_t i = 0; cosines && i < fits.size(); ++i) fits[i] = fits[i] / 2 + cosines.at(0, i);
  for (const auto proposal : given::Remembered(recollection).proposals()) {
    const Tool* tool = find_tool(tools, proposal.tool());
    if (tool != nullptr) fits[tool - tools.data()] += proposal.score();
  }
  std::vector<size_t> places(tools.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(), [&](size_t place) { return fits[place]; });
  co_return places;
}

Task<std::vector<Candidate>> rank_tools(Sources& sources, ModelProposer* model, const Request& request,
                                        std::span<const Profile> profiles, Tools tools) {
  const Utterance& said = request.said;
  std::vector<std::string> meanings;
  std::vector<const Words*> own_words;
  std::vector<const Words*> all_words;
  for (const Profile& profile : profiles) {
    meanings.push_back(profile.meaning);
    own_words.push_back(&profile.meaning_words);
    all_words.push_back(&profile.all_words);
  }
  const std::vector<double> overlaps = measure_overlaps(said.text, own_words);
  const std::vector<double> wide_overlaps = measure_overlaps(said.text, all_words);
  std::vector<std::string> texts = {said.text, said.latest_text(), std::string(said.head().span.of(said.text))};
  const Cosines cosines = co_await sources.compare(std::move(texts), std::move(meanings));
  const Json recollection = co_await sources.recall(said.text, tools, "");

  std::vector<Candidate> candidates;
  std::vector<Evidence*> rivals;
  candidates.reserve(profiles.size());
  const Evidence of_request = request.evidence();
  for (const Profile& profile : profiles) {
    const size_t place = candidates.size();
    Evidence& evidence = candidates.emplace_back(&profile, of_request).evidence;
    rivals.push_back(&evidence);
    evidence.set("tools", profiles.size()).set("overlap", overlaps[place]).set("wide overlap", wide_overlaps[place]);
    if (cosines) evidence.set("cosine", cosines.at(0, place)).set("head cosine", cosines.at(2, place));
    if (cosines && request.open_tool) evidence.set("latest cosine", cosines.at(1, place));
    weigh_effects(evidence, request, profile);
    weigh_purposes(evidence, said, profile);
    weigh_room(evidence, said, profile);
    weigh_history(evidence, request, profile);
    weigh_memory(evidence, recollection, profile.tool.name);
  }
  if (model != nullptr && model->can_choose()) {
    const double opening = co_await model->opening(request);
    weigh_names(candidates, co_await model->names(request), opening);
  }
  constexpr std::pair<std::string_view, std::string_view> kLeads[] = {{"overlap", "overlap lead"},
                                                                      {"wide overlap", "wide overlap lead"},
                                                                      {"cosine", "cosine lead"},
                                                                      {"purpose", "purpose lead"},
                                                                      {"latest purpose", "latest purpose lead"},
                                                                      {"nearest purpose", "nearest purpose lead"},
                                                                      {"head cosine", "head cosine lead"},
                                                                      {"latest cosine", "latest cosine lead"},
                                                                      {"memory score", "memory lead"},
                                                                      {"memory nearest", "memory nearest lead"},
                                                                      {"model lift", "model lift lead"},
                                                                      {"model blend", "model blend lead"},
                                                                      {"effect fits", "effect lead"},
                                                                      {"homeless values", "homeless lead"},
                                                                      {"named options", "named options lead"},
                                                                      {"housed values", "housed values lead"}};
  for (const auto& [name, lead] : kLeads) measure_leads(rivals, name, lead);

  const Forest& forest = (co_await sources.weights())->tool;
  double total = 0;
  for (Candidate& candidate : candidates) total += candidate.probability = forest.probability(candidate.evidence);
  // Each was weighed alone, and at most one is right.
  for (Candidate& candidate : candidates) candidate.probability /= std::max(total, 1.0);
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::probability);
  redirect_correction(candidates);
  if (sources.is_traced) sources.trace("tools", request, trace_of(candidates));
  for (Candidate& candidate : candidates) {
    const size_t rival = &candidate == candidates.data() ? 1 : 0;
    candidate.evidence.set("rival tool", rival < candidates.size() ? candidates[rival].probability : 0);
  }
  co_return candidates;
}

}  // namespace pipit::deciding
