#pragma once

#include <optional>
#include <string>

#include "agent/decision.h"
#include "agent/guards.h"
#include "base/host.h"
#include "prompt/transcript.h"

namespace pipit {

/// No run takes more steps than this, whatever `maxSteps` says.
inline constexpr int kStepCap = 200;

enum class Stop { action, answer, question, unparsable, tool_error, denied, pending, stuck, max_steps, tests_failed };

struct Ending {
  Stop stop;
  /// The answer, or why there is none.
  std::string text;
};

/// What came of a call.
struct Observation {
  /// What the model is told. It is also the step's `output`, or its `error`.
  std::string text;
  bool failed = false;
  /// The world is in a state that this run has not seen before, so earlier calls may be worth repeating.
  bool changed = false;
  /// Nothing ran, or it had no effect, as with a write that was already applied.
  bool stalled = false;
  /// Set by a call that ends the run.
  std::optional<Ending> ending;
};

class Loop;
class Model;

/// What differs between single actions and coding.
class Job {
 public:
  virtual ~Job() = default;

  /// The next calls, or the answer. A job that steers may first take steps of its own with `Loop::act`.
  virtual Task<Decision> decide(Loop& loop) = 0;
  /// Whether the guards let this call through even when it repeats.
  virtual bool is_repeatable(const ToolCall& call) const = 0;
  /// Runs a call that the guards let through. `id` is its `toolCallId`.
  virtual Task<Observation> execute(const ToolCall& call, std::string id) = 0;
  /// Sees every ending, and may change it. Text that it returns goes back to the model, and the run goes on:
  /// it must return none when `Loop::can_go_on` is false.
  virtual Task<std::string> review(Loop& loop, Ending& ending) = 0;
  /// Of every model that it has asked.
  virtual results::RunUsage usage() = 0;
};

/// Runs a job step by step, under the guards. Steps leave as events, so a run that fails has already reported them.
class Loop {
 public:
  /// A `max_steps` of zero means until the job ends. Unless someone listens to the model's run, only steps are
  /// reported.
  Loop(const Model& model, Job& job, Transcript& transcript, int max_steps);

  Task<results::LoopResult> run();

  /// Takes one step: guards, the call, its events, and its place in the transcript. `why` gives the thought and source.
  /// It does not look at `can_go_on`, so a review can still run tests after the last step.
  Task<Observation> act(ToolCall call, Decision why);

  int steps_taken() const { return steps_taken_; }
  int steps_left() const { return max_steps_ - steps_taken_; }
  const std::vector<ToolCall>& skipped() const { return skipped_; }
  bool can_go_on() const { return steps_left() > 0 && !guards_.stuck(); }

 private:
  Task<std::optional<Ending>> follow(Decision decision);
  bool reading_was_trimmed(const CallKey& call) const;
  std::optional<Ending> limit_reached() const;
  void begin_step();

  Host& host_;
  bool is_watched_;
  Job& job_;
  Transcript& transcript_;
  Guards guards_;
  /// Where in the transcript each call that changed nothing last ran.
  std::map<std::string, size_t> readings_;
  int max_steps_;
  int steps_taken_ = 0;
  bool step_begun_ = false;
  std::vector<ToolCall> skipped_;
  std::vector<BrokenReply> attempts_;
  Json question_;
  bool is_cut_off_ = false;
};

/// Reads `maxSteps`.
int read_max_steps(const Json& options, int fallback);

}  // namespace pipit
