#include "actions/action.h"

#include <set>

#include "actions/lesson.h"
#include "actions/next_action.h"
#include "agent/loop.h"
#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
#include "effects/actions_output.h"
#include "replying/layout.h"
#include "replying/retelling.h"
#include "replying/wording.h"

namespace pipit {
namespace {

/// What a session keeps of the runtime's own reply.
constexpr size_t kAnswerBytes = 2000;

/// The call of a put-off approval. Its tool may have changed since.
ToolCall read_resumed(given::Call resumed, Tools tools) {
  ToolCall call{resumed.tool(), resumed.args()};
  const Tool* tool = find_tool(tools, call.tool);
  const std::string fault =
      tool == nullptr ? "The agent has no such tool." : join(tool->parameters.check_arguments(call.args), " ");
  if (!fault.empty()) fail("invalid-tool", concat({"The pending call of ", call.tool, " cannot run. ", fault}));
  return call;
}

class ActionJob final : public Job {
 public:
  ActionJob(Model& model, Setting& setting, const Json& input)
      : host_(model.host),
        setting_(setting),
        input_(input),
        resumed_(input_.resumed()),
        is_direct_(read_max_steps(input, 1) == 1),
        is_single_(read_max_steps(input, 0) == 1),
        next_(model, setting, input, question()) {}

  Task<Decision> decide(Loop& /*loop*/) override {
    report_turn();
    if (resumed_) co_return resume();
    Decision decision = co_await next_.decide();
    // The runtime's own words are shown at the end, after what was done.
    is_answered_ = std::exchange(decision.shown, true);
    calls_left_ = decision.calls.size();
    if (!first_success_ && !decision.grounds.empty()) first_origins_ = member(decision.grounds[0], "origins");
    co_return decision;
  }

  bool is_repeatable(const ToolCall& call) const override { return tool_of(call).repeatable; }

  Task<Observation> execute(const ToolCall& call, std::string id) override {
    report_turn();
    std::string words = co_await describe(call);
    const effects::CallRequest request{
        .tool = call.tool, .args = call.args, .tool_call_id = id, .description = words, .lang = setting_.voice.lang()};
    if (tool_of(call).needs_approval || resumed_) {
      const auto answer = co_await host_.perform(effects::Approve{request});
      if (!answer->approved()) co_return unapproved(call, words, answer->later());
    }
    if (!resumed_.json().is_null()) {
      // Its record may have gone while it waited.
      const auto gone = co_await next_.sources().find_unlisted(profile_of(call), call.args);
      if (gone) co_return without_record(words, gone->value);
    }
    report_running(call);
    const auto outcome = co_await host_.attempt(effects::Call{request});
    if (outcome->has_warning()) host_.emit(events::Warning{.message = outcome->warning()});
    deeds_.push_back({&tool_of(call), std::move(words), outcome});
    Observation observation{outcome.failed() ? outcome.message() : outcome->text(), outcome.failed()};
    // An app's tools are opaque, so anything not seen before may have changed what the others would give.
    observation.changed =
        !observation.failed && !is_direct_ && seen_.insert(CallKey(call).text + observation.text).second;
    if (!observation.failed && !first_success_) first_success_ = call;
    const bool is_last = --calls_left_ == 0 && next_.undone().empty();
    if (observation.failed && (is_direct_ || !next_.has_last_word())) {
      observation.ending = Ending{Stop::tool_error, ""};
    } else if (is_single_ || (is_direct_ && is_last)) {
      observation.ending = Ending{Stop::action, ""};
    }
    co_return observation;
  }

  Task<std::string> review(Loop& loop, Ending& ending) override {
    report_turn();
    Transcript& transcript = setting_.transcript;
    if (first_success_ && input_.learn()) {
      const std::optional<ToolCall> lesson =
          lesson_in(transcript, profile_of(*first_success_), *first_success_, first_origins_);
      if (lesson)
        co_await host_.perform(
            effects::Learn{.prompt = transcript.current.prompt, .tool = lesson->tool, .args = lesson->args});
    }
    co_await word(loop, ending);
    if (ending.stop <= Stop::question || !transcript.current.exchanges.empty()) {
      transcript.current.answer = is_answered_ ? ending.text : cut_middle(ending.text, kAnswerBytes);
    }
    report_turn();
    co_return "";
  }

  results::RunUsage usage() override { return next_.usage(); }

 private:
  Question question() {
    Question question{.offer = {.tools = setting_.tools}};
    if (input_.validates()) question.check = [this](const ToolCall& call) { return validate(call); };
    return question;
  }

  const Tool& tool_of(const ToolCall& call) const { return *find_tool(setting_.tools, call.tool); }

  const deciding::Profile& profile_of(const ToolCall& call) const { return setting_.catalog->of(tool_of(call)); }

  Task<std::string> describe(const ToolCall& call) {
    return replying::describe_call(next_.sources(), setting_.voice, profile_of(call), call.args);
  }

  Decision resume() {
    // The user may have been asked about something else in the meantime, and can still answer.
    if (!setting_.turns.empty()) setting_.transcript.current.open = setting_.turns.back().open;
    return {.calls = {read_resumed(resumed_, setting_.tools)}, .source = Source::runtime};
  }

  Observation unapproved(const ToolCall& call, std::string_view words, bool is_put_off) const {
    const char* state = is_put_off ? " is waiting for approval." : " needs approval, and did not get it.";
    const std::string text = setting_.voice.say(is_put_off ? "pending" : "denied", {{"call", words}});
    return {
        .text = call.tool + state, .failed = true, .ending = Ending{is_put_off ? Stop::pending : Stop::denied, text}};
  }

  Observation without_record(std::string_view words, const Json& value) const {
    const replying::Voice& voice = setting_.voice;
    const std::string reason = voice.say("notFound", {{"words", voice.show(value)}});
    const std::string text = voice.say("failed", {{"call", words}, {"reason", reason}});
    return {.text = text, .failed = true, .ending = Ending{Stop::tool_error, text}};
  }

  /// A session hears of its turn as it grows, so that it keeps a call that ran even if the run then fails.
  void report_turn() {
    const Turn& turn = setting_.transcript.current;
    if (!input_.has_turns() || (turn.exchanges.empty() && turn.answer.empty())) return;
    host_.emit(events::Turn{.turn = encode_turn(turn)});
  }

  /// What the session keeps if the run is aborted now, since a tool may go on regardless.
  void report_running(const ToolCall& call) {
    Turn& turn = setting_.transcript.current;
    turn.answer = "Stopped while this ran, so it may or may not have been done.";
    turn.exchanges.push_back({call, "", turn.answer});
    report_turn();
    turn.exchanges.pop_back();
    turn.answer.clear();
  }

  /// Makes the ending's text say what was done before it, and what was not.
  Task<> word(const Loop& loop, Ending& ending) {
    Model& model = next_.model();
    const bool is_retold = ending.stop == Stop::action && !model.traits.absent;
    if (is_retold && !is_direct_) ending.stop = Stop::answer;
    const bool wants_words = is_retold && (!is_direct_ || input_.summarize());
    if (wants_words && next_.has_last_word()) {
      ending.text = co_await replying::retell_freely(model, setting_.transcript, setting_.tools);
      is_answered_ = !ending.text.empty();
    }
    std::vector<std::string> parts;
    const bool is_lost = ending.stop == Stop::stuck || ending.stop == Stop::max_steps;
    if (!is_answered_ && !is_lost) {
      std::vector<replying::Report> reports = co_await replying::report(next_.sources(), setting_.voice, deeds_);
      if (wants_words && !next_.has_last_word()) {
        co_await replying::retell_checked(model, setting_.voice, setting_.transcript.current.prompt, reports);
      }
      parts.push_back(replying::join_reports(reports));
    }
    const size_t shown = is_answered_ ? ending.text.size() : 0;
    parts.push_back(std::move(ending.text));
    for (const ToolCall& call : loop.skipped()) {
      parts.push_back(replying::word_undone(setting_.voice, co_await describe(call)));
    }
    parts.push_back(next_.undone());
    ending.text = replying::join_said(std::move(parts), "\n");
    if (ending.stop <= Stop::question && ending.text.size() > shown) {
      host_.emit(events::TextDelta{.text = ending.text.substr(shown)});
    }
    co_return {};
  }

  /// Lets a tool's own schema, such as zod's, apply the rules that JSON Schema cannot state.
  Task<std::string> validate(const ToolCall& call) {
    const std::vector<std::string> issues =
        (co_await host_.perform(effects::Validate{.tool = call.tool, .args = call.args}))->issues();
    co_return issues.empty() ? ""
                             : concat({"The arguments of ", call.tool, " are not valid: ", join(issues, "; "), "."});
  }

  Host& host_;
  Setting& setting_;
  given::ActionInput input_;
  /// The call whose approval was put off, when this run is to settle it.
  given::Call resumed_;
  /// The results do not go back to the model.
  bool is_direct_;
  /// The app allows only one call.
  bool is_single_;
  NextAction next_;
  /// A model has answered in its own words, which have been shown.
  bool is_answered_ = false;
  size_t calls_left_ = 0;
  std::vector<replying::Deed> deeds_;
  std::set<std::string> seen_;
  std::optional<ToolCall> first_success_;
  Json first_origins_;
};

}  // namespace

Task<Json> run_action(Host& host, Json input) {
  Model model(host, given::LoopInput(input).model());
  const int max_steps = read_max_steps(input, 0);
  Setting setting = co_await prepare(host, input);
  ActionJob job(model, setting, input);
  Loop loop(model, job, setting.transcript, max_steps);
  co_return co_await loop.run();
}

Task<Json> word_late_result(Host& host, Json input) {
  const Setting setting = co_await prepare(host, input);
  deciding::Sources sources(host, input);
  const auto late = given::LateInput(input).late();
  const std::vector<replying::Deed> deeds(
      1, {find_tool(setting.tools, late.tool()), late.description(), {late.value().json(), late.error().json()}});
  co_return replying::join_reports(co_await replying::report(sources, setting.voice, deeds));
}

}  // namespace pipit
