#pragma once

#include <coroutine>
#include <functional>
#include <string_view>

#include "base/json.h"
#include "base/task.h"
#include "base/view.h"

namespace pipit {

/// What the host made of an effect: a value, or an error as `{"code", "message"}`.
struct Outcome {
  Json value;
  Json error;

  bool failed() const { return !error.is_null(); }
  const std::string& code() const { return text_of(error, "code"); }
  const std::string& message() const { return text_of(error, "message"); }
  /// The value. A failure is thrown, and so ends the run.
  Json take();
};

/// An outcome whose value reads as its effect declares. After a failure, all of it reads as absent.
template <typename Gives>
struct OutcomeOf : Outcome {
  Gives operator*() const [[clang::lifetimebound]] { return Gives(value); }
  Gives operator->() const [[clang::lifetimebound]] { return Gives(value); }
};

/// The outside world, as a task sees it. The core does no I/O: a task describes an effect and waits for its outcome.
/// Effects are the structs in src/effects.
class Host {
 public:
  template <typename Gives>
  struct WaitingFor : std::suspend_always {
    Host& host;
    bool must_succeed;
    void await_suspend(std::coroutine_handle<> task) const noexcept { host.waiting_ = task; }
    OutcomeOf<Gives> await_resume() const { return {host.take_outcome(must_succeed)}; }
  };
  /// For an effect that gives nothing.
  using Waiting = WaitingFor<given::Any>;

  /// `co_await attempt(...)` is for effects whose failure the task can handle.
  template <typename Effect>
  WaitingFor<typename Effect::Gives> attempt(Effect effect) {
    ask(Effect::kName, std::move(effect).encode());
    return {{}, *this, false};
  }
  /// With `co_await perform(...)`, a failure ends the run.
  template <typename Effect>
  WaitingFor<typename Effect::Gives> perform(Effect effect) {
    ask(Effect::kName, std::move(effect).encode());
    return {{}, *this, true};
  }

  /// Reports progress. Events leave with the next effect.
  void emit(Json event);

  /// Set while a reply streams. It is given each new piece, and returns whether more is wanted.
  std::function<bool(std::string_view)> on_text;

 private:
  friend class Machine;

  void ask(std::string_view type, Json input);
  Outcome take_outcome(bool must_succeed);

  Json effect_;
  Json events_;
  Outcome outcome_;
  std::coroutine_handle<> waiting_;
};

}  // namespace pipit
