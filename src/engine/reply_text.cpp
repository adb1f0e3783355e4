#include "engine/reply_text.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace pipit::engine {
namespace {

/// The length of `text` without a last character that still lacks bytes.
size_t whole_characters(std::string_view text) {
  for (size_t back = 1; back <= std::min<size_t>(text.size(), 3); ++back) {
    const char byte = text[text.size() - back];
    if (is_continuation_byte(byte)) continue;
    const size_t needed = std::countl_one(static_cast<unsigned char>(byte));
    return needed > back ? text.size() - back : text.size();
  }
  return text.size();
}

}  // namespace

ReplyText::ReplyText(std::vector<std::string> stops) : stops_(std::move(stops)) { std::erase(stops_, ""); }

bool ReplyText::append(std::string_view bytes) {
  held_ += bytes;
  size_t first = std::string::npos;
  for (const std::string& stop : stops_) first = std::min(first, held_.find(stop));
  if (first == std::string::npos) return true;
  held_.resize(first);
  return false;
}

std::string ReplyText::take(bool ended) {
  const std::string_view held = held_;
  const auto may_stop_at = [&](size_t start) {
    return std::ranges::any_of(stops_, [&](const std::string& stop) { return stop.starts_with(held.substr(start)); });
  };
  size_t length = 0;
  while (length < held.size() && (ended || !may_stop_at(length))) ++length;
  std::string text(held.substr(0, whole_characters(held.substr(0, length))));
  held_.erase(0, text.size());
  return text;
}

}  // namespace pipit::engine
