#include "remote/responses.h"

#include <array>

#include "schema/values.h"

namespace pipit::remote {
namespace {

Json delta_of(std::string_view name, Json value) { return Object().set("delta", Object().set(name, std::move(value))); }

void add_item(std::vector<Json>& chunks, Json item) {
  const std::string type = text_of(item, "type");
  // Nothing is stored on the server, so reasoning that is only an id could not be found again.
  if (type == "reasoning" && member(item, "encrypted_content").is_null() && member(item, "content").empty()) return;
  if (type == "function_call") {
    const Json call = Object().set("id", text_of(item, "call_id")).set("function", item);
    chunks.push_back(delta_of("tool_calls", Json::array_t(1, call)));
    for (const char* name : {"call_id", "name", "arguments"}) item.erase(name);
  }
  chunks.push_back(delta_of("output_items", Json::array_t(1, item)));
}

/// The text that a stream would have brought before the item was finished.
void add_texts(std::vector<Json>& chunks, const Json& item) {
  const char* name = text_of(item, "type") == "reasoning" ? "reasoning" : "content";
  for (const char* list : {"summary", "content"}) {
    for (const Json& part : items_of(member(item, list))) {
      chunks.push_back(delta_of(name, text_of(part, "text") + text_of(part, "refusal")));
    }
  }
}

Json ending_of(const Json& response, std::string_view status) {
  const Json& counts = member(response, "usage");
  const std::string& reason = text_of(member(response, "incomplete_details"), "reason");
  Object usage;
  usage.set("prompt_tokens", member(counts, "input_tokens"))
      .set("prompt_tokens_details", member(counts, "input_tokens_details"))
      .set("completion_tokens", member(counts, "output_tokens"));
  return Object()
      .set("error", member(response, "error"))
      .set("usage", usage)
      .set("done", true)
      .set("done_reason", reason.empty() ? status : reason);
}

struct Renaming {
  const char* from;
  /// The object that it moves into, if any.
  const char* parent;
  const char* to;
};

constexpr auto kRenamings = std::to_array<Renaming>({
    {"reasoning_effort", "reasoning", "effort"},
    {"verbosity", "text", "verbosity"},
    {"max_tokens", nullptr, "max_output_tokens"},
    {"max_completion_tokens", nullptr, "max_output_tokens"},
});

}  // namespace

bool is_from_responses(const Json& message) {
  const std::string& type = text_of(message, "type");
  return type.starts_with("response.") || type == "error" || text_of(message, "object") == "response";
}

std::vector<Json> chunks_from_responses(const Json& message) {
  const std::string& type = text_of(message, "type");
  std::vector<Json> chunks;
  if (type.empty()) {
    for (const Json& item : items_of(member(message, "output"))) {
      add_texts(chunks, item);
      add_item(chunks, item);
    }
    chunks.push_back(ending_of(message, text_of(message, "status")));
  } else if (type == "error") {
    chunks.push_back(member(message, "error").is_null() ? Object().set("error", message).take() : message);
  } else if (type == "response.output_text.delta" || type == "response.refusal.delta") {
    chunks.push_back(delta_of("content", member(message, "delta")));
  } else if (type == "response.reasoning_text.delta" || type == "response.reasoning_summary_text.delta") {
    chunks.push_back(delta_of("reasoning", member(message, "delta")));
  } else if (type == "response.output_item.done") {
    add_item(chunks, member(message, "item"));
  } else if (type == "response.completed" || type == "response.incomplete" || type == "response.failed") {
    chunks.push_back(ending_of(member(message, "response"), type.substr(type.find('.') + 1)));
  }
  return chunks;
}

void rename_for_responses(Json& body) {
  for (const auto& [from, parent, to] : kRenamings) {
    Json value = member(body, from);
    if (value.is_null()) continue;
    body.erase(from);
    Json moved = Object().set(to, std::move(value));
    body.update(parent == nullptr ? moved : Object().set(parent, moved).take(), true);
  }
}

}  // namespace pipit::remote
