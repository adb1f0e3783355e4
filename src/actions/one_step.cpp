#include "actions/one_step.h"

#include "actions/next_action.h"
#include "base/error.h"
#include "base/text.h"
#include "effects/actions.h"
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
Task<Json> answer(Model& model, const Transcript& transcript, given::StepInput input) {
  Request request{.stop = input.stop(), .seed = to_int(input.seed())};
  const Json& shape = input.output();
  const std::string guidance = shape.is_null() ? "" : constrain(request, model.traits, shape);
  request.messages = render(transcript, guidance, {.form = Form::json});
  if (model.streaming) {
    model.host.on_text = [&model](std::string_view piece) {
      model.host.emit(Object().set("type", "text-delta").set("text", piece));
      return true;
    };
  }
  const Generation generation = co_await model.generate(std::move(request));
  co_return Object().set("text", generation.text).set("cutOff", generation.cut_off).set("opaque", generation.opaque);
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

Json encode(const Decision& decision) {
  if (decision.kind == Decision::Kind::unparsable) return Object().set("unparsable", decision.attempts.back().hint);
  Object step;
  if (decision.original) step.set("opaque", decision.original->opaque);
  if (decision.calls.empty()) return step.set("text", decision.text).set("cutOff", decision.cut_off);
  Json calls;
  for (const ToolCall& call : decision.calls) calls.push_back(Object().set("tool", call.tool).set("args", call.args));
  return step.set("calls", std::move(calls));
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
  Json result;
  if (!setting.tools.empty()) {
    // Words that are to be replaced are not shown.
    const bool streaming = std::exchange(model.streaming, model.streaming && !wants_json && !must_call);
    // The pipeline gave all its calls in the first step.
    const bool is_finished = !next.has_last_word() && !setting.transcript.current.exchanges.empty();
    Decision decision = co_await (is_finished ? tell_results(next, setting) : next.decide());
    if (must_call && decision.calls.empty() && !next.has_last_word()) decision = co_await next.ask_outright();
    model.streaming = streaming;
    if (!decision.calls.empty() || decision.kind == Decision::Kind::unparsable || !wants_json)
      result = encode(decision);
  }
  if (result.is_null()) result = co_await answer(model, setting.transcript, input);
  result["usage"] = next.usage();
  co_return result;
}

}  // namespace pipit
