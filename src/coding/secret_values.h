#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "coding/words.h"

namespace pipit::coding {

/// The values that secret files hold, to be masked wherever else they turn up.
class SecretValues {
 public:
  /// In `source`, a value that could be a name in code, such as `admin`, is masked only where it is a whole string.
  enum class Text { output, source };

  /// Reads `NAME=value`, `name: value`, JSON and lines of key material. A short or ordinary value, such as `8080` or
  /// `production`, counts only under a name such as `password`. Of a file that is not `surely_secret`, only values
  /// under such names count.
  void learn(std::string_view text, bool surely_secret);

  /// The text with "[secret]" for each value, and for each part of a long key, which test runners print abridged. A
  /// value is also found in base64, and behind the escapes of URLs and JSON. No line is added or lost.
  std::string mask(std::string_view text, Text kind = Text::output) const;

  /// Puts the values back in `edited`, which was made from the mask of the source `original`. Nothing when it has a
  /// "[secret]" that stands for no one value.
  std::optional<std::string> unmask(std::string_view original, std::string_view edited) const;

 private:
  /// For each byte of a text, whether it is hidden.
  using Marks = std::vector<bool>;

  void add(std::string_view name, std::string_view value, bool surely_secret);
  Marks plain_marks(std::string_view text, Text kind) const;
  Marks marks_with_base64(std::string_view text, Text kind) const;
  Marks marks(std::string_view text, Text kind) const;

  /// Whole values, and every run of eight characters in a key, each with whether it could be a name in code.
  std::map<std::string, bool, std::less<>> pieces_;
  /// For the first four bytes of each piece, the lengths of those that begin so. Most places in a text begin none.
  std::unordered_map<uint32_t, std::vector<size_t>> lengths_by_start_;
};

}  // namespace pipit::coding
