#include "coding/agent/model_size.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/paths.h"

namespace pipit::coding {

size_t billions_named(std::string_view name) {
  // A longer number is more likely a part of a hash.
  constexpr size_t kLongestSize = 5;
  std::string label = replace_all(to_lower(file_name(name)), "b.", "b-");
  for (char& c : label) c = c == '_' || c == ':' || c == ' ' ? '-' : c;
  size_t most = 0;
  for (const std::string_view word : split(label, '-')) {
    const bool is_size =
        word.size() <= kLongestSize && word.ends_with('b') && word.find_first_not_of("0123456789.") == word.size() - 1;
    if (is_size) most = std::max(most, leading_number(word));
  }
  return most;
}

}  // namespace pipit::coding
