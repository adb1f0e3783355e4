#include "agent/action.h"

#include <set>

#include "agent/loop.h"
#include "base/text.h"

namespace pipit {
namespace {

Json encode_call(const ToolCall& call, std::string_view id) {
  return Object().set("tool", call.tool).set("args", call.args).set("toolCallId", id);
}

class ActionJob final : public Job {
 public:
  ActionJob(Model& model, Setting& setting, const Json& input)
      : model_(model), host_(model.host), setting_(setting), input_(input), is_single_(read_max_steps(input, 1) == 1) {}

  Task<Decision> decide(Loop& /*loop*/) override {
    Question question{.offer = {.tools = setting_.tools}};
    if (flag_of(input_, "validates")) question.check = [this](const ToolCall& call) { return validate(call); };
    return decide_action(model_, setting_, std::move(question));
  }

  bool is_repeatable(const ToolCall& call) const override { return find_tool(setting_.tools, call.tool)->repeatable; }

  Task<Observation> execute(const ToolCall& call, std::string id) override {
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
        !observation.failed && !is_single_ && seen_.insert(CallKey(call).text + observation.text).second;
    if (!observation.failed && !first_success_) first_success_ = call;
    if (is_single_) {
      observation.ending = observation.failed
                               ? Ending{Stop::tool_error, concat({call.tool, " failed: ", observation.text})}
                               : Ending{Stop::action, ""};
    }
    co_return observation;
  }

  Task<std::string> review(Loop& /*loop*/, Ending& ending) override {
    if (first_success_ && flag_of(input_, "learn")) {
      co_await host_.perform("learn", encode_example({setting_.transcript.current.prompt, first_success_}));
    }
    if (ending.stop == Stop::action && flag_of(input_, "summarize")) ending.text = co_await summarize();
    if (ending.stop == Stop::action || ending.stop == Stop::answer) setting_.transcript.current.answer = ending.text;
    co_return "";
  }

 private:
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
    Request request;
    request.messages = {
        {Message::Role::system,
         concat({setting_.transcript.instructions, setting_.transcript.instructions.empty() ? "" : "\n\n",
                 "The user's request has been carried out. Tell the user the result in one or two short, friendly "
                 "sentences, in the language of the request. Use only the facts given. Do not mention tools, "
                 "functions or JSON."})},
        {Message::Role::user,
         concat({"Request: ", turn.prompt, "\nResult: ", cut_middle(turn.exchanges.back().observation, room)})}};
    co_return co_await ask_once_for_words(model_, std::move(request), setting_.tools);
  }

  Model& model_;
  Host& host_;
  Setting& setting_;
  const Json& input_;
  bool is_single_;
  std::set<std::string> seen_;
  std::optional<ToolCall> first_success_;
};

}  // namespace

Task<Decision> decide_action(Model& model, Setting& setting, Question question) {
  co_return co_await ask(model, setting.transcript, question);
}

Task<Json> run_action(Host& host, Json input) {
  Model model(host, member(input, "model"));
  const int max_steps = read_max_steps(input, 1);
  Setting setting = co_await prepare(host, input);
  ActionJob job(model, setting, input);
  Loop loop(model, job, setting.transcript, max_steps);

  Json result = co_await loop.run();
  result["usage"] = model.usage();
  const Turn& turn = setting.transcript.current;
  const bool is_worth_replaying = !turn.exchanges.empty() || !turn.answer.empty();
  if (input.contains("turns") && is_worth_replaying) result["turn"] = encode_turn(turn);
  co_return result;
}

}  // namespace pipit
