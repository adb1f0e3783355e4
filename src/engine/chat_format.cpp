#include "engine/chat_format.h"

#include "base/error.h"
#include "base/text.h"

namespace pipit::engine {
namespace {

constexpr std::string_view kChatMl =
    "{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}"
    "{% endfor %}{{ '<|im_start|>assistant\\n' }}";

Json turn(std::string_view role, std::string_view content) {
  return Object().set("role", role).set("content", content);
}

Json sample_conversation(std::initializer_list<std::string_view> roles) {
  Json messages = Json::array();
  for (const std::string_view role : roles) messages.push_back(turn(role, concat({"text of the ", role})));
  return messages;
}

/// For strict templates: the user and the assistant take turns, after one system message if `keep_system`.
Json alternating(const Json& messages, bool keep_system) {
  Json turns = Json::array();
  for (const Json& message : messages) {
    const std::string& given = text_of(message, "role");
    const bool opening = turns.empty() || text_of(turns.back(), "role") == "system";
    const bool kept = given == "assistant" || (given == "system" && keep_system && opening);
    const std::string_view role = kept ? std::string_view(given) : "user";
    if (!turns.empty() && text_of(turns.back(), "role") == role) {
      turns.back() = turn(role, concat({text_of(turns.back(), "content"), "\n\n", text_of(message, "content")}));
    } else {
      turns.push_back(turn(role, text_of(message, "content")));
    }
  }
  return turns;
}

Json as_function(Json function) { return Object().set("type", "function").set("function", std::move(function)); }

}  // namespace

ChatFormat::ChatFormat(std::string_view source, Renderer renderer, Vocabulary& vocabulary)
    : source_(source.empty() ? kChatMl : source), renderer_(std::move(renderer)), vocabulary_(vocabulary) {
  // A template without a system role either refuses the message or drops it.
  const Result<std::string> with_system = render(sample_conversation({"system", "user"}), {});
  shows_system_ = with_system && with_system->contains("text of the system");
  if (shows_system_) vocabulary.learn_turn_tokens(*with_system);
  if (const auto turns = render(sample_conversation({"user", "assistant", "user"}), {})) {
    vocabulary.learn_turn_tokens(*turns);
  }
}

std::string_view ChatFormat::turn_end() const { return source_ == kChatMl ? "<|im_end|>" : ""; }

std::string ChatFormat::prompt(const Json& conversation) const {
  Json messages = Json::array();
  for (const Json& message : member(conversation, "messages")) messages.push_back(template_message(message));
  if (messages.empty()) fail("invalid-option", "A request needs at least one message.");
  Json tools = Json::array();
  for (const Json& tool : member(conversation, "tools")) tools.push_back(as_function(escaped(tool)));

  Result<std::string> text = render(shows_system_ ? messages : alternating(messages, false), tools);
  if (!text) text = render(alternating(messages, shows_system_), tools);
  if (!text) {
    fail("model-failed", concat({"The model's chat template refused the conversation: ", text.failure().message,
                                 ". Change the messages, or pass another template as chatTemplate."}));
  }
  return *text + vocabulary_.escape(text_of(conversation, "prefill"), Allow::kMarkers);
}

std::string ChatFormat::front(const Json& conversation) const {
  Json messages = Json::array();
  for (const Json& message : member(conversation, "messages")) {
    if (text_of(message, "role") != "system") break;
    messages.push_back(message);
  }
  messages.push_back(turn("user", ""));
  return prompt(Object().set("messages", std::move(messages)).set("tools", member(conversation, "tools")));
}

Result<std::string> ChatFormat::render(Json messages, const Json& tools) const {
  Object variables;
  variables.set("messages", std::move(messages)).set("add_generation_prompt", true);
  variables.set("bos_token", vocabulary_.begin_text()).set("eos_token", vocabulary_.end_text());
  variables.set("enable_thinking", false).set("thinking", false);
  if (!tools.empty()) variables.set("tools", tools);
  return renderer_(source_, variables.take());
}

Json ChatFormat::template_message(const Json& message) const {
  const std::string& role = text_of(message, "role");
  const Allow allowed = role == "assistant" ? Allow::kMarkers : Allow::kNone;
  Object shown;
  shown.set("role", escaped(role)).set("content", vocabulary_.escape(text_of(message, "content"), allowed));
  if (role == "tool") {
    shown.set("tool_call_id", escaped(member(message, "toolCallId"))).set("name", escaped(member(message, "toolName")));
  }
  Json calls = Json::array();
  for (const Json& call : member(message, "toolCalls")) {
    const Json arguments = parse_json(text_of(call, "arguments")).value_or(Json::object());
    calls.push_back(as_function(Object().set("name", member(call, "name")).set("arguments", arguments)));
    calls.back()["id"] = member(call, "id");
  }
  if (!calls.empty()) shown.set("tool_calls", escaped(calls));
  return shown;
}

Json ChatFormat::escaped(const Json& value) const {
  if (value.is_string()) return vocabulary_.escape(value.get_ref<const std::string&>(), Allow::kNone);
  if (!value.is_structured()) return value;
  Json copy(value.type());
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_array()) {
      copy.push_back(escaped(*item));
    } else {
      copy[vocabulary_.escape(item.key(), Allow::kNone)] = escaped(*item);
    }
  }
  return copy;
}

}  // namespace pipit::engine
