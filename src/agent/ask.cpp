#include "agent/ask.h"

#include <cmath>
#include <numeric>

#include "agent/live_reply.h"
#include "base/error.h"
#include "base/text.h"
#include "prompt/compiled_offer.h"

namespace pipit {
namespace {

using Role = Message::Role;

/// One way of putting a question to a model.
struct Approach {
  Form form;
  bool constrained = false;
  /// The grammar applies only if the model itself would more likely than not begin a call.
  bool weighs_call = false;
  std::string prefill;
  Offer offer;
  /// Stands in for chat when the reply must be a call.
  std::string answer_tool;
  /// The text that lists the tools.
  std::string guidance;
  std::shared_ptr<CompiledOffer> compiled;
};

void offer_answer_tool(Approach& approach) {
  static const Schema parameters =
      *Schema::compile(*parse_json(R"({"type":"object","properties":{"text":{"type":"string"}},"required":["text"]})"));
  approach.answer_tool = "answer";
  while (find_tool(approach.offer.tools, approach.answer_tool) != nullptr) approach.answer_tool += "_user";
  approach.offer.tools.push_back({approach.answer_tool,
                                  "Reply to the user in words. Use it for greetings and questions, when no other tool "
                                  "fits, when a needed value is missing, and when the work is done.",
                                  parameters});
  approach.offer.chat = false;
}

Approach choose_approach(const Model& model, const Question& question) {
  const Traits& traits = model.traits;
  Approach approach{.form = model.format.value_or(question.plain_form), .offer = question.offer};
  if (approach.offer.tools.empty()) return approach;

  const bool can_constrain = traits.grammar || traits.schema;
  if (!model.format && can_constrain) {
    approach.form = question.offer.chat && knows_tools(traits) ? traits.trained_form : Form::json;
  } else if (!model.format && traits.native_tools) {
    approach.form = Form::native;
  }
  approach.constrained = approach.form == Form::json ? can_constrain : traits.grammar && approach.form != Form::text;
  if (approach.form == Form::bracket && traits.prefill && !approach.constrained) {
    approach.prefill = frame_of(Form::bracket).opening;
  }
  const bool must_call = approach.constrained || !approach.prefill.empty();
  approach.weighs_call = approach.constrained && approach.offer.chat && lists_tools_itself(approach.form);
  if (must_call && approach.offer.chat && !approach.weighs_call) offer_answer_tool(approach);
  approach.compiled = CompiledOffer::of(approach.form, approach.offer);
  approach.guidance = approach.compiled->listing();
  return approach;
}

/// Turns off what the server refused. Returns false for any other failure.
bool give_up_refused_feature(Model& model, const Approach& approach, const std::string& code) {
  Traits& traits = model.traits;
  if (code == "prefill-rejected" && !approach.prefill.empty()) {
    traits.prefill = false;
  } else if (code == "tools-rejected" && approach.form == Form::native) {
    traits.native_tools = false;
  } else if (code == "schema-rejected" && approach.constrained) {
    traits.grammar = traits.schema = traits.native_tools = false;
    if (model.format == Form::json) model.format = Form::text;
  } else {
    return false;
  }
  return true;
}

/// Asks until a reply can be used.
class Inquiry {
 public:
  Inquiry(Model& model, Transcript& transcript, const Question& question)
      : model_(model), transcript_(transcript), question_(question), approach_(choose_approach(model, question)) {}

  void guide(std::string guidance) { approach_.guidance = std::move(guidance); }

  Task<Decision> run() {
    while (static_cast<int>(attempts_.size()) < model_.max_retries) {
      Request request = fitted_request();
      const size_t tokens = estimate_tokens(request.messages);
      if (approach_.weighs_call && !co_await would_call(request)) request.grammar.clear();
      LiveReply live(model_.host, approach_.offer.tools, expecting());
      if (model_.streaming || expecting().one_object) {
        model_.host.on_text = [&live](std::string_view piece) { return live.push(piece); };
      }
      Generation generation = co_await model_.attempt(std::move(request));
      if (generation.outcome.failed()) {
        recover(generation.outcome, tokens);
        continue;
      }
      generation.text = with_prefill(approach_.prefill, generation.text, approach_.offer.tools);
      Reply reply = read(generation);
      for (const ToolCall& call : reply.calls) {
        if (question_.check && reply.hint.empty()) reply.hint = co_await question_.check(call);
      }
      if (reply.hint.empty()) {
        if (reply.calls.empty()) live.finish(reply.text);
        co_return decision(std::move(reply), generation);
      }
      note_attempt(generation, std::move(reply.hint));
    }
    co_return Decision{.kind = Decision::Kind::unparsable, .attempts = std::move(attempts_)};
  }

 private:
  Task<bool> would_call(const Request& request) {
    const Request bare{.messages = request.messages, .tools = request.tools};
    const auto scores = co_await model_.score(bare, {frame_of(approach_.form).opening});
    co_return std::accumulate(scores.at(0).begin(), scores.at(0).end(), 0.0) > std::log(0.5);
  }

  LiveReply::Expecting expecting() const {
    const bool one_object = approach_.constrained && approach_.form == Form::json && !model_.traits.local;
    return {approach_.prefill, approach_.answer_tool, one_object};
  }

  Messages messages() const {
    Layout layout{approach_.form, model_.traits.grammar};
    if (!approach_.answer_tool.empty()) {
      layout.no_call = ToolCall{approach_.answer_tool, Object().set("text", "I have no tool for that.")};
    }
    Messages messages = render(transcript_, approach_.guidance, layout);
    // Only the latest fault is shown, and only for this step: a small model imitates its history, mistakes included.
    if (!attempts_.empty()) {
      constexpr size_t kEchoBytes = 2000;
      const BrokenReply& last = attempts_.back();
      const std::string advice =
          approach_.offer.tools.empty() ? "Answer in plain words." : form_reminder(approach_.form, approach_.offer);
      messages.push_back({Role::assistant, last.text.empty() ? "(nothing)" : cut_middle(last.text, kEchoBytes)});
      // A user's turn, since many templates drop a system message that does not come first.
      messages.push_back({Role::user, write_observation(Form::bracket, concat({last.hint, " ", advice}))});
    }
    return messages;
  }

  Request fitted_request() {
    Request request{.messages = messages(), .prefill = approach_.prefill};
    const size_t budget = model_.prompt_budget();
    for (size_t tokens = 0; budget > 0 && (tokens = estimate_tokens(request.messages)) > budget;) {
      if (!shrink(transcript_, tokens - budget)) {
        // Any other model counts its own tokens, and says so when they do not fit.
        if (model_.traits.callback && tokens > model_.traits.context_size) {
          fail_to_fit(concat({"The prompt takes about ", std::to_string(tokens), " tokens, and contextSize is ",
                              std::to_string(model_.traits.context_size), "."}));
        }
        break;
      }
      request.messages = messages();
    }
    if (lists_tools_itself(approach_.form)) {
      for (const Tool& tool : approach_.offer.tools) request.tools.push_back(tool.name);
    }
    if (approach_.form == Form::text && !approach_.offer.tools.empty()) request.stop.emplace_back("\nObservation:");
    if (approach_.constrained && model_.traits.grammar) {
      request.grammar = approach_.compiled->grammar();
    } else if (approach_.constrained) {
      request.schema = approach_.compiled->schema();
    }
    return request;
  }

  [[noreturn]] void fail_to_fit(std::string_view cause) const {
    const std::string_view pinned = transcript_.pinned.empty() ? "" : "pinned examples, ";
    fail("context-overflow", concat({cause, " Nothing more can be trimmed: the ", pinned,
                                     "instructions, tools and request always stay. Shorten those, or use a larger "
                                     "context."}));
  }

  void recover(Outcome& failure, size_t tokens_sent) {
    if (failure.code() == "context-overflow") {
      if (!shrink(transcript_, tokens_sent / 3)) fail_to_fit(failure.message());
    } else if (failure.code() == "reply-rejected") {
      note_attempt({}, failure.message());
    } else if (give_up_refused_feature(model_, approach_, failure.code())) {
      approach_ = choose_approach(model_, question_);
    } else {
      failure.take();
    }
  }

  /// A reply with a hint is broken, and one with no calls is an answer.
  Reply read(const Generation& generation) const {
    const ParseOptions options{model_.repair, generation.cut_off};
    const Tools tools = approach_.offer.tools;
    Reply reply = generation.calls.empty() ? parse_reply(generation.text, tools, options)
                                           : parse_native_calls(generation.calls, tools, options);

    const auto is_answer = [&](const ToolCall& call) { return call.tool == approach_.answer_tool; };
    if (!reply.calls.empty() && is_answer(reply.calls.front())) {
      reply.text = trim(text_of(reply.calls.front().args, "text"));
    }
    std::erase_if(reply.calls, is_answer);
    if (reply.hint.empty() && reply.calls.empty() && reply.text.empty()) {
      reply.hint = generation.cut_off ? "The reply was cut off before it said anything. Be brief."
                                      : "The reply held neither a call nor an answer.";
    }
    return reply;
  }

  void note_attempt(const Generation& generation, std::string hint) {
    std::string text = generation.text;
    for (const NativeCall& call : generation.calls) text += concat({call.name, "(", call.arguments, ")"});
    attempts_.push_back({std::move(text), std::move(hint)});
    if (static_cast<int>(attempts_.size()) < model_.max_retries) {
      model_.host.emit(events::Retry{.attempt = encode_attempt(attempts_.back())});
    }
  }

  Decision decision(Reply reply, const Generation& generation) {
    const bool is_answer = reply.calls.empty();
    const std::string words = generation.calls.empty() ? reply.thought : std::string(trim(generation.text));
    Original original;
    if (!generation.opaque.empty() || !generation.reasoning.empty()) {
      original = std::make_shared<const OriginalReply>(OriginalReply{words, generation.opaque});
    }
    if (reply.thought.empty()) reply.thought = generation.reasoning.empty() ? words : generation.reasoning;
    return {.kind = is_answer ? Decision::Kind::answer : Decision::Kind::calls,
            .calls = std::move(reply.calls),
            .text = std::move(is_answer ? reply.text : reply.thought),
            .repairs = std::move(reply.repairs),
            .attempts = std::move(attempts_),
            .shown = is_answer,
            .cut_off = is_answer && generation.cut_off,
            .original = std::move(original)};
  }

  Model& model_;
  Transcript& transcript_;
  const Question& question_;
  Approach approach_;
  std::vector<BrokenReply> attempts_;
};

}  // namespace

Task<Decision> ask(Model& model, Transcript& transcript, const Question& question) {
  Inquiry inquiry(model, transcript, question);
  co_return co_await inquiry.run();
}

Task<Decision> ask_for_answer(Model& model, Transcript& transcript, std::string guidance) {
  const Question no_tools;
  Inquiry inquiry(model, transcript, no_tools);
  inquiry.guide(std::move(guidance));
  co_return co_await inquiry.run();
}

Task<std::string> ask_once_for_words(Model& model, Request request, Tools tools) {
  LiveReply live(model.host, tools, {});
  if (model.streaming) model.host.on_text = [&live](std::string_view piece) { return live.push(piece); };
  const Generation generation = co_await model.attempt(std::move(request));
  Reply reply = parse_reply(generation.text, tools);
  if (reply.state != Reply::State::chat) co_return "";
  live.finish(reply.text);
  co_return std::move(reply.text);
}

}  // namespace pipit
