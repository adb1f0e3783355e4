#pragma once

#include <string>

#include "base/host.h"
#include "parser/stream.h"

namespace pipit {

/// Turns a reply into text-delta and reasoning-delta events as it arrives. No part of a call is shown.
class LiveReply {
 public:
  struct Expecting {
    std::string prefill;
    /// The tool whose `text` is an answer, if one is offered.
    std::string answer_tool;
    /// The reply is one JSON object, and whatever follows it is noise.
    bool one_object = false;
  };

  LiveReply(Host& host, Tools tools, Expecting expecting);

  /// Returns whether more of the reply is wanted.
  bool push(std::string_view piece);
  /// Shows what is left of the answer.
  void finish(std::string_view answer);

 private:
  void show(std::string_view text);
  void follow_answer(std::string_view piece);

  Host& host_;
  Tools tools_;
  Expecting expecting_;
  ReplyStream stream_;
  /// Text that cannot be read yet, as it is not known whether it continues the prefill.
  std::string held_;
  /// The reply's start without white space, while it may still be a call of the answer tool.
  std::string opening_;
  enum class Answer { maybe, inside, over } answer_ = Answer::maybe;
  /// The part of the answer's JSON string that ends inside an escape.
  std::string undecoded_;
  std::string shown_;
};

/// The whole reply, whether the model continued the prefill, repeated it or ignored it.
std::string with_prefill(std::string_view prefill, std::string_view text, Tools tools);

}  // namespace pipit
