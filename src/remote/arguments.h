#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::remote {

/// The arguments of one call as they stream. Most servers send fragments. Some first send `{}`, repeat all that
/// they have sent so far, or run several calls together.
class StreamedArguments {
 public:
  void add(std::string_view piece);

  /// Whether they could end here.
  bool is_whole() const;
  /// The arguments of each call that they hold. What has more than one reading is left as it came, and so is broken.
  std::vector<std::string> calls() const;

 private:
  std::string joined_;
  std::string latest_;
  /// Each piece has begun with the one before it.
  bool is_cumulative_ = true;
};

}  // namespace pipit::remote
