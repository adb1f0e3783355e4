#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>
#include <variant>

namespace pipit {

/// Work that can wait for effects. It starts when awaited, and destroying it destroys whatever it awaits.
///
/// Never `catch` by type in a task, nor in a function that could be inlined into one: the optimiser moves the type's
/// id across a suspension, and the handler is then missed in WebAssembly. An exception ends the whole run.
template <typename T = std::monostate>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct Finish : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle task) noexcept { return task.promise().caller; }
  };

  struct promise_type {
    std::optional<T> value;
    std::exception_ptr error;
    std::coroutine_handle<> caller = std::noop_coroutine();

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Finish final_suspend() noexcept { return {}; }
    void return_value(T result) { value.emplace(std::move(result)); }
    void unhandled_exception() noexcept { error = std::current_exception(); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Runs an outermost task until it first waits.
  void start() { handle_.resume(); }
  bool done() const { return handle_.done(); }

  bool await_ready() const noexcept { return false; }
  // A task that never waits returns here, so a long loop of them does not grow the stack.
  bool await_suspend(std::coroutine_handle<> caller) {
    start();
    if (done()) return false;
    handle_.promise().caller = caller;
    return true;
  }
  T await_resume() {
    if (handle_.promise().error) std::rethrow_exception(handle_.promise().error);
    return std::move(*handle_.promise().value);
  }

 private:
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace pipit
