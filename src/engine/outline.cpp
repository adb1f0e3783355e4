#include "engine/outline.h"

#include <algorithm>

namespace pipit::engine {
namespace {

/// The length of the longest start of `text` that `reply` ends with.
size_t begun_length(std::string_view text, std::string_view reply) {
  size_t length = std::min(text.size(), reply.size());
  while (length > 0 && !reply.ends_with(text.substr(0, length))) --length;
  return length;
}

/// The place after that of the text which the reply wrote last.
size_t next_place(std::span<const std::string> outline, std::string_view reply) {
  size_t next = 0;
  size_t latest_end = 0;
  for (size_t place = 0; place < outline.size(); ++place) {
    const size_t found = reply.rfind(outline[place]);
    if (found == std::string_view::npos || found + outline[place].size() <= latest_end) continue;
    latest_end = found + outline[place].size();
    next = place + 1;
  }
  return next;
}

}  // namespace

std::string_view rest_of_outline(std::span<const std::string> outline, std::string_view reply) {
  if (reply.empty()) return outline.empty() ? std::string_view() : outline.front();
  const size_t next = next_place(outline, reply);
  std::string_view rest;
  size_t longest = 0;
  for (size_t step = 0; step < outline.size(); ++step) {
    const std::string_view text = outline[(next + step) % outline.size()];
    if (const size_t length = begun_length(text, reply); length > longest) {
      longest = length;
      rest = text.substr(length);
    }
  }
  return rest;
}

}  // namespace pipit::engine
