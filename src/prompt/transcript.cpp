#include "prompt/transcript.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "effects/actions.h"
#include "effects/actions_output.h"

namespace pipit {
namespace {

using Role = Message::Role;

/// What is left of an old observation, or of an old call's long argument.
constexpr size_t kStubBytes = 160;
/// The latest observation is never cut below this.
constexpr size_t kLeastLatestBytes = 400;

std::string expected_reply(const Example& example, const Layout& layout) {
  const std::optional<ToolCall>& call = example.call ? example.call : layout.no_call;
  if (!call) return layout.examples_as_turns ? "I have no tool for that." : "(an answer in words, with no tool)";
  if (layout.form == Form::native) return concat({"(a call of ", call->tool, " with ", spaced(call->args), ")"});
  return write_call(layout.form, *call);
}

std::string list_examples(std::string_view title, const std::vector<Example>& examples, const Layout& layout) {
  if (examples.empty() || layout.examples_as_turns) return {};
  std::string text(title);
  for (const Example& example : examples) {
    text +=
        concat({"\nRequest: ", replace_all(example.prompt, "\n", " "), "\nReply: ", expected_reply(example, layout)});
  }
  return text;
}

std::string opaque_of(const Original& original) { return original ? original->opaque : ""; }

/// Many templates insist that users and assistants take turns.
void say(Messages& messages, Role role, std::string text, const Original& original = {}) {
  if (!messages.empty() && messages.back().role == role) {
    messages.back().content += concat({"\n\n", text});
  } else {
    messages.push_back({.role = role, .content = std::move(text), .opaque = opaque_of(original)});
  }
}

const std::string& words_of(const Exchange& exchange) {
  return exchange.call && exchange.original ? exchange.original->text : exchange.thought;
}

void add_turn(Messages& messages, const Turn& turn, Form form) {
  say(messages, Role::user, turn.prompt);
  const OriginalReply* latest = nullptr;
  size_t caller = 0;
  for (const Exchange& exchange : turn.exchanges) {
    if (exchange.dropped) continue;
    const Original& original = exchange.original;
    const std::string& words = words_of(exchange);
    if (exchange.call && form == Form::native) {
      // Providers that sign a reply refuse it when results stand between its calls.
      if (!original || original.get() != latest) {
        latest = original.get();
        caller = messages.size();
        messages.push_back({.role = Role::assistant, .content = words, .opaque = opaque_of(original)});
      }
      if (exchange.written_args.empty()) exchange.written_args = dump(exchange.call->args);
      messages[caller].calls.push_back({exchange.call->tool, exchange.written_args});
      messages.push_back({Role::tool, exchange.observation, exchange.call->tool});
    } else if (exchange.call) {
      add_call(messages, form, exchange);
    } else {
      say(messages, Role::assistant, words, original);
      say(messages, Role::user, write_observation(form, exchange.observation));
    }
  }
}

Original read_original(const std::string& opaque) {
  return opaque.empty() ? nullptr : std::make_shared<const OriginalReply>(OriginalReply{"", opaque});
}

/// Counts down the tokens that are still to be freed.
class Savings {
 public:
  explicit Savings(size_t tokens) : wanted_(tokens) {}

  void add(std::string_view gone) { freed_ += estimate_tokens(gone) + 1; }
  void add(const Exchange& gone) { add(concat({gone.observation, gone.call ? dump(gone.call->args) : gone.thought})); }
  /// Cuts `text` to about this size. Returns whether it was longer.
  bool cut(std::string& text, size_t bytes) {
    std::string shorter = cut_middle(text, bytes);
    if (shorter.size() >= text.size()) return false;
    freed_ += std::max(estimate_tokens(text), estimate_tokens(shorter) + 1) - estimate_tokens(shorter);
    text = std::move(shorter);
    return true;
  }

  bool any() const { return freed_ > 0; }
  size_t missing() const { return wanted_ - std::min(wanted_, freed_); }

 private:
  size_t wanted_;
  size_t freed_ = 0;
};

void cut_arguments(Exchange& exchange, Savings& savings) {
  if (!exchange.call) return;
  exchange.written_args.clear();
  for (Json& value : exchange.call->args) {
    if (value.is_string()) savings.cut(value.get_ref<std::string&>(), kStubBytes);
  }
}

void shrink_exchanges(std::vector<Exchange>& exchanges, Savings& savings) {
  if (exchanges.empty()) return;
  const std::span<Exchange> old(exchanges.data(), exchanges.size() - 1);
  for (Exchange& exchange : old) {
    if (savings.missing() == 0 || exchange.dropped) continue;
    exchange.trimmed |= savings.cut(exchange.observation, kStubBytes);
    cut_arguments(exchange, savings);
  }
  constexpr size_t kLatestKept = 2;
  for (Exchange& exchange : old.first(old.size() - std::min(old.size(), kLatestKept))) {
    if (savings.missing() == 0 || exchange.dropped) continue;
    savings.add(exchange);
    exchange.trimmed = exchange.dropped = true;
  }
  Exchange& latest = exchanges.back();
  if (savings.missing() > 0) cut_arguments(latest, savings);
  if (savings.missing() == 0) return;
  const size_t tokens = std::max<size_t>(estimate_tokens(latest.observation), 1);
  const double share_kept = 1 - static_cast<double>(std::min(savings.missing(), tokens)) / static_cast<double>(tokens);
  const auto bytes = static_cast<size_t>(share_kept * static_cast<double>(latest.observation.size()));
  latest.trimmed |= savings.cut(latest.observation, std::max(bytes, kLeastLatestBytes));
}

}  // namespace

void add_call(Messages& messages, Form form, const Exchange& exchange) {
  const Frame& frame = frame_of(form);
  const ToolCall& call = *exchange.call;
  if (frame.template_writes_calls) {
    messages.push_back({.role = Role::assistant, .calls = {{call.tool, dump(call.args)}}});
  } else {
    say(messages, Role::assistant, write_call(form, call, words_of(exchange)), exchange.original);
  }
  if (frame.has_tool_role) {
    messages.push_back({Role::tool, exchange.observation, call.tool});
  } else {
    say(messages, Role::user, write_observation(form, exchange.observation));
  }
}

Messages render(const Transcript& transcript, std::string_view tools, const Layout& layout) {
  Messages messages;
  const auto instruct = [&](std::string text) {
    if (!text.empty()) say(messages, Role::system, std::move(text));
  };
  instruct(transcript.instructions);
  instruct(std::string(tools));
  instruct(list_examples("Examples:", transcript.pinned, layout));
  if (!transcript.context.empty()) instruct(concat({"Context:\n", transcript.context}));
  instruct(list_examples("Examples of similar requests:", transcript.recalled, layout));

  for (const auto* examples : {&transcript.pinned, &transcript.recalled}) {
    if (!layout.examples_as_turns) break;
    for (const Example& example : *examples) {
      say(messages, Role::user, example.prompt);
      say(messages, Role::assistant, expected_reply(example, layout));
    }
  }
  for (const Turn& turn : transcript.history) {
    add_turn(messages, turn, layout.form);
    say(messages, Role::assistant, turn.answer.empty() ? "Done." : turn.answer, turn.original);
  }
  add_turn(messages, transcript.current, layout.form);
  return messages;
}

bool shrink(Transcript& transcript, size_t tokens) {
  Savings savings(tokens);
  while (savings.missing() > 0 && !transcript.recalled.empty()) {
    savings.add(dump(encode_example(transcript.recalled.front())));
    transcript.recalled.erase(transcript.recalled.begin());
  }
  while (savings.missing() > 0 && !transcript.history.empty()) {
    savings.add(dump(encode_turn(transcript.history.front())));
    transcript.history.erase(transcript.history.begin());
  }
  shrink_exchanges(transcript.current.exchanges, savings);
  return savings.any();
}

std::string cut_middle(std::string_view text, size_t bytes) {
  constexpr size_t kNoteBytes = 40;
  if (text.size() <= bytes) return std::string(text);
  const size_t kept = bytes - std::min(bytes, kNoteBytes);
  const std::string_view start = head(text, kept * 2 / 5);
  const std::string_view end = tail(text, kept - start.size());
  return concat({start, "\n[... ", std::to_string(text.size() - start.size() - end.size()), " bytes cut ...]\n", end});
}

std::vector<Turn> read_turns(const Json& turns) {
  std::vector<Turn> read;
  for (const auto kept : given::ListOf<given::SessionTurn>(turns)) {
    Turn& turn = read.emplace_back(Turn{kept.prompt(), {}, kept.answer(), kept.open()});
    turn.original = read_original(kept.opaque());
    Original original;
    for (const auto call : kept.calls()) {
      if (!call.same_reply()) original = read_original(call.opaque());
      turn.exchanges.push_back({ToolCall{call.tool(), call.args()}, "", call.result(), original});
    }
  }
  return read;
}

results::SessionTurn encode_turn(const Turn& turn) {
  constexpr size_t kResultBytes = 1000;
  results::SessionTurn encoded{.prompt = turn.prompt, .answer = turn.answer};
  const OriginalReply* latest = nullptr;
  for (const Exchange& exchange : turn.exchanges) {
    if (!exchange.call) continue;
    results::SessionTurnCallsItem call{.tool = exchange.call->tool,
                                       .args = exchange.call->args,
                                       .result = cut_middle(exchange.observation, kResultBytes)};
    const bool is_same_reply = std::exchange(latest, exchange.original.get()) == exchange.original.get();
    if (latest && !is_same_reply) call.opaque = effects::unless_empty(latest->opaque);
    if (latest && is_same_reply && !latest->opaque.empty()) call.same_reply = true;
    encoded.calls.push_back(std::move(call));
  }
  if (turn.original) encoded.opaque = effects::unless_empty(turn.original->opaque);
  if (!turn.open.is_null()) encoded.open = effects::Any(turn.open);
  return encoded;
}

}  // namespace pipit
