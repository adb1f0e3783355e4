#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// What a text, or a part of one, stands for.
struct Decoded {
  std::string bytes;
  /// Where each byte's code begins in the text, and then where the last one ends.
  std::vector<size_t> places;
};

/// With the escapes of URLs, or else of JSON and string literals, undone. In a URL, "+" is a space if `has_plus`.
Decoded without_percent_escapes(std::string_view text, bool has_plus);
Decoded without_backslash_escapes(std::string_view text);

/// The UTF-8 of bytes that start with a byte order mark.
std::string from_utf16(std::string_view bytes);

/// A stretch of text that may be base64, of either alphabet, perhaps in wrapped lines.
struct Base64Run {
  size_t start;
  size_t end;
  /// What it stands for from each of the four places at which a group may begin, one after another.
  std::string readings;
};

std::vector<Base64Run> base64_runs(std::string_view text);

}  // namespace pipit::coding
