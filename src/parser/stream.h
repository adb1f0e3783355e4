#pragma once

#include <string>
#include <string_view>

#include "schema/tool.h"

namespace pipit {

/// Follows a reply as it arrives, in time linear in its length.
class ReplyStream {
 public:
  /// What is now safe to show. Text that may turn out to be a call is held back.
  struct Shown {
    std::string text;
    std::string reasoning;
  };

  explicit ReplyStream(Tools tools);

  Shown push(std::string_view piece);

  /// Whether the reply began with a JSON object, and that object has closed.
  bool has_whole_object() const;
};

}  // namespace pipit
