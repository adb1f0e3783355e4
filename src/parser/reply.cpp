#include "parser/reply.h"

#include <algorithm>

#include "base/text.h"
#include "parser/prose.h"
#include "parser/scan.h"

namespace pipit {

using namespace parser;

namespace {

void add_line(std::string& text, std::string_view line) {
  if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
}

std::string prose_beside_calls(std::string_view text, const Layout& layout) {
  std::string prose;
  auto call = layout.calls.begin();
  for (const std::string_view piece : layout.answer) {
    size_t from = piece.data() - text.data();
    const size_t to = std::min(from + piece.size(), layout.invented_from);
    for (; call != layout.calls.end() && call->begin < to; ++call) {
      if (call->begin > from) add_line(prose, trim_decoration(text.substr(from, call->begin - from)));
      from = std::max(from, call->in.at);
    }
    if (to > from) add_line(prose, trim_decoration(text.substr(from, to - from)));
  }
  return prose;
}

Reply with_calls(std::string_view text, Layout& layout, const Toolbox& tools, const ParseOptions& options) {
  Reply reply = settle(layout.calls, tools, options);
  // An empty list of calls leaves chat.
  (reply.state == Reply::State::chat ? reply.text : reply.thought) = prose_beside_calls(text, layout);
  for (const Attempt& attempt : layout.calls) add_line(reply.thought, attempt.thought);
  return reply;
}

/// Which tool was meant is a guess, and the JSON could also be an answer, so the model is asked.
bool are_arguments(const Json& value, Tools tools) {
  return !members_of(value).empty() && std::ranges::any_of(tools, [&](const Tool& tool) {
    return !member(tool.parameters.json(), "required").empty() && tool.parameters.check_arguments(value).empty();
  });
}

/// After `Thought:`, words for the user need a label of their own.
Reply labelled_answer(std::string_view text) {
  for (Cursor line{text}; !line.done(); line.take_line()) {
    const size_t start = line.at;
    if (take_label(line, "final answer") || take_label(line, "answer")) {
      return {.text = std::string(trim(line.rest())), .thought = std::string(trim(text.substr(0, start)))};
    }
  }
  return broken_reply(R"(Your reply has a "Thought:" but no "Action:" line.)");
}

Reply without_calls(std::string_view text, const Layout& layout, const Toolbox& tools) {
  if (layout.ends_in_reasoning) {
    return broken_reply("Your reply was cut off inside its reasoning. Think more briefly, then call a tool or answer.");
  }
  if (layout.has_draft || std::ranges::any_of(layout.reasoning, [&](auto block) { return holds_call(block, tools); })) {
    return broken_reply(
        "Your call is inside your reasoning, where it cannot run. Write it after the reasoning, or answer in plain "
        "words without it.");
  }
  if (layout.has_call_then_prose)
    return broken_reply("Text follows your call, so it did not run. Send the call alone.");
  if (layout.data && layout.data->in.cut) return broken_reply(kCutOffHint);
  if (layout.data && skip_decoration(text, layout.data->in.at) == text.size()) {
    const Json& value = layout.data->data;
    if (value.is_array() && value.empty()) return {};
    if (are_arguments(value, tools.all()))
      return broken_reply("The tool name is missing: you sent only its arguments.");
  }
  std::string answer;
  for (const std::string_view piece : layout.answer) answer += piece;
  return layout.has_thought_label ? labelled_answer(answer) : Reply{.text = std::string(trim(answer))};
}

Attempt read_native(const NativeCall& call, bool cut_off) {
  Attempt attempt{.in = {trim(call.arguments)}};
  Cursor& in = attempt.in;
  Json value = in.done() ? Json() : LiteralReader(in, Dialect::json).value();
  if (in.text.empty() && cut_off) in.fail_cut();
  if (!in.done() && take_ending(in)) in.note("corrected the closing brackets");
  if (!in.done()) in.expected("the end of the arguments");
  if (value.is_string()) {
    in.note("took the arguments out of a string");
    value = read_literal(as_text(value)).value_or(Json(false));
  }
  if (!value.is_object() && !value.is_null()) in.fail("The arguments must be a JSON object.");
  attempt.drafts.push_back({call.name, {value.is_object() ? std::move(value) : Json::object()}});
  return attempt;
}

}  // namespace

Reply parse_reply(std::string_view text, Tools tools, const ParseOptions& options) {
  if (text.size() > kMaxReplyBytes) return broken_reply(kTooLongHint);
  const Toolbox toolbox(tools);
  Layout layout = scan_reply(text, toolbox, options.cut_off);
  if (layout.has_too_many_calls) return broken_reply(kTooManyHint);
  Reply reply =
      layout.calls.empty() ? without_calls(text, layout, toolbox) : with_calls(text, layout, toolbox, options);

  std::string thought;
  for (const std::string_view block : layout.reasoning) add_line(thought, trim(block));
  add_line(thought, reply.thought);
  reply.thought = std::move(thought);
  return reply;
}

Reply parse_native_calls(std::span<const NativeCall> calls, Tools tools, const ParseOptions& options) {
  if (calls.size() > kMaxCalls) return broken_reply(kTooManyHint);
  std::vector<Attempt> attempts;
  for (const NativeCall& call : calls) {
    if (call.arguments.size() > kMaxReplyBytes) return broken_reply(kTooLongHint);
    attempts.push_back(read_native(call, options.cut_off));
  }
  return settle(attempts, Toolbox(tools), options);
}

}  // namespace pipit
