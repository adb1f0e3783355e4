#include "actions/one_step.h"

#include "actions/next_action.h"
#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
#include "effects/actions_output.h"
#include "replying/retelling.h"

namespace pipit {
namespace {

/// Asks for JSON of this shape, and enforces it where the model allows.
std::string constrain(Request& request, const Traits& traits, const Json& shape) {
  const Result<Schema> schema = Schema::compile(shape);
  if (!schema) fail("invalid-schema", concat({"The output schema cannot be used: ", schema.failure().message}));
  if (traits.grammar) {
    Grammar grammar;
    request.grammar = grammar.text(grammar.value(*schema, schema->json()));
  } else if (traits.schema) {
    request.schema = shape;
  }
  return concat({"Reply with JSON alone. It must fit this schema: ", dump(shape)});
}

/// With no tool on offer the text is the reply, whatever it looks like, so nothing is parsed or asked again.
Task<Generation> answer(Model& model, const Transcript& transcript, given::StepInput input) {
  Request request{.stop = input.stop(), .seed = to_int(input.seed())};
  const Json& shape = input.output();
  const std::string guidance = shape.is_null() ? "" : constrain(request, model.traits, shape);
  request.messages = render(transcript, guidance, {.form = Form::json});
  if (model.streaming) {
    model.host.on_text = [&model](std::string_view piece) {
      model.host.emit(events::TextDelta{.text = piece});
      return true;
    };
  }
  co_return co_await model.generate(std::move(request));
}

/// Says what came of the calls so far. Only the text of their results is known here.
Task<Decision> tell_results(NextAction& next, const Setting& setting) {
  const Turn& turn = setting.transcript.current;
  std::vector<replying::Deed> deeds;
  for (const Exchange& done : turn.exchanges) {
    const Tool* tool = done.call ? find_tool(setting.tools, done.call->tool) : nullptr;
    if (tool == nullptr) continue;
    std::string call =
        co_await replying::describe_call(next.sources(), setting.voice, setting.catalog->of(*tool), done.call->args);
    const char* kind = parse_json(done.observation) ? "json" : "text";
    deeds.push_back({tool, std::move(call), {Object().set("text", done.observation).set("kind", kind)}});
  }
  std::vector<replying::Report> reports = co_await replying::report(next.sources(), setting.voice, deeds);
  if (!next.model().traits.absent) co_await replying::retell_checked(next.model(), setting.voice, turn.prompt, reports);
  co_return Decision{.kind = Decision::Kind::answer, .text = replying::join_reports(reports)};
}

results::StepResult encode(const Decision& decision, results::RunUsage usage) {
  results::StepResult step{.usage = std::move(usage)};
  if (decision.kind == Decision::Kind::unparsable) {
    step.unparsable = decision.attempts.back().hint;
    return step;
  }
  if (decision.original) step.opaque = decision.original->opaque;
  if (decision.calls.empty()) {
    step.text = decision.text;
    step.cut_off = decision.cut_off;
    return step;
  }
  step.calls = effects::ListOf<results::Call>();
  for (const ToolCall& call : decision.calls) step.calls->push_back({.tool = call.tool, .args = call.args});
  return step;
}

}  // namespace

Task<Json> run_one_step(Host& host, Json json) {
  const given::StepInput input(json);
  Model model(host, input.model());
  Setting setting = co_await prepare(host, json);
  Json current = Json::array();
  current.push_back(Object().set("calls", input.calls().json()));
  setting.transcript.current.exchanges = read_turns(current).front().exchanges;

  const bool wants_json = input.has_output();
  const bool must_call = input.must_call();
  NextAction next(model, setting, json, {.offer = {.tools = setting.tools, .chat = !must_call}});
  if (!setting.tools.empty()) {
    // Words that are to be replaced are not shown.
    const bool streaming = std::exchange(model.streaming, model.streaming && !wants_json && !must_call);
    // The pipeline gave all its calls in the first step.
    const bool is_finished = !next.has_last_word() && !setting.transcript.current.exchanges.empty();
    Decision decision = co_await (is_finished ? tell_results(next, setting) : next.decide());
    if (must_call && decision.calls.empty() && !next.has_last_word()) decision = co_await next.ask_outright();
    model.streaming = streaming;
    if (!decision.calls.empty() || decision.kind == Decision::Kind::unparsable || !wants_json)
      co_return encode(decision, next.usage());
  }
  const Generation reply = co_await answer(model, setting.transcript, input);
  co_return results::StepResult{
      .text = reply.text, .cut_off = reply.cut_off, .opaque = reply.opaque, .usage = next.usage()};
}

}  // namespace pipit
