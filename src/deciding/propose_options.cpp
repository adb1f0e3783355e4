// An option may be named, described, pointed at or implied.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "deciding/labels.h"
#include "deciding/option_match.h"
#include "deciding/proposal.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

using Type = Parameter::Type;

constexpr size_t kMostMatches = 40;
/// Of many options, only those that share a word with the request are compared by meaning. When none does, this many
/// are.
constexpr size_t kMostEmbedded = 5000;
/// Of more options than this, one needs something in its favour to be proposed.
constexpr size_t kMostProposedBlindly = 3;
constexpr size_t kMostScoredByModel = 12;
constexpr size_t kMostRead = 8;
/// Of more options than that, it scores this many of the nearest in meaning to each thing that was said.
constexpr size_t kNearestKept = 4;
constexpr double kLeastCosine = 0.35;
constexpr double kLeastCosineForNames = 0.6;

class OptionProposer {
 public:
  OptionProposer(Sources& sources, const Hearing& hearing, const Parameter& parameter)
      : sources_(sources),
        hearing_(hearing),
        said_(hearing.request.said),
        parameter_(parameter),
        options_(*parameter.options),
        written_(hearing.written(parameter)) {}

  Task<Proposals> run() {
    const std::vector<OptionMatch> matches = match_options(said_, options_, kMostMatches);
    for (const OptionMatch& match : matches) note_match(match);
    if (options_.size() <= kMostProposedBlindly) {
      for (const Option& option : options_) of(option);
    }
    if (parameter_.type == Type::flag) co_await read_sense();
    note_units();
    note_written();
    note_remembered();
    note_previous();
    note_picked();
    co_await note_meanings(matches.empty() ? kMostEmbedded : kFewOptions);
    const size_t compared = proposals_.size();
    co_await note_scores();
    if (proposals_.size() > compared) co_await note_meanings(matches.empty() ? kMostEmbedded : kFewOptions);
    co_await note_effects();
    // Leaving it out does the same.
    std::erase_if(proposals_, [&](const Proposal& it) {
      return !parameter_.is_required && it.also.empty() && it.value == parameter_.default_value;
    });
    std::vector<Evidence*> rivals;
    for (Proposal& proposal : proposals_) {
      complete(proposal);
      rivals.push_back(&proposal.evidence);
    }
    measure_leads(rivals, "strength", "strength lead");
    measure_leads(rivals, "label share", "label lead");
    measure_leads(rivals, "option effect", "option effect lead");
    measure_leads(rivals, "option purpose", "option purpose lead");
    co_return std::move(proposals_);
  }

 private:
  Proposal& of(const Option& option) {
    const auto known = std::ranges::find(proposals_, &option, &Proposal::option);
    if (known != proposals_.end()) return *known;
    Proposal& proposal = proposals_.emplace_back(&parameter_, option.value, Origin::implied);
    proposal.option = &option;
    proposal.evidence.set("strength", 0).set("label share", 0).set("named", 0);
    return proposal;
  }

  const Option* find(const Json& value) const {
    const auto found = std::ranges::find_if(options_, [&](const Option& it) { return it.value == value; });
    return found == options_.end() ? nullptr : &*found;
  }

  void note_match(const OptionMatch& match) {
    Proposal& proposal = of(*match.option);
    proposal.origin = Origin::message;
    proposal.span = match.anchor;
    proposal.also = match.spans;
    proposal.ties = parameter_.type == Type::flag || match.is_outdone ? 0 : match.ties;
    Evidence& evidence = proposal.evidence;
    evidence.set("strength", match.strength).set("label share", match.label_share).set("named", match.is_named);
    evidence.set("least likeness", match.least_likeness).set("fits date", match.fits_date);
    evidence.set("outdone", match.is_outdone).set("ties", proposal.ties);
  }

  /// "Lock it" stops something, and so does true for `locked`. A name that says nothing is true for on.
  Task<> read_sense() {
    const std::optional<Description> named =
        co_await read_description(sources_, to_lower(spaced_name(parameter_.name)));
    const float valence = named ? valence_of(named->effects) : 0;
    is_sense_clear_ = std::abs(valence) > 0.5F;
    if (is_sense_clear_ && valence < 0) sense_ = -1;
    co_return {};
  }

  /// The members of a short enum may be actions themselves, as "off", "up" and "pause" are.
  Task<> note_effects() {
    if (parameter_.type != Type::choice || options_.size() > kMostRead || !said_.has_marks()) co_return {};
    std::vector<std::string> labels;
    labels.reserve(options_.size());
    for (const Option& option : options_) labels.push_back(option.label);
    const Json read = co_await sources_.read(std::move(labels));
    const Part& head = said_.head();
    for (size_t place = 0; place < read.size(); ++place) {
      const std::optional<Description> action = description_of(read[place]);
      if (!action ||
          (!parameter_.is_required && !std::ranges::contains(proposals_, &options_[place], &Proposal::option)))
        continue;
      Evidence& evidence = of(options_[place]).evidence;
      evidence.set("option effect", shared_effects(head.effects, action->effects));
      evidence.set("option valence", valence_of(head.effects) * valence_of(action->effects));
      evidence.set("option purpose", head.purpose.cosine(action->purpose));
    }
    co_return {};
  }

  /// "38 euros" names the currency EUR.
  void note_units() {
    for (const values::Value& value : said_.values) {
      for (const values::Reading& reading : readings_of(value, parameter_.slot, said_.part_at(value.span).clock)) {
        const Option* option = find(reading.value);
        if (option == nullptr || (value.is_doubtful && value.kind != values::Value::Kind::unit)) continue;
        note_match({.option = option,
                    .spans = {value.span},
                    .anchor = value.span,
                    .label_share = 1,
                    .strength = 1,
                    .is_named = true});
        break;
      }
    }
  }

  void note_written() {
    for (const Json& written : written_) {
      const std::string text = bare_text(written);
      const Request& request = hearing_.request;
      const std::string seen =
          concat({said_.text, " ", request.context, " ", request.previous ? request.previous->result : "",
                  request.previous ? dump(request.previous->call.args) : ""});
      // The model is shown no records, so an id that it has not met elsewhere is a guess.
      const bool is_guess = parameter_.type == Type::record && !find_phrase(split_words(seen), text);
      const auto is_meant = [&](const Option& option) {
        if (parameter_.type == Type::record && same_name(text, option.label)) return true;
        return !is_guess && same_name(text, bare_text(option.value));
      };
      const auto meant = std::ranges::find_if(options_, is_meant);
      if (meant != options_.end()) of(*meant).evidence.set("model same", 1);
      is_written_unlisted_ |= meant == options_.end();
    }
  }

  void note_remembered() {
    for (const auto choice : hearing_.reading().choices(parameter_.name)) {
      const double probability = choice.probability();
      const Option* option = find(choice.value());
      if (option != nullptr && probability > 0.1) of(*option).evidence.set("memory choice", probability);
      has_choices_ = true;
    }
  }

  void note_previous() {
    const std::optional<Precedent>& previous = hearing_.request.previous;
    if (!previous || (hearing_.request.leans_back() < 0.1F && hearing_.profile.changes > 0.5F &&
                      !hearing_.request.is_one_of_several))
      return;
    // "Turn it off" keeps the room, and says afresh which way.
    if (parameter_.type == Type::flag && parameter_.is_required && said_.head().kinds[Kind::order] > 0.5F) return;
    const Words result = split_words(previous->result);
    std::vector<std::pair<size_t, const Option*>> shown;
    for (const Option* named :
         options_.maybe_named_in(split_words(concat({dump(previous->call.args), previous->result})))) {
      const Option& option = *named;
      const auto is_it = [&](const Json& value) {
        return value == option.value || (parameter_.type == Type::record && value == Json(option.label));
      };
      const bool was_used = parameter_.type == Type::flag ? is_it(hearing_.previous(parameter_))
                                                          : std::ranges::any_of(previous->call.args, is_it);
      if (was_used) {
        Proposal& proposal = of(option);
        proposal.evidence.set("was used", 1);
        if (proposal.span.empty()) proposal.origin = Origin::previous_call;
      }
      if (parameter_.type != Type::record) continue;
      std::optional<Span> place = find_phrase(result, option.label);
      if (!place) place = find_phrase(result, bare_text(option.value));
      if (place && shown.size() < kMostMatches) shown.emplace_back(place->begin, &option);
    }
    std::ranges::sort(shown);
    for (const auto& [place, option] : shown) {
      of(*option).evidence.set("in result", 1.0 / shown.size());
      listed_.push_back(option);
    }
  }

  /// "The second one", of what we offered or a result showed.
  void note_picked() {
    if (!hearing_.request.listed.empty()) listed_.clear();
    for (const Json& value : items_of(hearing_.request.listed)) {
      if (const Option* option = find(value)) listed_.push_back(option);
    }
    for (const values::Value& value : said_.values) {
      const bool is_place = value.is_ordinal && value.number >= 1 && value.number <= listed_.size();
      if (!is_place || said_.part_at(value.span).age > 0 || said_.mark_of(value.span, Mark::when) > 0.5F) continue;
      Proposal& proposal = of(*listed_[static_cast<size_t>(value.number) - 1]);
      proposal.evidence.set("picked", 1);
      proposal.origin = Origin::message;
      proposal.also.push_back(std::exchange(proposal.span, value.span));
      proposal.ties = 0;
    }
  }

  /// Whether words may stand for an option that they do not spell. "Door" stands for no door in particular, and any
  /// two names are somewhat alike.
  bool can_mean(Span span, double cosine) const {
    const std::span<const Word> words = said_.words_in(span);
    const bool is_name = span.begin > 0 && words[0].shape != Shape::lower;
    return cosine > (is_name ? kLeastCosineForNames : kLeastCosine) &&
           share_among(words, hearing_.profile.meaning_words) < 0.8F;
  }

  Task<> note_meanings(size_t most) {
    std::vector<const Option*> compared;
    for (const Proposal& proposal : proposals_) compared.push_back(proposal.option);
    if (options_.size() <= most) compared = options_.every();
    std::vector<std::string> labels;
    labels.reserve(compared.size());
    for (const Option* option : compared) labels.push_back(option->label);
    // A detail in words, such as "guitar teacher", may be what the user goes by.
    std::vector<size_t> details;
    for (const Option* option : compared) {
      const bool is_worded = !option->detail.empty() && !is_digit(option->detail[0]) && compared.size() <= kFewOptions;
      details.push_back(is_worded ? labels.size() : details.size());
      if (is_worded) labels.push_back(option->detail);
    }
    // "The window" is more like a door in general than like the front one.
    const size_t general = labels.size();
    labels.push_back(spaced_name(parameter_.name));
    std::vector<Span> spans = {{0, said_.text.size()}};
    for (const Mention& mention : said_.mentions) {
      if (mention.mark == Mark::thing || mention.mark == Mark::text) spans.push_back(mention.span);
    }
    std::vector<std::string> texts;
    texts.reserve(spans.size());
    for (const Span span : spans) texts.emplace_back(span.of(said_.text));
    for (const Json& written : written_) texts.push_back(spaced_name(bare_text(written)));

    const Cosines cosines = co_await sources_.compare(texts, std::move(labels));
    for (size_t text = 0; cosines && !compared.empty() && text < texts.size(); ++text) {
      const auto closeness = [&](size_t it) { return std::max(cosines.at(text, it), cosines.at(text, details[it])); };
      std::vector<size_t> order(compared.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, std::greater(), closeness);
      of(*compared[order[0]]);
      for (const size_t place : std::span(order).first(std::min(order.size(), kNearestKept))) {
        const bool has_room = nearest_.size() < kMostScoredByModel;
        if (has_room && !std::ranges::contains(nearest_, compared[place])) nearest_.push_back(compared[place]);
      }
      const double best = closeness(order[0]);
      const double second = order.size() > 1 ? closeness(order[1]) : 0;
      for (Proposal& proposal : proposals_) {
        const size_t place = std::ranges::find(compared, proposal.option) - compared.begin();
        const double cosine = closeness(place);
        const double lead = cosine - (place == order[0] ? second : best);
        Evidence& evidence = proposal.evidence;
        if (text == 0) {
          evidence.set("request cosine", cosine).set("request cosine lead", lead);
        } else if (text >= spans.size()) {
          evidence.raise("written cosine", cosine).raise("written cosine lead", lead);
        } else {
          const bool is_closest = lead > 0 && cosine > evidence.get("mention cosine") &&
                                  cosine > cosines.at(text, general) && can_mean(spans[text], cosine);
          if (is_closest && proposal.also.empty()) proposal.span = spans[text];
          evidence.raise("mention cosine", cosine).raise("mention cosine lead", lead);
        }
      }
    }
    co_return {};
  }

  /// Whether the model knows something that the words do not show. It never sees the records, but it can tell that
  /// "telly" is likelier to lead to one label than to the others.
  bool is_worth_scoring() const {
    if (written_.empty() || parameter_.is_list) return false;
    if (parameter_.type != Type::record) {
      const auto is_plain = [](const Proposal& it) {
        return it.evidence.get("model same") * it.evidence.get("named") > 0;
      };
      return options_.size() <= kMostScoredByModel && std::ranges::none_of(proposals_, is_plain);
    }
    const auto is_found = [](const Proposal& it) { return !it.also.empty() || it.evidence.get("was used") > 0; };
    const auto is_thing = [](const Mention& it) { return it.mark == Mark::thing; };
    return options_.size() > 1 && std::ranges::none_of(proposals_, is_found) &&
           std::ranges::any_of(said_.mentions, is_thing);
  }

  /// How much likelier the request makes each option than it would have been anyway.
  Task<> note_scores() {
    if (!is_worth_scoring()) co_return {};
    std::vector<const Option*> scored = options_.size() <= kMostScoredByModel ? options_.every() : nearest_;
    std::vector<Json> values;
    values.reserve(scored.size());
    for (const Option* it : scored) values.push_back(parameter_.type == Type::record ? Json(it->label) : it->value);
    if (scored.size() < 2) co_return {};
    const std::vector<Leaning> leanings = co_await hearing_.model->options(
        hearing_.request, hearing_.profile.tool, hearing_.attempt, parameter_, std::move(values));
    std::vector<float> lifted;
    lifted.reserve(leanings.size());
    for (const auto& [said, blank] : leanings) lifted.push_back(said - blank);
    soften(lifted);
    for (size_t i = 0; i < leanings.size(); ++i) {
      if (lifted[i] < 0.3F && !std::ranges::contains(proposals_, scored[i], &Proposal::option)) continue;
      Evidence& evidence = of(*scored[i]).evidence;
      evidence.set("model option share", lifted[i]);
      evidence.set("model option lift", leanings[i].given_request - leanings[i].given_nothing);
      // A label is longer than a member of an enum, so its own probability is on another scale.
      if (parameter_.type != Type::record) evidence.set("model option", leanings[i].given_request);
    }
    co_return {};
  }

  void complete(Proposal& proposal) const {
    Evidence& evidence = proposal.evidence;
    const Option& option = *proposal.option;
    evidence.set("options", options_.size()).raise("was used", 0).raise("in result", 0).raise("picked", 0);
    if (has_choices_) evidence.raise("memory choice", 0);
    if (!written_.empty()) evidence.set("model unlisted", is_written_unlisted_);
    for (const Json& written : written_) {
      evidence.raise("written share", share_among(plain_words(spaced_name(bare_text(written))), option.label_words));
    }
    if (parameter_.type == Type::flag) {
      const float side = option.value.get<bool>() ? 1 : -1;
      // An optional switch is seldom what the request's verb is about.
      const std::string_view fit = parameter_.is_required ? "side fits" : "optional side fits";
      evidence.set("side", side).set(fit, side * sense_ * valence_of(said_.head().effects));
      proposal.is_sense_clear = is_sense_clear_;
      evidence.set("side excepted", side * said_.mark_of(proposal.span, Mark::except));
      evidence.set("meaning said", share_among(parameter_.meaning_words, said_.words));
    }
    // "The shed door" is not the front door.
    if (const Mention* mention = said_.mention_at(proposal.span); mention != nullptr && mention->mark != Mark::amount) {
      Words known = hearing_.profile.all_words;
      for (const Words* words : {&option.label_words, &option.detail_words}) {
        known.insert(known.end(), words->begin(), words->end());
      }
      if (evidence.get("named") > 0) known.push_back(said_.words_in(proposal.span).front());
      // Words that fit an option only by their meaning are all strange, which says nothing more.
      const Span core = said_.core_of(mention->span);
      if (!proposal.also.empty())
        evidence.set("strange words", core.empty() ? 0 : 1 - share_among(said_.words_in(core), known));
    }
    if (parameter_.type == Type::record) proposal.origin = Origin::record;
  }

  Sources& sources_;
  const Hearing& hearing_;
  const Utterance& said_;
  const Parameter& parameter_;
  const OptionIndex& options_;
  std::vector<Json> written_;
  Proposals proposals_;
  std::vector<const Option*> listed_;
  std::vector<const Option*> nearest_;
  bool is_written_unlisted_ = false;
  bool has_choices_ = false;
  float sense_ = 1;
  bool is_sense_clear_ = false;
};

}  // namespace

Task<> propose_options(Sources& sources, const Hearing& hearing, const Parameter& parameter, Proposals& proposals) {
  OptionProposer proposer(sources, hearing, parameter);
  for (Proposal& proposal : co_await proposer.run()) proposals.push_back(std::move(proposal));
  co_return {};
}

}  // namespace pipit::deciding
