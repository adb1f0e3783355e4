#include "memory/advice/advice.h"

#include <algorithm>
#include <list>

#include "memory/advice/echo.h"
#include "memory/advice/follow_up.h"
#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

constexpr size_t kContenders = 4;
constexpr size_t kExamplesShown = 4;
constexpr size_t kMaxOptionsTried = 8;
/// A draft that is right this often beats what a small model would make of the request.
constexpr float kSettlingConfidence = 0.5F;
/// How far above its floor a score must be for the request to be in scope without doubt.
constexpr float kSureMargin = 0.04F;
/// A tool that scores this share of the best score is a rival.
constexpr float kRivalShare = 0.85F;
/// A description with this cosine may fit, whatever the examples say.
constexpr float kPossibleFit = 0.2F;
/// A few examples show only a few of the ways to ask for a tool.
constexpr size_t kExamplesForCoverage = 8;

Json verdict(std::string_view name) { return Object().set("verdict", name); }

Json encode_draft(const std::string& tool, const Json& args, float probability) {
  return Object().set("tool", tool).set("args", args).set("probability", static_cast<double>(probability));
}

class Advisor {
 public:
  Advisor(const Query& query, const Store& store, Catalogue& catalogue)
      : query_(query), store_(store), catalogue_(catalogue), ranking_(rank_tools(query, store, catalogue)) {
    for (const Candidate& candidate : ranking_.candidates) {
      if (contenders_.size() < kContenders && candidate.score > 0) interpret(candidate.tool);
    }
  }

  Json advise(const std::optional<ToolCall>& previous) {
    if (Json advice = previous ? follow_up(*previous) : Json(); !advice.is_null()) return advice;
    if (const std::optional<uint32_t> id = find_repeat(query_, store_)) {
      if (Json advice = repeat(store_.entries()[*id]); !advice.is_null()) return advice;
    }
    Json advice = route();
    // The model sees the conversation, and so may understand what memory could not.
    const bool refers = previous && (is_linked(query_.sentence) || query_.sentence.has(kPronoun));
    const std::string& name = text_of(advice, "verdict");
    return refers && name != "settle" && !flag_of(advice, "forbidden") ? Json() : advice;
  }

 private:
  /// Null for "no call", and for a tool that is not offered.
  const Interpretation* interpret(const std::string& tool) {
    const Offered* offered = catalogue_.find(tool);
    if (offered == nullptr) return nullptr;
    for (const Interpretation& known : contenders_) {
      if (known.knowledge->offered == offered) return &known;
    }
    return &contenders_.emplace_back(catalogue_.knowledge(*offered, store_), query_.sentence);
  }

  Candidate candidate_of(const Interpretation& it) const {
    const auto found = std::ranges::find(ranking_.candidates, it.knowledge->name(), &Candidate::tool);
    return found == ranking_.candidates.end() ? Candidate() : *found;
  }

  Json follow_up(const ToolCall& previous) {
    const Interpretation* same = interpret(previous.tool);
    if (same == nullptr || ranking_.is_foreign) return nullptr;
    if (same->is_forbidden && is_linked(query_.sentence)) return forbid();
    if (const std::optional<Json> args = continue_call(*same, previous)) return settle(*same, *args, 1);
    for (const Interpretation& other : contenders_) {
      const bool is_named =
          !are_opposite_tools(other.knowledge->name(), previous.tool) || other.has_word_against(*same->knowledge);
      if (&other == same || !is_named) continue;
      if (const std::optional<Json> args = continue_call(other, previous)) return settle(other, *args, 1);
    }
    const Candidate& best = ranking_.candidates[0];
    const bool is_other_request =
        best.tool != previous.tool && best.score >= best.floor && !are_opposite_tools(best.tool, previous.tool);
    const std::optional<Json> args = is_other_request ? std::nullopt : replace_text(*same, previous);
    return args ? settle(*same, *args, kSettlingConfidence) : Json();
  }

  Json repeat(const Entry& example) {
    if (example.tool.empty()) return verdict("decline");
    const Interpretation* it = interpret(example.tool);
    const Json args = value_of(example.args);
    if (it == nullptr || !it->is_valid(args) || has_worked_out_date(query_.sentence, args)) return nullptr;
    return it->is_forbidden && example.learned ? forbid() : settle(*it, args, 1);
  }

  Json route() {
    if (const std::optional<uint32_t> id = find_paraphrase(query_, store_, catalogue_.baseline())) {
      const Entry& example = store_.entries()[*id];
      if (example.tool.empty()) return verdict("decline");
      const Interpretation* it = interpret(example.tool);
      const Json args = value_of(example.args);
      if (it != nullptr && !ranking_.is_foreign && is_plain(*it) && !has_bare_rival(*it)) {
        const bool is_shared = it->is_valid(args) && shares_arguments(*it, example);
        return is_shared ? settle(*it, args, 1) : draft(*it);
      }
    }
    const Candidate& best = ranking_.candidates[0];
    const Interpretation* it = interpret(best.tool);
    if (it != nullptr && it->is_forbidden) return forbid();
    if (best.score < best.floor || best.tool.empty()) return out_of_scope(best);
    if (it == nullptr) return nullptr;
    if (const Interpretation* opposite = it->is_opposed ? named_opposite(*it) : nullptr) it = opposite;
    if (it->is_forbidden) return forbid();
    if (it->is_no_order && can_do_opposite(*it)) return verdict("decline");
    if (it->has_second_request) return nullptr;
    if (best.examples == 0 || has_bare_rival(*it)) return consider();
    if (best.score < best.floor + kSureMargin || !is_plain(*it)) return consider(it);
    return ranking_.is_foreign ? guide("fill", {it}) : decide_between(*it);
  }

  static bool is_plain(const Interpretation& it) {
    return !it.is_negated && !it.is_opposed && !it.is_no_order && !it.has_second_request;
  }

  /// The tool that has the word which this one is opposed to.
  const Interpretation* named_opposite(const Interpretation& it) const {
    for (const Interpretation& other : contenders_) {
      const bool is_opposite = are_opposite_tools(other.knowledge->name(), it.knowledge->name());
      if (is_opposite && !other.is_opposed && other.has_word_against(*it.knowledge)) return &other;
    }
    return nullptr;
  }

  const Interpretation* twin_of(const Interpretation& it) const {
    const auto twin = std::ranges::find_if(contenders_, [&](const Interpretation& other) {
      return are_opposite_tools(other.knowledge->name(), it.knowledge->name());
    });
    return twin == contenders_.end() ? nullptr : &*twin;
  }

  bool can_do_opposite(const Interpretation& it) const {
    return twin_of(it) != nullptr || std::ranges::any_of(it.knowledge->expectations, &Expectation::has_opposites);
  }

  size_t examples_of(const Offered& offered) const {
    const auto shelf = store_.shelves().find(offered.tool.name);
    return shelf == store_.shelves().end() ? 0 : shelf->second.ids.size();
  }

  float fit_of(const Offered& offered) const {
    const float baseline = catalogue_.baseline();
    return (query_.fits[&offered - catalogue_.tools().data()] - baseline) / (1 - baseline);
  }

  /// Whether a tool with no examples may be meant: its description fits better, or has a word that is strange here.
  bool has_bare_rival(const Interpretation& it) const {
    return std::ranges::any_of(catalogue_.tools(), [&](const Offered& offered) {
      if (examples_of(offered) > 0 || fit_of(offered) < kPossibleFit) return false;
      for (size_t i = 0; i < query_.sentence.words.size(); ++i) {
        if (it.strange.test(i) && offered.vocabulary.has(query_.sentence.words[i].term)) return true;
      }
      return (it.strange | it.best().copied).any() && fit_of(offered) > fit_of(*it.knowledge->offered);
    });
  }

  Json out_of_scope(const Candidate& best) {
    if (best.tool.empty() && best.score >= best.floor + kSureMargin) return verdict("decline");
    const bool may_fit = std::ranges::any_of(catalogue_.tools(), [&](const Offered& offered) {
      const size_t examples = examples_of(offered);
      return examples < kExamplesForCoverage && fit_of(offered) >= kPossibleFit * (examples == 0 ? 1 : 1.5F);
    });
    if (may_fit) return consider();
    // An embedder that does not know the language gives low scores to everything.
    return ranking_.is_foreign ? Json() : verdict("decline");
  }

  Json decide_between(const Interpretation& it) {
    const Interpretation* twin = twin_of(it);
    if (twin != nullptr) {
      const bool is_named = it.has_word_against(*twin->knowledge);
      const bool is_twin_named = twin->has_word_against(*it.knowledge) && !twin->is_opposed;
      if (is_twin_named && !is_named) return is_plain(*twin) ? draft(*twin) : consider();
      if (!is_named || (is_twin_named && !leads(it, *twin, 0.5F))) return choose({&it, twin}, true);
    }
    for (const Interpretation& other : contenders_) {
      if (&other == &it || &other == twin || leads(it, other, kRivalShare)) continue;
      if (other.reading.missing.empty() && other.strange.count() <= it.strange.count())
        return choose({&it, &other}, false);
    }
    return draft(it);
  }

  bool leads(const Interpretation& it, const Interpretation& other, float share) const {
    return candidate_of(other).score < share * candidate_of(it).score;
  }

  /// The tool is known. What is left is its arguments.
  Json draft(const Interpretation& it) {
    const Reading& reading = it.reading;
    if (reading.missing.size() == 1 && it.strange.any()) {
      if (Json advice = choose_option(it, reading.missing[0]); !advice.is_null()) return advice;
    }
    // A value that the request does not give must not be invented, so the model may still answer in words.
    if (!reading.missing.empty() || reading.is_ambiguous || !it.is_valid(it.best().args)) return consider(&it);
    if (it.confidence() >= kSettlingConfidence) return settle(it, it.best().args, it.confidence());
    return guide("fill", {&it});
  }

  /// The request may name the one missing value in words that no example has.
  Json choose_option(const Interpretation& it, const std::string& name) {
    const Expectation& expectation = *it.knowledge->expectation(name);
    if (expectation.options.empty() || expectation.options.size() > kMaxOptionsTried) return nullptr;
    Json advice = guide("choose", {&it});
    Json& drafts = advice["drafts"] = Json::array();
    for (const std::string& option : expectation.options) {
      Json args = it.best().args;
      args[name] = value_of(option);
      if (it.is_valid(args))
        drafts.push_back(encode_draft(it.knowledge->name(), args, 1.0F / expectation.options.size()));
    }
    advice["risky"] = true;
    return drafts.size() < 2 ? Json() : advice;
  }

  Json choose(const std::vector<const Interpretation*>& tools, bool is_risky) {
    Json advice = guide("choose", tools);
    Json& drafts = advice["drafts"] = Json::array();
    float total = 0;
    for (const Interpretation* it : tools) total += candidate_of(*it).score;
    for (const Interpretation* it : tools) {
      if (!it->reading.missing.empty() || !it->is_valid(it->best().args)) return guide("consider", tools);
      drafts.push_back(encode_draft(it->knowledge->name(), it->best().args, candidate_of(*it).score / total));
    }
    advice["risky"] = is_risky;
    return advice;
  }

  Json settle(const Interpretation& it, const Json& args, float confidence) {
    Json advice = guide("settle", {&it});
    advice["drafts"] = Json::array();
    advice["drafts"].push_back(encode_draft(it.knowledge->name(), args, confidence));
    return advice;
  }

  static Json forbid() { return Object().set("verdict", "decline").set("forbidden", true); }

  /// Leaves it to the model whether to call, among the tools that could be meant.
  Json consider(const Interpretation* first = nullptr) {
    std::vector<const Interpretation*> tools;
    const auto add = [&](const Interpretation* it) {
      if (it != nullptr && tools.size() < kContenders && std::ranges::count(tools, it) == 0) tools.push_back(it);
    };
    add(first);
    const size_t best_fit = std::ranges::max_element(query_.fits) - query_.fits.begin();
    if (first == nullptr) add(interpret(catalogue_.tools()[best_fit].tool.name));
    for (const Candidate& candidate : ranking_.candidates) {
      const Offered* offered = catalogue_.find(candidate.tool);
      if (offered == nullptr) continue;
      const bool may_fit = candidate.examples == 0 && fit_of(*offered) >= kPossibleFit;
      if (may_fit || candidate.score >= ranking_.candidates[0].score / 2) add(interpret(candidate.tool));
    }
    return guide("consider", tools);
  }

  Json guide(std::string_view name, const std::vector<const Interpretation*>& tools) const {
    std::vector<std::string> names;
    Json drafts = Json::array();
    Json copied = Json::object();
    for (const Interpretation* it : tools) {
      names.push_back(it->knowledge->name());
      copied[names.back()] = text_array(copied_arguments(*it->knowledge));
      for (const Draft& draft : it->reading.drafts) {
        const bool is_usable =
            it == tools[0] && is_plain(*it) && !ranking_.is_foreign && it->knowledge->skill.examples > 0;
        if (is_usable && it->is_valid(draft.args))
          drafts.push_back(encode_draft(names.back(), draft.args, draft.probability));
      }
    }
    Json examples = Json::array();
    for (const Hit& hit : query_.hits) {
      const Entry& entry = store_.entries()[hit.id];
      if (examples.size() < kExamplesShown && std::ranges::count(names, entry.tool) > 0)
        examples.push_back(encode(entry));
    }
    Object advice;
    advice.set("verdict", name).set("tools", names).set("drafts", std::move(drafts));
    return advice.set("examples", std::move(examples)).set("copied", std::move(copied));
  }

  /// The free texts that the examples always took from the request, word for word.
  std::vector<std::string> copied_arguments(const Knowledge& knowledge) const {
    std::vector<std::string> names;
    for (const Argument& argument : knowledge.skill.arguments) {
      const Expectation* expectation = knowledge.expectation(argument.name);
      const bool is_verbatim =
          argument.copied == argument.given && argument.copying.style == Copying::Style::as_written;
      if (is_verbatim && expectation != nullptr && expectation->options.empty()) names.push_back(argument.name);
    }
    return names;
  }

  const Query& query_;
  const Store& store_;
  Catalogue& catalogue_;
  Ranking ranking_;
  /// A list, since what `interpret` returns must stay where it is.
  std::list<Interpretation> contenders_;
};

}  // namespace

Json advise(const Query& query, const std::optional<ToolCall>& previous, const Store& store, Catalogue& catalogue) {
  const Sentence& sentence = query.sentence;
  if (query.hits.empty() || catalogue.tools().empty() || sentence.words.empty() || sentence.is_cut) return nullptr;
  catalogue.make_room();
  return Advisor(query, store, catalogue).advise(previous);
}

}  // namespace pipit::memory
