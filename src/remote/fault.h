#pragma once

#include <optional>
#include <string>

#include "remote/server.h"

namespace pipit::remote {

/// Why a request failed.
struct Fault {
  /// `later` may pass by itself. `loading` will, but can take long. `changed` may pass once the `lesson` is learned,
  /// and `bare` without what was passed back.
  enum class Retry { never, later, loading, changed, bare };

  /// One of `ErrorCode` in bindings/error.ts.
  std::string code;
  /// It holds none of the server's secrets.
  std::string message;
  Retry retry = Retry::never;
  /// What it shows about the server, for `Server::learn`.
  Json lesson = {};
  /// The wait that the server asks for, in milliseconds.
  std::optional<double> delay = {};
  /// What to tell the app if a `bare` request then succeeds.
  std::string warning = {};
};

/// What a request asked for, so that only that can be taken as rejected.
struct Asked {
  bool constraint = false;
  bool tools = false;
  bool prefill = false;
  /// It passed back what came with earlier replies.
  bool opaque = false;
  /// Its members, but for the long texts.
  Json body = {};
};

/// Explains an answer that did not bring what was wanted.
/// With the status 200, its `body` is the message that reported an error or could not be read.
Fault classify(const Server& server, given::Answer answer, const Asked& asked = {});

/// Decides whether and when to send a request again.
class Retries {
 public:
  explicit Retries(const Server& server) : allowed_(to_int(server.settings().max_retries())) {}

  /// Milliseconds to wait before the next attempt, or nothing when there is to be none.
  std::optional<double> delay_after(const Fault& fault, given::Answer answer);

 private:
  int allowed_;
  int used_ = 0;
  int waits_for_loading_ = 0;
};

}  // namespace pipit::remote
