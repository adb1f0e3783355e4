#pragma once

#include <stdexcept>
#include <string>

namespace pipit {

/// A failure that ends the caller's request. It reaches users as a `PipitError` with the same code and message.
/// Ordinary cases, such as a bad reply or a missing file, are values and never use this.
class Error : public std::runtime_error {
 public:
  Error(std::string code, const std::string& message) : std::runtime_error(message), code_(std::move(code)) {}
  const std::string& code() const { return code_; }

 private:
  std::string code_;
};

/// Throws an `Error`. The code is one of `ErrorCode` in bindings/error.ts, and the message says what to do.
[[noreturn]] void fail(std::string_view code, std::string_view message);

}  // namespace pipit
