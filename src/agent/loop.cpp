#include "agent/loop.h"

#include <algorithm>
#include <array>

#include "agent/model.h"
#include "base/text.h"

namespace pipit {
namespace {

constexpr std::array kStopNames = {"action", "answer",  "question", "unparsable", "tool-error",
                                   "denied", "pending", "stuck",    "max-steps",  "tests-failed"};
constexpr std::array kSourceNames = {"model", "memory", "runtime", "fallback"};

/// No model is shown more of one observation than this, however large its context.
constexpr size_t kMaxObservationBytes = 64 * 1024;

Json encode_attempts(const std::vector<BrokenReply>& attempts) {
  Json encoded = Json::array();
  for (const BrokenReply& attempt : attempts) encoded.push_back(encode_attempt(attempt));
  return encoded;
}

Json call_event(std::string_view type, std::string_view id, const ToolCall& call, std::string_view key,
                std::string_view text) {
  return Object()
      .set("type", type)
      .set("toolCallId", id)
      .set("toolName", call.tool)
      .set("input", call.args)
      .set(key, text);
}

Json step_event(std::string_view id, const ToolCall& call, const Decision& why, const Observation& observation) {
  Object step;
  step.set("thought", why.text)
      .set("tool", call.tool)
      .set("args", call.args)
      .set(observation.failed ? "error" : "output", observation.text)
      .set("repairs", why.repairs)
      .set("attempts", encode_attempts(why.attempts))
      .set("source", kSourceNames.at(static_cast<size_t>(why.source)));
  for (const Json& grounds : why.grounds) {
    for (const auto& [name, value] : members_of(grounds)) step.set(name, value);
  }
  return Object().set("type", "finish-step").set("toolCallId", id).set("step", step);
}

}  // namespace

int read_max_steps(const Json& options, int fallback) {
  return static_cast<int>(read_option(given::LoopInput(options).max_steps(), fallback, 0, 1e9));
}

Loop::Loop(const Model& model, Job& job, Transcript& transcript, int max_steps)
    : host_(model.host),
      is_watched_(model.streaming),
      job_(job),
      transcript_(transcript),
      max_steps_(max_steps == 0 ? kStepCap : std::min(max_steps, kStepCap)) {}

Task<Json> Loop::run() {
  std::optional<Ending> ending;
  while (true) {
    ending = limit_reached();
    if (!ending) {
      begin_step();
      ending = co_await follow(co_await job_.decide(*this));
    }
    if (!ending) continue;
    const std::string feedback = co_await job_.review(*this, *ending);
    if (feedback.empty()) break;
    transcript_.current.exchanges.push_back({std::nullopt, ending->text, feedback, transcript_.current.original});
  }

  Json skipped = Json::array();
  for (const ToolCall& call : skipped_)
    skipped.push_back(Object().set("tool", call.tool).set("args", call.args).take());
  Object result;
  if (ending->stop == Stop::question) result.set("question", std::move(question_));
  if (is_cut_off_) result.set("cutOff", true);
  co_return result.set("ok", ending->stop <= Stop::question)
      .set("stop", kStopNames.at(static_cast<size_t>(ending->stop)))
      .set("text", ending->text)
      .set("skipped", std::move(skipped))
      .set("attempts", encode_attempts(attempts_))
      .take();
}

Task<std::optional<Ending>> Loop::follow(Decision decision) {
  skipped_.clear();
  attempts_.clear();
  is_cut_off_ = decision.cut_off;
  transcript_.current.original = decision.kind == Decision::Kind::answer ? decision.original : nullptr;
  if (decision.kind != Decision::Kind::calls) {
    step_begun_ = false;
    attempts_ = std::move(decision.attempts);
    if (decision.kind == Decision::Kind::unparsable) {
      const std::string_view fault = attempts_.empty() ? std::string_view() : attempts_.back().hint;
      co_return Ending{Stop::unparsable, concat({"The model gave no usable reply. The last fault: ", fault})};
    }
    if (decision.kind == Decision::Kind::done) co_return Ending{Stop::action, ""};
    if (!decision.shown) host_.emit(Object().set("type", "text-delta").set("text", decision.text));
    question_ = std::move(decision.question);
    co_return Ending{question_.is_null() ? Stop::answer : Stop::question, std::move(decision.text)};
  }

  std::optional<Ending> ending;
  const std::vector<Json> grounds = std::exchange(decision.grounds, {});
  size_t place = 0;
  for (ToolCall& call : std::exchange(decision.calls, {})) {
    if (place < grounds.size()) decision.grounds.assign(1, grounds[place++]);
    if (ending || !can_go_on()) {
      skipped_.push_back(std::move(call));
      continue;
    }
    // The thought and the healing belong to the reply, so its first step reports them.
    Decision later{.source = decision.source, .original = decision.original};
    ending = (co_await act(std::move(call), std::exchange(decision, std::move(later)))).ending;
  }
  co_return ending;
}

Task<Observation> Loop::act(ToolCall call, Decision why) {
  begin_step();
  const std::string id = concat({"call_", std::to_string(++steps_taken_)});
  if (is_watched_) host_.emit(call_event("tool-call", id, call, "thought", why.text));

  const CallKey key(call);
  if (reading_was_trimmed(key)) guards_.allow_again(key);
  Observation observation{.text = guards_.refusal(key, job_.is_repeatable(call)), .failed = true, .stalled = true};
  std::string warning;
  if (observation.text.empty()) {
    observation = co_await job_.execute(call, id);
    warning = guards_.record(key, observation.failed, observation.changed);
    if (!observation.changed) readings_[key.text] = transcript_.current.exchanges.size();
  }
  guards_.count_step(observation.stalled);

  if (is_watched_) {
    host_.emit(observation.failed ? call_event("tool-error", id, call, "error", observation.text)
                                  : call_event("tool-result", id, call, "output", observation.text));
  }
  host_.emit(step_event(id, call, why, observation));
  step_begun_ = false;
  const std::string told = concat({observation.failed && !observation.stalled ? "Error: " : "",
                                   cut_middle(observation.text, kMaxObservationBytes), warning});
  transcript_.current.exchanges.push_back({std::move(call), std::move(why.text), told, std::move(why.original)});
  co_return observation;
}

bool Loop::reading_was_trimmed(const CallKey& call) const {
  const std::vector<Exchange>& exchanges = transcript_.current.exchanges;
  const auto reading = readings_.find(call.text);
  return reading != readings_.end() && reading->second < exchanges.size() && exchanges[reading->second].trimmed;
}

std::optional<Ending> Loop::limit_reached() const {
  if (guards_.stuck()) {
    return Ending{Stop::stuck,
                  "Stopped in a loop: four steps in a row repeated earlier calls or used blocked tools. "
                  "Be more specific (name a file or function, or give the missing value), or use a larger model."};
  }
  if (steps_left() > 0) return std::nullopt;
  return Ending{Stop::max_steps, concat({"Stopped after ", std::to_string(steps_taken_),
                                         " steps, before the model had finished. Raise maxSteps, or ask for less."})};
}

void Loop::begin_step() {
  if (!std::exchange(step_begun_, true) && is_watched_) host_.emit(Object().set("type", "start-step"));
}

}  // namespace pipit
