#pragma once

#include <coroutine>
#include <functional>
#include <string_view>

#include "base/json.h"
#include "base/task.h"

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

/// The outside world, as a task sees it. The core does no I/O: a task describes an effect and waits for its outcome.
class Host {
 public:
  struct Waiting : std::suspend_always {
    Host& host;
    void await_suspend(std::coroutine_handle<> task) const noexcept { host.waiting_ = task; }
    Outcome await_resume() const { return std::move(host.outcome_); }
  };
  struct Needing : Waiting {
    Json await_resume() const { return Waiting::await_resume().take(); }
  };

  /// `co_await attempt(...)` gives the `Outcome`, for effects whose failure the task can handle.
  Waiting attempt(std::string_view type, Json input);
  /// `co_await perform(...)` gives the value, and a failure ends the run.
  Needing perform(std::string_view type, Json input);

  /// Reports progress. Events leave with the next effect.
  void emit(Json event);

  /// Set while a reply streams. It is given each new piece, and returns whether more is wanted.
  std::function<bool(std::string_view)> on_text;

 private:
  friend class Machine;

  Json effect_;
  Json events_;
  Outcome outcome_;
  std::coroutine_handle<> waiting_;
};

}  // namespace pipit
