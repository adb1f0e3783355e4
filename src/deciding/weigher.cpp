#include "deciding/weigher.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "deciding/checks.h"
#include "deciding/labels.h"
#include "deciding/shortlist.h"
#include "language/likeness.h"
#include "replying/wording.h"

namespace pipit::deciding {
namespace {

using Advice = Weighing::Advice;

/// A wrong lookup changes nothing, but its result is taken for the answer. Below this, nearly half are wrong.
constexpr double kBarForLookups = 0.7;
/// Below this, a tool is not drafted.
constexpr double kLeastToDraft = 0.08;
/// Below this, we say that we cannot, since a question would more often be beside the point.
constexpr double kLeastToAsk = 0.3;
/// From here up, the reader and memory are so seldom wrong that the model is not worth waiting for.
constexpr double kSureWithoutModel = 0.95;

/// A tool with this share of the likeliest one's probability is drafted too.
constexpr double kCloseRival = 0.5;

constexpr size_t kMostExplained = 4;

bool is_same_request(std::string_view a, std::string_view b) {
  return std::ranges::equal(plain_words(a), plain_words(b), {}, &Word::text, &Word::text);
}

}  // namespace

Weigher::Weigher(Sources& sources, Model* model, const Setting& setting, const Question& question)
    : sources_(sources), model_(model), setting_(setting), question_(question) {}

Task<Utterance> Weigher::read(std::string text, values::Clock clock) {
  Utterance said{.text = std::string(trim(text))};
  said.words = split_words(said.text);
  said.labels.resize(said.words.size());
  said.parts.push_back({.span = {0, said.text.size()}, .clock = clock});
  said.values = co_await values::find_values(sources_.host, said.text, std::move(clock));
  const Json labels = co_await sources_.read(std::vector(1, said.text));
  if (!labels.empty() && apply_labels(said, labels.front())) co_return said;
  if (model_ != nullptr) {
    said.parts[0].kinds = co_await label_by_model(*model_, said.text);
    said.labeller = Utterance::Labeller::model;
    co_return said;
  }
  // With nobody to read it, a confirmation can still be answered in our own words for yes and no.
  for (const auto& [side, kind] : {std::pair(true, Kind::yes), std::pair(false, Kind::no)}) {
    said.parts[0].kinds.of[static_cast<size_t>(kind)] = is_same_request(said.text, setting_.voice.show(side)) ? 1 : 0;
  }
  co_return said;
}

Task<> Weigher::choose_tools(std::string text, std::vector<std::string> kept) {
  const Transcript& transcript = setting_.transcript;
  const size_t budget = model_ == nullptr ? SIZE_MAX : model_->prompt_budget();
  const size_t taken = estimate_tokens(concat({transcript.instructions, transcript.context, text}));
  const Shelf shelf{*setting_.catalog, question_.offer.tools, budget - std::min(taken, budget)};
  profiles_ = co_await shortlist(sources_, shelf, std::move(text), std::move(kept));
  co_await setting_.catalog->describe(sources_, profiles_);
  for (Profile& profile : profiles_) replying::relabel(setting_.voice, profile);
  co_await fetch_records();
  if (model_ != nullptr) proposer_ = std::make_unique<ModelProposer>(*model_, transcript, profiles_);
  co_return {};
}

Task<> Weigher::fetch_records() {
  sources_.forget_records();
  for (Profile& profile : profiles_) co_await sources_.fetch_records(profile);
  co_return {};
}

double Weigher::bar_for(const Candidate& candidate) const {
  // A tool that only reads like a lookup, and is being told to alter something, may well do so.
  const Profile& profile = *candidate.profile;
  const bool is_lookup =
      profile.tool.read_only.value_or(profile.changes < 0.5F && candidate.evidence.get("alters by lookup") < 0.5F);
  return is_lookup ? std::min(kBarForLookups, setting_.min_confidence) : setting_.min_confidence;
}

Task<Weighing> Weigher::try_tool(ModelProposer* model, const Request& request, const Candidate& candidate,
                                 Json taught) {
  const bool is_taught = !taught.is_null();
  Weighing weighing{.request = request, .bar = bar_for(candidate)};
  Draft& draft = weighing.draft.emplace(
      co_await draft_calls({sources_, model, question_.offer.tools}, request, candidate, std::move(taught)));
  for (const ToolCall& call : draft.calls) {
    if (!question_.check || !draft.is_whole()) break;
    std::string fault = co_await question_.check(call);
    if (!fault.empty()) draft.doubt = {Doubt::Kind::invalid, {}, std::move(fault)};
  }
  const double ceiling = is_taught ? 1 : ceiling_for(request, candidate);
  draft.confidence = std::min(draft.confidence, ceiling);
  const bool is_flawless = draft.doubt.kind == Doubt::Kind::none;
  // A question about the right tool is to the point even when the draft is poor, and one about the wrong tool never is.
  double worth = is_flawless ? std::sqrt(draft.confidence * draft.tool_probability) : draft.tool_probability;
  // Another kind of action, on a thing that the tool does not know, is no request with a value missing.
  const bool is_unknown = draft.doubt.kind == Doubt::Kind::missing && !draft.doubt.words.empty();
  if (is_unknown) worth *= 1 - candidate.evidence.get("effect differs");
  weighing.is_for_tool = ceiling > 0.5 && candidate.evidence.get("effect differs") < 0.5F;
  if (std::min(worth, ceiling) >= kLeastToAsk) weighing.advice = Advice::ask;
  if (is_flawless && draft.confidence >= weighing.bar) weighing.advice = Advice::act;
  co_return weighing;
}

Task<std::optional<Weighing>> Weigher::follow_example(const Request& request) {
  const std::string& text = request.said.text;
  std::optional<Example> taught;
  const Json recollection = co_await sources_.recall(text, question_.offer.tools, "");
  if (given::Remembered(recollection).none().repeats()) taught = Example{text};
  for (const auto proposal : given::Remembered(recollection).proposals()) {
    if (!proposal.repeats() || !proposal.args().is_object()) continue;
    taught = Example{text, ToolCall{proposal.tool(), proposal.args()}};
  }
  for (const Example& example : setting_.transcript.pinned) {
    if (is_same_request(example.prompt, text)) taught = example;
  }
  if (!taught) co_return std::nullopt;
  if (!taught->call) co_return Weighing{request};
  for (const Profile& profile : profiles_) {
    if (profile.tool.name != taught->call->tool) continue;
    const Candidate candidate{&profile, {}, 1};
    co_return co_await try_tool(nullptr, request, candidate, taught->call->args);
  }
  co_return std::nullopt;
}

Task<Weighing> Weigher::weigh_with(ModelProposer* model, const std::vector<Request>& ways) {
  Order order;
  for (const Request& way : ways) {
    for (Candidate& candidate : co_await rank_tools(sources_, model, way, profiles_, question_.offer.tools)) {
      order.emplace_back(std::move(candidate), &way);
    }
  }
  std::ranges::stable_sort(order, std::greater(), [](const auto& it) { return it.first.probability; });
  Weighing weighing{ways.back()};
  if (!order.empty() && order[0].first.probability >= kLeastToDraft) weighing = co_await try_best(model, order);
  for (const auto& [candidate, way] : order) {
    const std::string& tool = candidate.profile->tool.name;
    const auto is_same = [&](const auto& it) { return it.first == tool; };
    if (weighing.alternatives.size() == kMostExplained || std::ranges::any_of(weighing.alternatives, is_same)) continue;
    weighing.alternatives.emplace_back(tool, candidate.probability);
  }
  co_return weighing;
}

Task<Weighing> Weigher::try_best(ModelProposer* model, const Order& order) {
  Weighing best = co_await try_tool(model, *order[0].second, order[0].first, nullptr);
  if (best.advice == Advice::act) co_return best;
  // A draft that only lacks a value is given up for no tool but a close rival. The open call may have that value.
  const bool is_whole = best.draft->is_whole();
  const auto is_open = [&](const auto& it) { return it.first.profile == best.draft->profile && it.second->open_tool; };
  const auto second = std::find_if(order.begin() + 1, order.end(), [&](const auto& it) {
    return is_whole || is_open(it) || it.first.probability > kCloseRival * order[0].first.probability;
  });
  if (second == order.end() || (is_whole && second->first.probability < kLeastToDraft / 2)) co_return best;
  Weighing other = co_await try_tool(model, *second->second, second->first, nullptr);
  co_return other.advice < best.advice || (is_open(*second) && !is_whole && other.advice == best.advice)
      ? std::move(other)
      : std::move(best);
}

Task<Weighing> Weigher::weigh(std::vector<Request> ways) {
  const Request& last = ways.back();
  if (!last.open_tool && last.leans_back() < 0.5F) {
    if (std::optional<Weighing> taught = co_await follow_example(last)) co_return std::move(*taught);
  }
  // Only the model reads the context.
  if (!proposer_ || ((sources_.has_memory || last.said.has_marks()) && last.context.empty())) {
    Weighing quick = co_await weigh_with(nullptr, ways);
    if (!proposer_ || (quick.advice == Advice::act && quick.draft->confidence >= kSureWithoutModel)) co_return quick;
  }
  co_return co_await weigh_with(proposer_.get(), ways);
}

}  // namespace pipit::deciding
