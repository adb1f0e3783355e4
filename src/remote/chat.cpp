#include "base/error.h"
#include "base/text.h"
#include "remote/assembler.h"
#include "remote/fault.h"
#include "remote/opaque.h"
#include "remote/programs.h"

namespace pipit::remote {
namespace {

constexpr char kMessageSeparator = '\x1e';

/// Passes a reply's text on once, though it may take several attempts to arrive.
class Relay {
 public:
  Relay(Host& host, bool watched) : host_(host), watched_(watched) {}

  /// Reads one attempt's messages, until the next call.
  void listen(Assembler& assembler) {
    matched_ = 0;
    host_.on_text = [this, &assembler](std::string_view messages) { return read(assembler, messages); };
  }

  /// Whether this attempt has said all that earlier ones showed.
  bool has_caught_up() const { return matched_ == shown_.size(); }
  bool has_diverged() const { return diverged_; }

 private:
  bool read(Assembler& assembler, std::string_view messages) {
    if (messages.empty()) assembler.stop();
    for (const std::string_view message : split(messages, kMessageSeparator)) assembler.push(message);
    if (watched_) show(assembler.ready().substr(matched_));
    if (assembler.is_ending()) host_.emit(events::ServerNews{.ending = true});
    return !diverged_ && !assembler.is_spent();
  }

  void show(std::string_view text) {
    const std::string_view repeated = text.substr(0, shown_.size() - matched_);
    diverged_ = diverged_ || !std::string_view(shown_).substr(matched_).starts_with(repeated);
    if (diverged_) return;
    const std::string_view fresh = text.substr(repeated.size());
    shown_ += fresh;
    matched_ += text.size();
    if (!fresh.empty()) host_.emit(events::ServerNews{.text = fresh});
  }

  Host& host_;
  bool watched_;
  std::string shown_;
  size_t matched_ = 0;
  bool diverged_ = false;
};

std::string chat_url(const Server& server) {
  if (server.dialect() == Dialect::ollama) return server.root_url("/api/chat");
  return server.api_url(server.dialect() == Dialect::responses ? "/responses" : "/chat/completions");
}

effects::Outgoing outgoing(const Server& server, const Asked& asked, const ToolNames& names) {
  const char* framing = server.dialect() == Dialect::ollama ? "lines" : "events";
  effects::Shape shape{
      .api = server.api(), .names = effects::Any(names.stand_ins()), .stand_ins = stand_ins_for(server)};
  if (asked.opaque) shape.author = server.author();
  return {.url = chat_url(server),
          .body = effects::Any(asked.body),
          .framing = flag_of(asked.body, "stream") ? framing : "whole",
          .shape = std::move(shape)};
}

Asked asked_of(const Server& server, given::Outline request, bool is_bare) {
  return {.constraint = request.has_schema() || request.grammar(),
          .tools = request.tools(),
          .prefill = request.prefill(),
          .opaque = request.opaque() && !is_bare && !server.refuses("opaque"),
          .body = chat_body(server, request)};
}

/// Ollama holds a model that cannot stop thinking to the format from its first token, and it then says nothing.
bool needs_to_think(const Server& server, const Asked& asked, const results::GenerateReply& reply) {
  return server.dialect() == Dialect::ollama && asked.constraint && !server.refuses("think") &&
         text_in(reply.text.json).empty() && !reply.tool_calls;
}

void remember(Host& host, Server& server, const Json& lesson) {
  if (lesson.is_null()) return;
  server.learn(lesson);
  host.emit(events::ServerNews{.lesson = effects::Any(lesson)});
}

Json with_warnings(results::GenerateReply reply, const Server& server, given::Outline request, const Fault& bared) {
  std::vector<std::string> warnings = server.warnings();
  if (bared.lesson.is_null() && !bared.warning.empty()) warnings.push_back(bared.warning);
  if (server.dialect() == Dialect::responses && request.has_seed()) {
    warnings.emplace_back("The Responses API takes no `seed`.");
  }
  if (!reply.warnings && !warnings.empty()) reply.warnings = std::vector<std::string>();
  for (const std::string& warning : warnings) reply.warnings->json.push_back(warning);
  return std::move(reply).encode();
}

/// Ends the request. Later runs do not ask for what the server rejected.
[[noreturn]] void give_up(Host& host, Server& server, const Fault& fault) {
  results::ModelTraits traits;
  if (fault.code == "schema-rejected") traits.schema = traits.grammar = false;
  if (fault.code == "tools-rejected") traits.native_tools = false;
  if (fault.code == "prefill-rejected") traits.prefill = false;
  host.emit(events::ServerNews{.traits = std::move(traits)});
  if (fault.retry == Fault::Retry::never) remember(host, server, fault.lesson);
  fail(fault.code, fault.message);
}

}  // namespace

Task<Json> chat(Host& host, Json json) {
  const given::RemoteChatInput input(json);
  Server server(input.server().json());
  const given::Outline request = input.request();
  const ToolNames names(request.tool_names());
  Retries retries(server);
  Relay relay(host, request.watched());
  Fault fault;
  // The fault after which nothing was passed back. Only a success shows that it was to blame.
  Fault bared;
  while (true) {
    const Asked asked = asked_of(server, request, bared.retry == Fault::Retry::bare);
    Assembler assembler(request, names, is_wrapped(server, request));
    relay.listen(assembler);
    auto answer = co_await host.perform(effects::Send{outgoing(server, asked, names)});
    host.on_text = nullptr;
    // Text that was shown cannot be taken back, so a retry that says something else is of no use.
    if (relay.has_diverged() || (assembler.is_complete() && !relay.has_caught_up())) give_up(host, server, fault);
    if (assembler.is_complete()) {
      results::GenerateReply reply = assembler.reply(server.author());
      if (needs_to_think(server, asked, reply)) {
        remember(host, server, Server::refusal("think"));
        continue;
      }
      if (!server.settings().reached()) remember(host, server, results::PartialServer{.reached = true});
      remember(host, server, bared.lesson);
      co_return with_warnings(std::move(reply), server, request, bared);
    }
    if (!assembler.failure().empty()) answer.value["body"] = assembler.failure();
    fault = classify(server, *answer, asked);
    if (fault.retry == Fault::Retry::changed) {
      remember(host, server, fault.lesson);
    } else if (fault.retry == Fault::Retry::bare) {
      bared = fault;
    } else if (const std::optional<double> delay = retries.delay_after(fault, *answer)) {
      co_await host.perform(effects::Wait{*delay});
    } else {
      give_up(host, server, fault);
    }
  }
}

Task<Json> embed(Host& host, Json json) {
  const given::RemoteEmbedInput input(json);
  const Server server(input.server().json());
  Json body = Object().set("model", server.model()).set("input", input.texts());
  add_extra_members(server, body);
  const bool ollama = server.dialect() == Dialect::ollama;
  const std::string url = ollama ? server.root_url("/api/embed") : server.api_url("/embeddings");
  for (Retries retries(server);;) {
    const auto answer = co_await host.perform(effects::Send{{.url = url, .body = effects::Any(body)}});
    if (!answer->has_body() && !answer->has_broken()) co_return Json();
    const Fault fault = classify(server, *answer);
    const std::optional<double> delay = retries.delay_after(fault, *answer);
    if (!delay) fail(fault.code == "model-failed" ? "embedder-failed" : fault.code, fault.message);
    co_await host.perform(effects::Wait{*delay});
  }
}

}  // namespace pipit::remote
