#include "remote/assembler.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "remote/opaque.h"
#include "remote/phrases.h"
#include "remote/responses.h"
#include "remote/schema_dialect.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

constexpr int kNoIndex = -1;
constexpr size_t kMaxCalls = 1000;
constexpr double kMillisecondsPerNanosecond = 1e-6;

// Parts of the reasons that servers give for the end of a reply, in the order in which they are tried.
constexpr std::string_view kMalformed = "malformed|unexpected_tool";
constexpr std::string_view kFiltered = "filter|safety|sensitive|recitation|prohibited|blocklist";
constexpr std::string_view kFailed = "error|fail|abort|cancel|insufficient|overload|timeout";
constexpr std::string_view kAtLimit = "length|max_|context_window|incomplete";
constexpr std::string_view kWhole = "stop|tool|function|eos|end|complete|refusal";

/// How many bytes at the end of `text` could be the start of `stop`.
size_t overlap(std::string_view text, std::string_view stop) {
  size_t length = std::min(text.size(), stop.size());
  while (length > 0 && !text.ends_with(stop.substr(0, length))) --length;
  return length;
}

}  // namespace

Assembler::Assembler(given::Outline request, const ToolNames& names, bool wrapped)
    : request_(request), names_(names), stops_(request.stop()) {
  std::erase(stops_, "");
  if (wrapped) wrapper_.emplace(Tools());
}

void Assembler::push(std::string_view message) {
  message = trim(message);
  if (message.empty() || is_spent()) return;
  if (message == "[DONE]") {
    closed_ = true;
    finish();
    return;
  }
  const Json chunk = parse_json(message).value_or(Json());
  if (!chunk.is_object()) {
    failure_ = message;
  } else if (is_from_responses(chunk)) {
    for (const Json& translated : chunks_from_responses(chunk)) read_chunk(translated);
  } else {
    read_chunk(chunk);
  }
}

void Assembler::read_chunk(const Json& chunk) {
  if (!member(chunk, "error").is_null() || text_of(chunk, "object") == "error") {
    failure_ = dump(chunk);
    return;
  }
  for (std::string& warning : texts_of(chunk, "warnings")) warnings_.push_back(std::move(warning));
  read_usage(chunk);
  const Json& choices = member(chunk, "choices");
  // Ollama's lines have the members of a choice.
  const Json& choice = choices.empty() ? chunk : choices.front();
  const bool is_delta = !member(choice, "delta").is_null();
  read_delta(member(choice, is_delta ? "delta" : "message"));
  read_finish(text_of(choice, "finish_reason"));
  // A completion that came in one piece is whole, with or without a reason.
  if (!choices.empty() && !is_delta && member(choice, "message").is_object()) finish();
  if (flag_of(chunk, "done")) {
    closed_ = true;
    read_finish(text_of(chunk, "done_reason"));
    finish();
  }
}

void Assembler::read_delta(const Json& delta) {
  const Json& content = member(delta, "content");
  add_text(text_of(delta, "content"));
  if (content.is_array()) {
    for (const Json& part : content) add_text(text_of(part, "text"));
  }
  add_text(text_of(delta, "refusal"));
  if (is_complete()) return;
  for (const char* name : {"reasoning_content", "reasoning", "thinking"}) {
    // Some servers send the same text under two of these names.
    if (text_of(delta, name).empty()) continue;
    reasoning_ += text_of(delta, name);
    break;
  }
  keep_from_message(kept_, delta);
  for (const Json& item : items_of(member(delta, "output_items"))) items_.push_back(item);
  for (const Json& piece : member(delta, "tool_calls")) {
    if (failure_.empty()) add_call_piece(piece);
  }
}

void Assembler::read_finish(const std::string& reason) {
  if (reason.empty() || is_complete()) return;
  const std::string clue = to_lower(reason);
  const std::string said = concat({"The reply ended with ", quote(reason), "."});
  if (mentions(clue, kMalformed)) {
    report_failure(400, "tool_use_failed", said);
  } else if (mentions(clue, kFiltered)) {
    report_failure(400, "", "Its content filter stopped the reply.");
  } else if (mentions(clue, kFailed)) {
    report_failure(500, "", said);
  } else {
    const bool is_at_limit = mentions(clue, kAtLimit);
    cut_off_ = is_at_limit || !mentions(clue, kWhole);
    if (cut_off_ && !is_at_limit)
      warnings_.push_back(concat({said, " That reason is unknown, so it counts as cut off."}));
    finish();
  }
}

void Assembler::report_failure(int status, std::string_view code, std::string_view message) {
  failure_ = dump(Object().set("error", Object().set("code", status).set("type", code).set("message", message)));
}

void Assembler::read_usage(const Json& chunk) {
  const auto copy = [](std::optional<effects::Number>& count, const Json& source, std::string_view key,
                       double scale = 1) {
    if (member(source, key).is_number()) count = number_of(source, key) * scale;
  };
  if (const Json& timings = member(chunk, "timings"); timings.is_object()) {
    usage_.prompt_tokens = number_of(timings, "cache_n") + number_of(timings, "prompt_n");
    copy(usage_.cached_tokens, timings, "cache_n");
    copy(usage_.new_tokens, timings, "predicted_n");
    copy(usage_.prefill_ms, timings, "prompt_ms");
    copy(usage_.decode_ms, timings, "predicted_ms");
  }
  if (const Json& usage = member(chunk, "usage"); usage.is_object()) {
    copy(usage_.prompt_tokens, usage, "prompt_tokens");
    copy(usage_.cached_tokens, member(usage, "prompt_tokens_details"), "cached_tokens");
    copy(usage_.new_tokens, usage, "completion_tokens");
  }
  if (flag_of(chunk, "done")) {
    copy(usage_.prompt_tokens, chunk, "prompt_eval_count");
    copy(usage_.new_tokens, chunk, "eval_count");
    copy(usage_.prefill_ms, chunk, "prompt_eval_duration", kMillisecondsPerNanosecond);
    copy(usage_.decode_ms, chunk, "eval_duration", kMillisecondsPerNanosecond);
  }
}

void Assembler::add_text(const std::string& piece) {
  if (piece.empty()) return;
  if (is_complete()) {
    overran_ = true;
    return;
  }
  const size_t searched = text_.size();
  text_ += piece;
  size_t end = std::string::npos;
  for (const std::string& stop : stops_) {
    end = std::min(end, text_.find(stop, searched - std::min(searched, stop.size())));
  }
  if (end != std::string::npos) text_.resize(end);
  if (wrapper_) wrapper_->push(piece);
  if (end != std::string::npos || (wrapper_ && wrapper_->has_whole_object())) {
    finish();
    stop();
  }
}

void Assembler::add_call_piece(const Json& piece) {
  const Json& function = member(piece, "function");
  const Json& given = member(function, "arguments");
  const std::string arguments = given.is_object() ? dump(given) : text_of(function, "arguments");
  const Call next{int_of(piece, "index", kNoIndex), text_of(piece, "id"), text_of(function, "name")};
  Call* call = call_continued_by(next, arguments);
  if (call == nullptr) {
    if (calls_.size() == kMaxCalls) report_failure(400, "", "It made over 1,000 calls at once.");
    call = &calls_.emplace_back(next);
  }
  if (call->id.empty()) call->id = next.id;
  if (call->name.empty()) call->name = next.name;
  call->arguments.add(arguments);
  keep_from_call(call->kept, piece);
}

/// Servers leave out the index, give every call the same one, or give every piece a new id.
Assembler::Call* Assembler::call_continued_by(const Call& piece, std::string_view arguments) {
  const bool by_id = piece.index == kNoIndex && !piece.id.empty();
  for (Call& call : std::views::reverse(calls_)) {
    if (by_id ? call.id != piece.id : piece.index != kNoIndex && call.index != piece.index) continue;
    if (piece.name.empty() || call.name.empty()) return &call;
    const bool is_other = piece.id.empty() || call.id.empty() ? arguments.starts_with('{') && call.arguments.is_whole()
                                                              : piece.id != call.id;
    return is_other || piece.name != call.name ? nullptr : &call;
  }
  return nullptr;
}

void Assembler::finish() {
  if (is_complete() || !failure_.empty()) return;
  finished_ = true;
  if (wrapper_) text_ = undo_strict_format(text_, request_.schema());
}

void Assembler::stop() {
  text_.resize(ready().size());
  calls_.clear();
  kept_ = items_ = Json();
  stopped_ = true;
}

std::string_view Assembler::ready() const {
  if (is_complete()) return text_;
  if (wrapper_) return {};
  size_t held = 0;
  for (const std::string& stop : stops_) held = std::max(held, overlap(text_, stop));
  return std::string_view(text_).substr(0, text_.size() - held);
}

results::GenerateReply Assembler::reply(std::string_view author) const {
  results::GenerateReply reply{.text = text_,
                               .finish = cut_off_ ? "length" : "stop",
                               .reasoning = effects::unless_empty(reasoning_),
                               .warnings = effects::unless_empty(warnings_),
                               .usage = usage_};
  Json kept_calls;
  for (const Call& call : calls_) {
    Json kept = call.kept;
    if (!call.id.empty()) kept["id"] = call.id;
    for (std::string& arguments : call.arguments.calls()) {
      // No arguments, or the placeholder for them, mean "none", unless the limit came before they began.
      const bool is_blank = trim(arguments).empty() || arguments == "{}";
      if (is_blank) arguments = cut_off_ && &call == &calls_.back() ? "{" : "{}";
      const std::string& id = text_of(kept, "id");
      if (!reply.tool_calls) reply.tool_calls = effects::ListOf<results::NativeCall>();
      reply.tool_calls->push_back({.id = id.empty() ? concat({"call_", std::to_string(kept_calls.size())}) : id,
                                   .name = names_.original(call.name),
                                   .arguments = arguments});
      kept_calls.push_back(std::exchange(kept, Json()));
    }
  }
  if (kept_.is_null() && items_.is_null() && kept_calls.is_null()) return reply;
  Object opaque;
  opaque.set("by", author).set("calls", std::move(kept_calls));
  reply.opaque = dump(items_.is_null() ? opaque.set("message", kept_) : opaque.set("items", items_));
  return reply;
}

}  // namespace pipit::remote
