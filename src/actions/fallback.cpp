#include "actions/fallback.h"

#include <algorithm>

#include "agent/guards.h"
#include "deciding/briefing.h"

namespace pipit {
namespace {

/// Never inlined, since a task cannot catch by type.
[[gnu::noinline]] std::string message_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

Fallback::Fallback(const Model& first, Setting& setting, const Json& input, const Question& question)
    : first_(first), setting_(setting), question_(question), sources_(first.host, input) {
  // Memory has had its say, and was unsure.
  sources_.has_memory = false;
}

Task<Decision> Fallback::begin() {
  model_.emplace(first_.host, *co_await first_.host.perform(effects::Fallback{first_.streaming}));
  for (const Exchange& done : setting_.transcript.current.exchanges) {
    if (done.call) made_.push_back(CallKey(*done.call).text);
  }
  co_return co_await decide();
}

Task<std::optional<Decision>> Fallback::take_over() {
  Host& host = first_.host;
  host.emit(events::Fallback{});
  Decision decision;
  std::exception_ptr failure;
  try {
    decision = co_await begin();
  } catch (...) {
    failure = std::current_exception();
  }
  if (failure) decision = {.kind = Decision::Kind::unparsable, .attempts = {{"", message_of(failure)}}};
  if (decision.kind == Decision::Kind::unparsable) {
    // It may have streamed some words before it failed.
    host.emit(events::Retry{.attempt = encode_attempt(decision.attempts.back())});
    host.emit(events::Fallback{.error = decision.attempts.back().hint});
    co_return std::nullopt;
  }
  if (decision.kind == Decision::Kind::done) co_return std::nullopt;
  has_taken_over_ = true;
  setting_.transcript.current.open = Json::object();
  co_return decision;
}

Task<Decision> Fallback::decide() {
  Question question = question_;
  co_await deciding::brief(sources_, model()->traits, setting_, question);
  Decision decision = co_await ask(*model(), setting_.transcript, question);
  decision.source = Source::fallback;
  std::erase_if(decision.calls, [&](const ToolCall& call) { return std::ranges::contains(made_, CallKey(call).text); });
  if (decision.kind == Decision::Kind::calls && decision.calls.empty()) decision.kind = Decision::Kind::done;
  co_return decision;
}

}  // namespace pipit
