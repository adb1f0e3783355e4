#include "base/error.h"
#include "base/text.h"
#include "remote/assembler.h"
#include "remote/fault.h"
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
    if (assembler.is_ending()) host_.emit(Object().set("ending", true));
    return !diverged_ && !assembler.is_spent();
  }

  void show(std::string_view text) {
    const std::string_view repeated = text.substr(0, shown_.size() - matched_);
    diverged_ = diverged_ || !std::string_view(shown_).substr(matched_).starts_with(repeated);
    if (diverged_) return;
    const std::string_view fresh = text.substr(repeated.size());
    shown_ += fresh;
    matched_ += text.size();
    if (!fresh.empty()) host_.emit(Object().set("text", fresh));
  }

  Host& host_;
  bool watched_;
  std::string shown_;
  size_t matched_ = 0;
  bool diverged_ = false;
};

Json outgoing(const Server& server, const Json& request, const ToolNames& names) {
  const bool ollama = server.dialect() == Dialect::ollama;
  Json body = chat_body(server, request);
  const char* framing = ollama ? "lines" : "events";
  return Object()
      .set("url", ollama ? server.root_url("/api/chat") : server.api_url("/chat/completions"))
      .set("framing", flag_of(body, "stream") ? framing : "whole")
      .set("body", std::move(body))
      .set("standIns", names.stand_ins());
}

Fault fault_of(const Server& server, const Json& request, const Assembler& assembler, Json answer) {
  if (!assembler.failure().empty()) answer["body"] = assembler.failure();
  const Asked asked{.constraint = !member(request, "schema").is_null() || flag_of(request, "grammar"),
                    .tools = flag_of(request, "tools"),
                    .prefill = flag_of(request, "prefill")};
  return classify(server, answer, asked);
}

void remember(Host& host, Server& server, const std::string& key) {
  server.set(key, true);
  host.emit(Object().set("server", Object().set(key, true)));
}

/// Ends the request. Later runs do not ask for what the server rejected.
[[noreturn]] void give_up(Host& host, const Fault& fault) {
  Object traits;
  if (fault.code == "schema-rejected") traits.set("schema", false).set("grammar", false);
  if (fault.code == "tools-rejected") traits.set("nativeTools", false);
  if (fault.code == "prefill-rejected") traits.set("prefill", false);
  host.emit(Object().set("traits", traits));
  fail(fault.code, fault.message);
}

}  // namespace

Task<Json> chat(Host& host, Json input) {
  Server server(std::move(input["server"]));
  const Json& request = member(input, "request");
  const ToolNames names(texts_of(request, "toolNames"));
  Retries retries(server);
  Relay relay(host, flag_of(request, "watched"));
  Fault fault;
  while (true) {
    Assembler assembler(request, names, is_wrapped(server, request));
    relay.listen(assembler);
    const Json answer = co_await host.perform("send", outgoing(server, request, names));
    host.on_text = nullptr;
    // Text that was shown cannot be taken back, so a retry that says something else is of no use.
    if (relay.has_diverged() || (assembler.is_complete() && !relay.has_caught_up())) give_up(host, fault);
    if (assembler.is_complete()) {
      if (!flag_of(server.settings(), "reached")) remember(host, server, "reached");
      co_return assembler.reply();
    }
    fault = fault_of(server, request, assembler, answer);
    if (!fault.parameter.empty()) {
      remember(host, server, Server::refusal_key(fault.parameter));
    } else if (const std::optional<double> delay = retries.delay_after(fault, answer)) {
      co_await host.perform("wait", *delay);
    } else {
      give_up(host, fault);
    }
  }
}

Task<Json> embed(Host& host, Json input) {
  const Server server(std::move(input["server"]));
  Json body = Object().set("model", server.model()).set("input", std::move(input["texts"]));
  add_extra_members(server, body);
  const bool ollama = server.dialect() == Dialect::ollama;
  const Json request =
      Object().set("url", ollama ? server.root_url("/api/embed") : server.api_url("/embeddings")).set("body", body);
  for (Retries retries(server);;) {
    const Json answer = co_await host.perform("send", request);
    if (member(answer, "body").is_null() && member(answer, "broken").is_null()) co_return Json();
    const Fault fault = classify(server, answer);
    const std::optional<double> delay = retries.delay_after(fault, answer);
    if (!delay) fail(fault.code == "model-failed" ? "embedder-failed" : fault.code, fault.message);
    co_await host.perform("wait", *delay);
  }
}

}  // namespace pipit::remote
