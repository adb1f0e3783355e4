#include "deciding/decider.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "deciding/explanation.h"
#include "deciding/pieces.h"
#include "replying/wording.h"

namespace pipit::deciding {
namespace {

using Advice = Weighing::Advice;

/// A message that is less likely than this to be a request by itself is taken only as going on with the open call.
constexpr float kLeastToStandAlone = 0.2F;

Decision say(std::string text) { return {.kind = Decision::Kind::answer, .text = std::move(text)}; }

Utterance latest_message(const Utterance& said) {
  Utterance latest;
  for (const Part& part : said.parts) {
    if (part.age == 0) latest.append(said, part);
  }
  return latest;
}

Json encode_question(const replying::Voice& voice, const Draft& draft) {
  const Doubt& doubt = draft.doubt;
  const char* kind = draft.is_whole() ? "confirm" : doubt.kind == Doubt::Kind::ambiguous ? "choice" : "missing";
  Json options = Json::array();
  for (const Option& option : doubt.options) {
    Object listed;
    listed.set("value", option.value).set("label", option.value.is_boolean() ? voice.show(option.value) : option.label);
    if (!option.detail.empty()) listed.set("detail", option.detail);
    options.push_back(listed.take());
  }
  Object question;
  question.set("kind", kind).set("tool", draft.profile->tool.name);
  if (!doubt.parameter.name.empty()) question.set("parameter", doubt.parameter.name);
  return question.set("options", std::move(options)).set("args", draft.calls.front().args);
}

Json grounds_of(const Draft& draft, bool has_memory) {
  const char* without_model = has_memory ? "memory" : "reader";
  return Object()
      .set("confidence", draft.confidence)
      .set("origins", draft.origins)
      .set("source", draft.asked_model ? "model" : without_model);
}

/// The calls that the user has said yes to, unless a tool has since been withdrawn.
std::optional<Decision> accept(const Json& offered, Tools tools, double certainty) {
  Decision decision;
  for (const Json& call : items_of(member(offered, "calls"))) {
    const Tool* tool = find_tool(tools, text_of(call, "tool"));
    if (tool == nullptr || !tool->parameters.check_arguments(member(call, "args")).empty()) return std::nullopt;
    decision.calls.push_back({tool->name, member(call, "args")});
    decision.grounds.emplace_back(member(offered, "grounds"))["confidence"] = certainty;
  }
  return decision.calls.empty() ? std::nullopt : std::optional(decision);
}

}  // namespace

Decider::Decider(Sources& sources, Model* model, Setting& setting, const Question& question)
    : sources_(sources),
      setting_(setting),
      weigher_(sources, model, setting, question),
      open_(OpenCall::of(setting.turns, setting.clock)) {}

Task<std::vector<Request>> Decider::ways_to_take(const Utterance& said, bool may_continue) {
  Request alone{said, find_precedent(setting_.transcript), setting_.transcript.context};
  std::vector<Request> ways;
  const bool is_labelled = said.labeller != Utterance::Labeller::nobody;
  // A call that only waits for a yes needs nothing more, so a whole request after it is a new one.
  if (open_ && !open_->offered.is_null() && said.head().requests() > 1 - kLeastToStandAlone) {
    may_continue &= said.latest_mark(Mark::back) > 0.5F;
  }
  if (open_ && may_continue && (!open_->is_set_aside || said.latest_kind(Kind::detail) > 0.5F)) {
    Request& continued = ways.emplace_back(Utterance(), alone.previous, alone.context, open_->tool, open_->listed);
    int age = static_cast<int>(open_->messages.size());
    for (const OpenCall::Said& earlier : open_->messages) {
      append_message(continued.said, co_await weigher_.read(earlier.text, earlier.clock), age--, earlier.asked);
    }
    append_message(continued.said, said, 0, open_->asked);
  }
  if (!ways.empty()) alone.passed_over = open_->tool;
  if (ways.empty() || !is_labelled || said.head().requests() >= kLeastToStandAlone) ways.push_back(alone);
  co_return ways;
}

Task<> Decider::split(const std::vector<Utterance>& pieces) {
  std::vector<Weighing> apart;
  std::optional<Precedent> planned;
  for (const Utterance& piece : pieces) {
    std::vector<Request> ways = co_await ways_to_take(piece, apart.empty());
    for (Request& way : ways) {
      way.is_one_of_several = true;
      if (planned) way.previous = planned;
    }
    const Weighing& weighing = apart.emplace_back(co_await weigher_.weigh(std::move(ways)));
    if (weighing.advice == Advice::act) planned = Precedent{piece.text, weighing.draft->calls.back(), "ok"};
  }
  if (are_separate(waiting_.front(), apart)) waiting_ = std::move(apart);
  co_return {};
}

Task<std::optional<Decision>> Decider::begin() {
  const std::string& prompt = setting_.transcript.current.prompt;
  if (prompt.size() > kMaxMessageBytes) {
    fail("limit", concat({"The request has ", std::to_string(prompt.size()),
                          " bytes, and the most for a small model or a memory is 8,192. Send a shorter one."}));
  }
  Utterance message = co_await weigher_.read(prompt, setting_.clock);
  if (open_ && std::ranges::contains(open_->answers, message.text)) take_as_name(message);
  if (open_ && agreement_of(message) > 0.5F) {
    if (std::optional<Decision> accepted = accept(open_->offered, setting_.tools, agreement_of(message))) {
      open_.reset();
      report({.request = {message}, .advice = Advice::act});
      co_return accepted;
    }
  }
  const Utterance said = without_refusals(message);
  std::vector<Request> ways = co_await ways_to_take(said, true);
  std::vector<std::string> kept;
  if (open_) kept.push_back(open_->tool);
  if (ways.front().previous) kept.push_back(ways.front().previous->call.tool);
  co_await weigher_.choose_tools(ways.front().said.text, std::move(kept));

  // With no question to decline, "cancel that" is about what was just done.
  const bool takes_back = !open_ && ways.back().leans_back() > 0.5F && message.latest_kind(Kind::refusal) < 0.5F;
  if (only_refuses(message) && !takes_back) {
    // "Do not disturb" may still be a request that the app has taught.
    const Request alone{message};
    std::optional<Weighing> taught = co_await weigher_.follow_example(alone);
    open_.reset();
    if (!taught || !taught->draft) {
      report({alone});
      co_return say(setting_.voice.say("leftAlone"));
    }
    waiting_.push_back(std::move(*taught));
    co_return std::nullopt;
  }
  waiting_.push_back(co_await weigher_.weigh(std::move(ways)));
  const std::vector<Utterance> pieces = pieces_of(said);
  if (pieces.size() > 1 && !leaves_nothing(waiting_.front(), pieces)) co_await split(pieces);
  co_return std::nullopt;
}

Decision Decider::ready_calls() {
  Decision decision;
  for (const Weighing& weighing : waiting_) {
    if (weighing.advice != Advice::act) continue;
    report(weighing);
    if (weighing.request.open_tool || (open_ && open_->tool == weighing.draft->profile->tool.name)) open_.reset();
    for (const ToolCall& call : weighing.draft->calls) {
      const auto is_same = [&](const ToolCall& it) { return it.tool == call.tool && it.args == call.args; };
      if (std::ranges::any_of(decision.calls, is_same)) continue;
      decision.calls.push_back(call);
      decision.grounds.push_back(grounds_of(*weighing.draft, sources_.has_memory));
    }
  }
  std::erase_if(waiting_, [](const Weighing& weighing) { return weighing.advice == Advice::act; });
  return decision;
}

OpenCall Decider::keep_open(const Weighing& weighing) const {
  const Utterance& said = weighing.request.said;
  OpenCall open{weighing.draft->profile->tool.name};
  if (weighing.request.open_tool) open.messages = open_->messages;
  open.messages.push_back({said.latest_text(), setting_.clock, said.parts.back().asked});
  return open;
}

Decision Decider::ask(const Weighing& weighing) {
  const Draft& draft = *weighing.draft;
  OpenCall open = keep_open(weighing);
  open.asked = draft.doubt.parameter.name;
  for (const Option& option : draft.doubt.options) {
    open.listed.push_back(option.value);
    open.answers.push_back(option.label);
    if (!option.detail.empty()) open.answers.push_back(concat({option.label, " (", option.detail, ")"}));
  }
  if (draft.is_whole()) {
    Json calls;
    for (const ToolCall& call : draft.calls)
      calls.push_back(Object().set("tool", call.tool).set("args", call.args).take());
    open.offered = Object().set("calls", std::move(calls)).set("grounds", grounds_of(draft, sources_.has_memory));
  }
  leave_open(open);
  return {.kind = Decision::Kind::question,
          .text = replying::word_question(setting_.voice, draft),
          .is_unsure = draft.is_whole() || draft.tool_probability < 0.5,
          .question = encode_question(setting_.voice, draft)};
}

void Decider::leave_open(const std::optional<OpenCall>& open) {
  setting_.transcript.current.open = open ? open->json() : Json::object();
}

void Decider::report(const Weighing& weighing) const {
  sources_.host.emit(events::Decision{.explanation = explain(weighing)});
}

Decision Decider::conclude() {
  for (const Weighing& weighing : waiting_) report(weighing);
  if (const auto asking = std::ranges::find(waiting_, Advice::ask, &Weighing::advice); asking != waiting_.end()) {
    // A question of the user's own may come in place of the answer to ours.
    const bool is_own = !asking->request.open_tool || asking->request.said.latest_kind(Kind::lookup) > 0.5F;
    if (!has_acted_ && is_own && waiting_.size() == 1) unmet_ = latest_message(asking->request.said);
    Decision decision = ask(*asking);
    waiting_.erase(asking);
    return decision;
  }
  if (has_acted_) return {.kind = Decision::Kind::done, .is_unsure = !waiting_.empty()};
  const Weighing weighing = std::move(waiting_.front());
  waiting_.clear();
  // A vague start, such as "I need to get away", is kept for the next message to build on.
  const Part& head = weighing.request.said.head();
  if (weighing.draft && !weighing.draft->is_whole() && head.requests() > 0.5F) leave_open(keep_open(weighing));
  unmet_ = latest_message(weighing.request.said);
  // A tool may be there for it, so "I can't do that" may not be true.
  return {.kind = Decision::Kind::words, .text = weighing.is_for_tool ? setting_.voice.say("unclear") : ""};
}

Task<Decision> Decider::next() {
  std::optional<Decision> decision;
  if (!std::exchange(has_begun_, true)) {
    decision = co_await begin();
  } else if (!waiting_.empty()) {
    // "Add a task, and mark it done": the second may need what the first has made.
    co_await weigher_.fetch_records();
    for (Weighing& weighing : waiting_) {
      weighing.request.previous = find_precedent(setting_.transcript);
      if (weighing.request.leans_back() > 0.5F) weighing = co_await weigher_.weigh(std::vector(1, weighing.request));
    }
  }
  if (!decision) decision = ready_calls();

  // An open call that this message did not touch waits, but only a question about a value is still worth answering.
  if (open_ && open_->asked.empty()) {
    leave_open(std::nullopt);
  } else {
    if (open_) open_->is_set_aside = true;
    leave_open(open_);
  }
  if (decision->kind == Decision::Kind::calls && decision->calls.empty()) co_return conclude();
  has_acted_ |= decision->kind == Decision::Kind::calls;
  co_return std::move(*decision);
}

std::string Decider::undone() const {
  std::vector<std::string> sentences;
  sentences.reserve(waiting_.size());
  for (const Weighing& weighing : waiting_)
    sentences.push_back(replying::word_undone(setting_.voice, weighing.request.said.latest_text()));
  return join(sentences, " ");
}

}  // namespace pipit::deciding
