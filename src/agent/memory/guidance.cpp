#include "agent/memory/guidance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "agent/small/decide.h"
#include "base/text.h"

namespace pipit {
namespace {

/// How much a nat of the model's counts against one of memory's. Set on held-out examples.
constexpr double kModelWeight = 0.5;
/// Each argument costs the model about this many nats even when it is right.
constexpr double kArgumentCost = 2;
/// Where the wrong call would do harm, the likeliest must be at least this likely, or the user is asked.
constexpr double kRiskyProbability = 0.8;

constexpr const char* kNoTool = "No tool fits this request, so you cannot act on it. Answer briefly, in words.";
constexpr const char* kForbidden = "The user wants nothing done. Say briefly that you will leave things as they are.";
constexpr const char* kUnclear = "The request is unclear, so nothing was done. Ask briefly what the user means.";

/// `Advice` in bindings/memory/types.ts.
class Advice {
 public:
  explicit Advice(const Json& json)
      : examples(read_recalled(member(json, "examples"))), json_(json), tools_(texts_of(json, "tools")) {
    // The nearest goes last, next to the request.
    std::ranges::reverse(examples);
    for (const Json& draft : items_of(member(json, "drafts"))) {
      drafts.push_back({"", ToolCall{text_of(draft, "tool"), member(draft, "args")}, number_of(draft, "probability")});
    }
  }

  bool is(std::string_view verdict) const { return text_of(json_, "verdict") == verdict; }
  bool has(std::string_view flag) const { return flag_of(json_, flag); }

  /// Whether the call is one of the drafts.
  bool holds_call() const {
    if (is("consider") || has("incomplete") || drafts.empty()) return false;
    return is("settle") || drafts.size() > 1 || drafts[0].score >= kRiskyProbability;
  }

  void narrow(Transcript& transcript, Question& question) const {
    std::erase_if(question.offer.tools, [&](const Tool& tool) { return std::ranges::count(tools_, tool.name) == 0; });
    transcript.recalled = examples;
  }

  std::vector<Example> examples;
  /// Each one's score is its probability.
  std::vector<Example> drafts;

 private:
  const Json& json_;
  std::vector<std::string> tools_;
};

/// The values in the order that the request gives them, which is how a model would copy them.
std::string write_in_order(const std::string& request, const ToolCall& call, bool with_tool) {
  const std::string said = to_lower(request);
  std::vector<size_t> places;
  std::vector<std::string> members;
  for (const auto& [name, value] : members_of(call.args)) {
    const size_t place = said.find(to_lower(value.is_string() ? as_text(value) : dump(value)));
    const auto next = places.insert(std::ranges::upper_bound(places, place), place);
    members.insert(members.begin() + (next - places.begin()), concat({dump(name), ": ", spaced(value)}));
  }
  return concat({with_tool ? call.tool : "", with_tool ? " {" : "{", join(members, ", "), "}"});
}

/// Multiplies each draft's probability by what the model makes of it, after seeing the nearest examples.
Task<> weigh_drafts(Model& model, const std::string& prompt, Advice& advice) {
  const bool with_tool = advice.drafts[0].call->tool != advice.drafts[1].call->tool;
  Request request;
  request.messages.push_back({Message::Role::system, "Extract the arguments of each request as JSON."});
  for (const Example& example : advice.examples) {
    request.messages.push_back({Message::Role::user, example.prompt});
    request.messages.push_back({Message::Role::assistant, write_in_order(example.prompt, *example.call, with_tool)});
  }
  request.messages.push_back({Message::Role::user, prompt});
  std::vector<std::string> candidates;
  candidates.reserve(advice.drafts.size());
  for (const Example& draft : advice.drafts) candidates.push_back(write_in_order(prompt, *draft.call, with_tool));
  if (model.prompt_budget() > 0 && estimate_tokens(request.messages) > model.prompt_budget()) co_return {};

  const std::vector<std::vector<double>> scores = co_await model.score(std::move(request), std::move(candidates));
  double total = 1e-300;
  for (size_t i = 0; i < advice.drafts.size(); ++i) {
    Example& draft = advice.drafts[i];
    const double nats =
        std::accumulate(scores.at(i).begin(), scores.at(i).end(), kArgumentCost * draft.call->args.size());
    total += draft.score *= std::exp(kModelWeight * nats);
  }
  for (Example& draft : advice.drafts) draft.score /= total;
  co_return {};
}

/// Any model but our own has the last word, and gets the draft as a hint. One that takes a grammar is likely to be
/// small, and such a model follows an example with the very same request far better than it follows a note.
void assist(const Model& model, Transcript& transcript, Question& question, const Advice& advice) {
  const bool knows_tool = advice.is("settle") || advice.is("fill");
  const bool has_draft = knows_tool && !advice.drafts.empty() && !advice.has("incomplete");
  if (knows_tool && model.traits.grammar) advice.narrow(transcript, question);
  const std::string& prompt = transcript.current.prompt;
  if (!transcript.recalled.empty() && transcript.recalled.back().prompt == prompt) return;

  if (model.traits.grammar && (has_draft || advice.is("decline"))) {
    transcript.recalled.push_back({prompt, has_draft ? advice.drafts[0].call : std::nullopt});
  } else if (advice.is("settle")) {
    const ToolCall& call = *advice.drafts[0].call;
    transcript.context += concat({transcript.context.empty() ? "" : "\n", "Earlier examples suggest starting with ",
                                  call.tool, " and ", spaced(call.args), ". Check that against the request."});
  }
}

/// Whether the request may answer a question that the model asked, or is one that the app pinned a call for.
bool needs_whole_prompt(const Transcript& transcript, const Advice& advice) {
  const bool follows_words = !transcript.history.empty() && transcript.history.back().exchanges.empty() &&
                             contains(transcript.history.back().answer, "?");
  return (follows_words && !advice.is("settle") && !advice.has("forbidden")) ||
         std::ranges::count(transcript.pinned, transcript.current.prompt, &Example::prompt) > 0;
}

}  // namespace

Task<std::optional<Decision>> consult_memory(Model& model, Transcript& transcript, Question& question,
                                             const Json& recollection) {
  if (!member(recollection, "advice").is_object()) co_return std::nullopt;
  Advice advice(member(recollection, "advice"));
  if (needs_whole_prompt(transcript, advice)) co_return std::nullopt;
  if (!model.traits.local) {
    assist(model, transcript, question, advice);
    co_return std::nullopt;
  }
  if (advice.is("decline"))
    co_return co_await small::answer(model, transcript, advice.has("forbidden") ? kForbidden : kNoTool);

  if (advice.holds_call()) {
    if (advice.drafts.size() > 1) co_await weigh_drafts(model, transcript.current.prompt, advice);
    const Example& best = *std::ranges::max_element(advice.drafts, {}, &Example::score);
    if (advice.has("risky") && best.score < kRiskyProbability)
      co_return co_await small::answer(model, transcript, kUnclear);
    const std::string fault = question.check ? co_await question.check(*best.call) : std::string();
    const Source source = advice.drafts.size() == 1 ? Source::memory : Source::model;
    if (fault.empty()) co_return Decision{.calls = {*best.call}, .source = source};
  }
  advice.narrow(transcript, question);
  question.force_trained_call = advice.is("fill");
  if (advice.is("consider") && !advice.drafts.empty() && !advice.has("incomplete"))
    question.suggestion = advice.drafts[0].call;
  co_return std::nullopt;
}

}  // namespace pipit
