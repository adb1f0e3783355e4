#include "memory/advice/advice.h"

#include <algorithm>

#include "memory/advice/contenders.h"
#include "memory/advice/echo.h"
#include "memory/advice/follow_up.h"
#include "memory/advice/verdict.h"

namespace pipit::memory {
namespace {

using enum Verdict::Kind;

constexpr size_t kMaxOptionsTried = 8;
/// A draft that is right this often beats what a small model would make of the request.
constexpr float kSettlingConfidence = 0.5F;
/// Within this of its floor, a score says neither that the request is in scope nor that it is not.
constexpr float kDoubtfulMargin = 0.03F;
/// A tool that scores this share of the best score is a rival.
constexpr float kRivalShare = 0.85F;

Verdict settled(const Interpretation& it, const Json& args, float confidence = 1) {
  Verdict verdict = {settle, {&it}};
  verdict.drafts.push_back({&it, args, confidence});
  return verdict;
}

Verdict forbidden() { return {.kind = decline, .is_forbidden = true}; }

/// A request that gives all that a tool needs, from its own options, is likelier to be for it.
float option_evidence(const Interpretation& it) {
  constexpr float kPerWord = 0.04F;
  const WordSet chosen = it.best().claimed & ~it.best().copied;
  return it.reading.missing.empty() ? kPerWord * static_cast<float>(std::min<size_t>(chosen.count(), 2)) : 0;
}

/// Whether a word that the tool does not know may turn the request round, as in "open the lock".
bool has_strange_pole(const Interpretation& it) {
  for (size_t i = 0; i < it.sentence->words.size(); ++i) {
    if (it.strange.test(i) && is_polar(cue_term(*it.sentence, i))) return true;
  }
  return false;
}

/// The request may name the one missing value in words that no example has.
Verdict choose_option(const Interpretation& it) {
  const Expectation& missing = *it.knowledge->expectation(it.reading.missing[0]);
  Verdict verdict = {.kind = choose, .tools = {&it}, .is_risky = true};
  for (const std::string& option : missing.options) {
    Json args = it.best().args;
    args[missing.name] = value_of(option);
    if (it.is_valid(args)) verdict.drafts.push_back({&it, std::move(args), 1.0F / missing.options.size()});
  }
  return verdict;
}

class Advisor {
 public:
  Advisor(const Query& query, const Store& store, Catalogue& catalogue)
      : query_(query), store_(store), baseline_(catalogue.baseline()), contenders_(query, store, catalogue) {}

  Verdict advise(const std::optional<ToolCall>& previous) {
    Verdict verdict = previous ? follow_up(*previous) : Verdict();
    if (verdict.kind == stand_back) verdict = repeat();
    if (verdict.kind != stand_back) return verdict;
    verdict = paraphrase();
    if (verdict.kind == stand_back) verdict = route();
    // The model sees the conversation, and so may understand what memory could not.
    const bool refers = previous && (is_linked(query_.sentence) || query_.sentence.has(kPronoun));
    return refers && verdict.kind != settle && !verdict.is_forbidden ? Verdict() : verdict;
  }

 private:
  Verdict follow_up(const ToolCall& previous) {
    const Interpretation* same = contenders_.interpret(previous.tool);
    if (same == nullptr || contenders_.is_foreign()) return {};
    if (same->is_forbidden && is_linked(query_.sentence)) return forbidden();
    if (const std::optional<Json> args = continue_call(*same, previous)) return settled(*same, *args);
    const Interpretation* twin = contenders_.twin_of(*same);
    for (const Interpretation& other : contenders_.all()) {
      if (&other == same || (&other == twin && !other.has_word_against(*same->knowledge))) continue;
      if (const std::optional<Json> args = continue_call(other, previous)) return settled(other, *args);
    }
    const Candidate& best = contenders_.best();
    const bool is_near = best.tool == previous.tool || (twin != nullptr && best.tool == twin->tool());
    const std::optional<Json> args = is_near || best.margin < 0 ? replace_text(*same, previous) : std::nullopt;
    return args ? settled(*same, *args, kSettlingConfidence) : Verdict();
  }

  Verdict repeat() {
    const Entry* example = find_repeat(query_, store_);
    if (example == nullptr) return {};
    if (example->tool.empty()) return {decline};
    const Interpretation* it = contenders_.interpret(example->tool);
    const Json args = value_of(example->args);
    if (it == nullptr || !it->is_valid(args) || has_worked_out_date(query_.sentence, args)) return {};
    return settled(*it, args);
  }

  Verdict paraphrase() {
    const Entry* example = find_paraphrase(query_, store_, baseline_);
    if (example == nullptr) return {};
    if (example->tool.empty()) return {decline};
    const Interpretation* it = contenders_.interpret(example->tool);
    if (it == nullptr || contenders_.is_foreign() || !it->is_plain() || contenders_.has_bare_rival(*it)) return {};
    // Opposite tools have near vectors, so between them only words decide.
    const Interpretation* twin = contenders_.twin_of(*it);
    if (twin != nullptr && (!it->has_word_against(*twin->knowledge) || has_strange_pole(*it))) return {};
    if (const Interpretation* plainer = plainer_reading(*it, *example)) return draft(*plainer);
    const Json args = value_of(example->args);
    if (it->is_valid(args) && shares_arguments(*it, *example)) return settled(*it, args);
    return it->reading.missing.empty() ? draft(*it) : Verdict();
  }

  /// Another tool that knows every word of the request, and not every word of the example. A correction of "turn on
  /// the night light" then says nothing about "turn on the light".
  const Interpretation* plainer_reading(const Interpretation& it, const Entry& example) const {
    for (const Interpretation& other : contenders_.all()) {
      const bool is_whole = other.strange.none() && other.best().copied.none() && other.reading.missing.empty();
      if (&other == &it || !is_whole || !other.is_plain() || other.reading.familiar.none()) continue;
      const Sentence sentence(example.prompt);
      if (Interpretation(*other.knowledge, sentence).strange.any()) return &other;
    }
    return nullptr;
  }

  Verdict route() {
    const Candidate& best = contenders_.best();
    const Interpretation* it = contenders_.interpret(best.tool);
    if (it != nullptr && it->is_forbidden) return forbidden();
    const float margin = best.margin + (it == nullptr ? 0 : option_evidence(*it));
    if (margin < -kDoubtfulMargin || best.tool.empty()) return out_of_scope();
    if (it == nullptr) return {};
    const Interpretation* twin = contenders_.twin_of(*it);
    if (twin != nullptr && twin->has_word_against(*it->knowledge) && !twin->is_opposed &&
        (it->is_opposed || !it->has_word_against(*twin->knowledge))) {
      std::swap(it, twin);
    }
    const bool has_opposite =
        twin != nullptr || std::ranges::any_of(it->knowledge->expectations, &Expectation::has_opposites);
    // A small model would answer "is the door locked?" by locking it.
    if (it->is_no_order && has_opposite && !contenders_.has_bare_rival(*it)) return {decline};
    if (it->has_second_request) return {};
    if (margin < kDoubtfulMargin || !it->is_plain() || contenders_.has_bare_rival(*it)) return considered(it);
    if (it->knowledge->skill.examples == 0) return considered(it);
    return contenders_.is_foreign() ? Verdict{fill, {it}} : among_rivals(*it, twin);
  }

  Verdict out_of_scope() {
    const bool is_taught = contenders_.best().tool.empty() && contenders_.best().margin >= kDoubtfulMargin;
    if (!is_taught && contenders_.has_untaught_fit()) return considered(nullptr);
    // An embedder that does not know the language gives low scores to everything.
    return {contenders_.is_foreign() && !is_taught ? stand_back : decline};
  }

  Verdict among_rivals(const Interpretation& it, const Interpretation* twin) {
    const auto is_close = [&](const Interpretation& other, float share) {
      return contenders_.score_of(other) >= share * contenders_.score_of(it);
    };
    if (twin != nullptr && (!twin->is_opposed || has_strange_pole(it)) &&
        twin->reading.missing.size() <= it.reading.missing.size()) {
      const bool is_contested = twin->has_word_against(*it.knowledge) && is_close(*twin, 0.5F);
      if (is_contested || !it.has_word_against(*twin->knowledge) || has_strange_pole(it))
        return chosen_between(it, *twin, true);
    }
    for (const Interpretation& other : contenders_.all()) {
      if (&other == &it || &other == twin || !is_close(other, kRivalShare) || !other.is_plain()) continue;
      if (other.reading.missing.empty() && other.strange.count() <= it.strange.count())
        return chosen_between(it, other, false);
    }
    return draft(it);
  }

  /// The tool is known. What is left is its arguments.
  Verdict draft(const Interpretation& it) {
    const Reading& reading = it.reading;
    if (reading.missing.size() == 1 && it.strange.any()) {
      Verdict verdict = choose_option(it);
      if (verdict.drafts.size() >= 2 && verdict.drafts.size() <= kMaxOptionsTried) return verdict;
    }
    // A value that the request does not give must not be invented, so the model may still answer in words.
    if (!reading.missing.empty() || reading.is_ambiguous || !it.is_valid(it.best().args)) return {consider, {&it}};
    if (it.confidence() >= kSettlingConfidence && !it.is_incomplete())
      return settled(it, it.best().args, it.confidence());
    return with_drafts({fill, {&it}});
  }

  Verdict chosen_between(const Interpretation& first, const Interpretation& second, bool is_risky) const {
    Verdict verdict = {.kind = choose, .tools = {&first, &second}, .is_risky = is_risky};
    const float total = contenders_.score_of(first) + contenders_.score_of(second) + 1e-6F;
    for (const Interpretation* it : verdict.tools) {
      if (!it->reading.missing.empty() || !it->is_valid(it->best().args)) return {consider, verdict.tools};
      // Vectors hardly tell opposites apart, so between those the scores are no evidence.
      verdict.drafts.push_back({it, it->best().args, is_risky ? 0.5F : contenders_.score_of(*it) / total});
    }
    return verdict;
  }

  Verdict considered(const Interpretation* first) {
    Verdict verdict = {consider, contenders_.shortlist(first)};
    return verdict.tools.empty() ? Verdict{decline} : with_drafts(std::move(verdict));
  }

  Verdict with_drafts(Verdict verdict) const {
    const Interpretation& it = *verdict.tools[0];
    const bool is_readable = it.knowledge->skill.examples > 0 && !contenders_.is_foreign();
    // With none of the tool's own words, free text is only what is left over.
    const bool is_leftover = verdict.kind == consider && it.best().copied.any() && it.reading.familiar.none();
    if (!is_readable || is_leftover || it.is_negated || it.is_opposed || it.reading.is_ambiguous) return verdict;
    for (const Draft& draft : it.reading.drafts) {
      if (it.is_valid(draft.args)) verdict.drafts.push_back({&it, draft.args, draft.probability});
    }
    return verdict;
  }

  const Query& query_;
  const Store& store_;
  float baseline_;
  Contenders contenders_;
};

}  // namespace

Json advise(const Query& query, const std::optional<ToolCall>& previous, const Store& store, Catalogue& catalogue) {
  const Sentence& sentence = query.sentence;
  if (query.hits.empty() || catalogue.tools().empty() || sentence.words.empty() || sentence.is_cut) return nullptr;
  catalogue.make_room();
  Advisor advisor(query, store, catalogue);
  return encode(advisor.advise(previous), query, store);
}

}  // namespace pipit::memory
