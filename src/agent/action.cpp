#include "agent/action.h"

#include <set>

#include "agent/deciding/proposal.h"
#include "agent/loop.h"
#include "agent/next_action.h"
#include "agent/replying/wording.h"
#include "base/text.h"
#include "language/likeness.h"

namespace pipit {
namespace {

Json encode_call(const ToolCall& call, std::string_view id) {
  return Object().set("tool", call.tool).set("args", call.args).set("toolCallId", id);
}

/// What may be learned from a call: only arguments that the prompt gave, so that nothing of a user's context is stored.
/// Nothing, when the call took a required one from elsewhere in a conversation.
std::optional<ToolCall> lesson_in(const Transcript& transcript, const Tool& tool, ToolCall call, const Json& origins) {
  const Words said = split_words(head(transcript.current.prompt, deciding::kMaxMessageBytes));
  for (const deciding::Parameter& parameter : deciding::Profile(tool).parameters) {
    const Json& value = member(call.args, parameter.name);
    const std::string& origin = text_of(origins, parameter.name);
    if (origin == "open-call" || origin == "previous-call") return std::nullopt;
    const auto is_said = [&](const Json& item) { return find_phrase(said, deciding::plain_text(item)).has_value(); };
    if (value.is_null() || origin == "message" || std::ranges::all_of(value, is_said)) continue;
    if (origins.is_null() && parameter.is_required && !transcript.history.empty()) return std::nullopt;
    const bool is_schemas_own = parameter.has_options() && parameter.type != deciding::Parameter::Type::record;
    if (!is_schemas_own) call.args.erase(parameter.name);
  }
  if (!tool.parameters.json().contains("properties")) call.args = Json::object();
  return call;
}

class ActionJob final : public Job {
 public:
  ActionJob(Model& model, Setting& setting, const Json& input)
      : model_(model),
        host_(model.host),
        setting_(setting),
        input_(input),
        is_direct_(read_max_steps(input, 1) == 1),
        is_single_(read_max_steps(input, 0) == 1),
        next_(model, setting, input, question()) {}

  Task<Decision> decide(Loop& /*loop*/) override {
    report_turn();
    Decision decision = co_await next_.decide();
    if (decision.kind == Decision::Kind::done && !is_direct_ && !model_.traits.absent)
      decision = co_await next_.answer();
    calls_left_ = decision.calls.size();
    if (!first_success_ && !decision.grounds.empty()) first_origins_ = member(decision.grounds[0], "origins");
    co_return decision;
  }

  bool is_repeatable(const ToolCall& call) const override { return find_tool(setting_.tools, call.tool)->repeatable; }

  Task<Observation> execute(const ToolCall& call, std::string id) override {
    report_turn();
    if (find_tool(setting_.tools, call.tool)->needs_approval) {
      const Json approved = co_await host_.perform("approve", encode_call(call, id));
      if (!flag_of(approved, "approved")) {
        const std::string text = concat({call.tool, " needs approval, and did not get it."});
        co_return Observation{.text = text, .failed = true, .ending = Ending{Stop::denied, text}};
      }
    }
    const Outcome outcome = co_await host_.attempt("call", encode_call(call, id));
    Observation observation{outcome.failed() ? outcome.message() : text_of(outcome.value, "text"), outcome.failed()};
    // An app's tools are opaque, so anything not seen before may have changed what the others would give.
    observation.changed =
        !observation.failed && !is_direct_ && seen_.insert(CallKey(call).text + observation.text).second;
    if (!observation.failed && !first_success_) first_success_ = call;
    const bool is_last = --calls_left_ == 0 && next_.undone().empty();
    if (observation.failed && (is_direct_ || !next_.has_last_word())) {
      observation.ending = Ending{Stop::tool_error, concat({call.tool, " failed: ", observation.text})};
    } else if (is_single_ || (is_direct_ && is_last)) {
      observation.ending = Ending{Stop::action, ""};
    }
    co_return observation;
  }

  Task<std::string> review(Loop& loop, Ending& ending) override {
    report_turn();
    Transcript& transcript = setting_.transcript;
    if (first_success_ && flag_of(input_, "learn")) {
      const Tool& tool = *find_tool(setting_.tools, first_success_->tool);
      const std::optional<ToolCall> lesson = lesson_in(transcript, tool, *first_success_, first_origins_);
      if (lesson) co_await host_.perform("learn", encode_example({transcript.current.prompt, lesson}));
    }
    if (ending.stop == Stop::action && flag_of(input_, "summarize") && !model_.traits.absent) {
      ending.text = co_await summarize();
    }
    name_undone(loop, ending);
    if (ending.stop <= Stop::question) transcript.current.answer = ending.text;
    report_turn();
    co_return "";
  }

 private:
  Question question() {
    Question question{.offer = {.tools = setting_.tools}};
    if (flag_of(input_, "validates")) question.check = [this](const ToolCall& call) { return validate(call); };
    return question;
  }

  /// A session hears of its turn as it grows, so that it keeps a call that ran even if the run then fails.
  void report_turn() {
    const Turn& turn = setting_.transcript.current;
    if (!input_.contains("turns") || (turn.exchanges.empty() && turn.answer.empty())) return;
    host_.emit(Object().set("type", "turn").set("turn", encode_turn(turn)));
  }

  void name_undone(const Loop& loop, Ending& ending) {
    std::string undone;
    for (const ToolCall& call : loop.skipped())
      undone += concat({deciding::word_undone(deciding::word_call(call)), " "});
    undone = trim(undone + next_.undone());
    if (undone.empty()) return;
    if (!ending.text.empty()) undone.insert(0, " ");
    ending.text += undone;
    if (ending.stop <= Stop::question) host_.emit(Object().set("type", "text-delta").set("text", undone));
  }

  /// Lets a tool's own schema, such as zod's, apply the rules that JSON Schema cannot state.
  Task<std::string> validate(const ToolCall& call) {
    const Json verdict = co_await host_.perform("validate", encode_call(call, ""));
    const std::vector<std::string> issues = texts_of(verdict, "issues");
    co_return issues.empty() ? ""
                             : concat({"The arguments of ", call.tool, " are not valid: ", join(issues, "; "), "."});
  }

  /// The action has happened, so a summary that fails only leaves the text empty.
  Task<std::string> summarize() {
    const Turn& turn = setting_.transcript.current;
    const size_t room = model_.prompt_budget() > 0 ? model_.prompt_budget() : std::string::npos;
    std::string facts = concat({"Request: ", turn.prompt});
    for (const Exchange& done : turn.exchanges) {
      facts += concat({"\nResult: ", cut_middle(done.observation, room / turn.exchanges.size())});
    }
    Request request;
    request.messages = {
        {Message::Role::system,
         concat({setting_.transcript.instructions, setting_.transcript.instructions.empty() ? "" : "\n\n",
                 "The user's request has been carried out. Tell the user the result in one or two short, friendly "
                 "sentences, in the language of the request. Use only the facts given. Do not mention tools, "
                 "functions or JSON."})},
        {Message::Role::user, std::move(facts)}};
    co_return co_await ask_once_for_words(model_, std::move(request), setting_.tools);
  }

  Model& model_;
  Host& host_;
  Setting& setting_;
  const Json& input_;
  /// The results do not go back to the model.
  bool is_direct_;
  /// The app allows only one call.
  bool is_single_;
  NextAction next_;
  size_t calls_left_ = 0;
  std::set<std::string> seen_;
  std::optional<ToolCall> first_success_;
  Json first_origins_;
};

}  // namespace

Task<Json> run_action(Host& host, Json input) {
  Model model(host, member(input, "model"));
  const int max_steps = read_max_steps(input, 0);
  Setting setting = co_await prepare(host, input);
  ActionJob job(model, setting, input);
  Loop loop(model, job, setting.transcript, max_steps);

  Json result = co_await loop.run();
  result["usage"] = model.usage();
  co_return result;
}

}  // namespace pipit
