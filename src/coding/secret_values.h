#pragma once

#include <string>
#include <string_view>

#include "coding/words.h"

namespace pipit::coding {

/// The values that secret files hold, to be masked wherever else they turn up.
class SecretValues {
 public:
  /// Reads `NAME=value`, `name: value`, JSON and lines of key material. A short or ordinary value, such as `8080` or
  /// `production`, counts only under a name such as `password`. Of a file that is not `surely_secret`, only values
  /// under such names count.
  void learn(std::string_view text, bool surely_secret);

  /// The text with "[secret]" for each value, and for each part of a long key, which test runners print abridged.
  std::string mask(std::string_view text) const;

 private:
  void add(std::string_view name, std::string_view value, bool surely_secret);

  /// Whole values, and every run of eight characters in a key.
  Names pieces_;
  std::set<size_t> lengths_;
};

}  // namespace pipit::coding
