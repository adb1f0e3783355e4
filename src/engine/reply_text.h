#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::engine {

/// A reply's bytes as they arrive. It gives them out in whole characters, and never a part of a stop string.
class ReplyText {
 public:
  explicit ReplyText(std::vector<std::string> stops);

  /// Returns false when the text has reached a stop string.
  bool append(std::string_view bytes);
  /// The text not yet given out. Until the reply has `ended`, what may be the start of a stop string is held back.
  std::string take(bool ended);

 private:
  std::vector<std::string> stops_;
  std::string held_;
};

}  // namespace pipit::engine
