#pragma once

#include <string>
#include <utility>
#include <variant>

namespace pipit {

/// Why something ordinary did not work, in words for whoever reads it next: often a small model.
struct Failure {
  std::string message;
};

/// A value, or the reason that there is none.
template <typename T>
class Result {
 public:
  Result(T value) : state_(std::move(value)) {}
  Result(Failure failure) : state_(std::move(failure)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Failure& failure() const { return std::get<1>(state_); }

 private:
  std::variant<T, Failure> state_;
};

}  // namespace pipit
