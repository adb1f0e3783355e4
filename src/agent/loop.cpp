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

effects::ListOf<results::Attempt> encode_attempts(const std::vector<BrokenReply>& attempts) {
  effects::ListOf<results::Attempt> encoded;
  for (const BrokenReply& attempt : attempts) encoded.push_back(encode_attempt(attempt));
  return encoded;
}

Json outcome_event(std::string_view id, const ToolCall& call, const Observation& observation) {
  if (observation.failed) {
    return events::ToolError{.tool_call_id = id, .tool_name = call.tool, .input = call.args, .error = observation.text};
  }
  return events::ToolResult{
      .tool_call_id = id, .tool_name = call.tool, .input = call.args, .output = Json(observation.text)};
}

Json step_event(std::string_view id, const ToolCall& call, const Decision& why, const Observation& observation) {
  results::StepOf step{.tool = Json(call.tool),
                       .args = call.args,
                       .thought = why.text,
                       .repairs = why.repairs,
                       .attempts = encode_attempts(why.attempts),
                       .source = kSourceNames.at(static_cast<size_t>(why.source))};
  if (observation.failed) {
    step.error = observation.text;
  } else {
    step.output = effects::Any(Json(observation.text));
  }
  for (const Json& grounds : why.grounds) {
    if (grounds.contains("confidence")) step.confidence = number_of(grounds, "confidence");
    if (grounds.contains("origins")) step.origins = effects::Any(member(grounds, "origins"));
    if (grounds.contains("source")) step.source = text_of(grounds, "source");
  }
  return events::FinishStep{.tool_call_id = id, .step = std::move(step)};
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

Task<results::LoopResult> Loop::run() {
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

  results::LoopResult result{.ok = ending->stop <= Stop::question,
                             .stop = kStopNames.at(static_cast<size_t>(ending->stop)),
                             .text = ending->text,
                             .attempts = encode_attempts(attempts_),
                             .usage = job_.usage()};
  for (const ToolCall& call : skipped_) result.skipped.push_back({.tool = call.tool, .args = call.args});
  if (ending->stop == Stop::question) result.question = effects::Any(std::move(question_));
  if (is_cut_off_) result.cut_off = true;
  co_return result;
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
    if (!decision.shown) host_.emit(events::TextDelta{.text = decision.text});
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
  if (is_watched_)
    host_.emit(events::ToolCall{.tool_call_id = id, .tool_name = call.tool, .input = call.args, .thought = why.text});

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

  if (is_watched_) host_.emit(outcome_event(id, call, observation));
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
  if (!std::exchange(step_begun_, true) && is_watched_) host_.emit(events::StartStep{});
}

}  // namespace pipit
