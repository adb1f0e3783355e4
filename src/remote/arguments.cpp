#include "remote/arguments.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::remote {
namespace {

/// Cuts the text after each bracket that closes the outermost one.
std::vector<std::string_view> outermost_values(std::string_view text) {
  std::vector<std::string_view> values;
  size_t start = 0;
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (in_string) {
      if (c == '\\') ++i;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth == 0) {
      values.push_back(text.substr(start, i + 1 - start));
      start = i + 1;
    }
  }
  if (!trim(text.substr(start)).empty()) values.push_back(text.substr(start));
  return values;
}

/// Whether `later` says all that `earlier` does.
bool restates(const Json& earlier, const Json& later) {
  return std::ranges::all_of(members_of(earlier), [&](const auto& entry) {
    const Json* again = find_member(later, entry.first);
    return again != nullptr && same_value(entry.second, *again);
  });
}

/// Whether `later` gives a member a value that cannot be the earlier one, written further.
bool contradicts(const Json& earlier, const Json& later) {
  return std::ranges::any_of(members_of(earlier), [&](const auto& entry) {
    const Json* again = find_member(later, entry.first);
    const std::string begun = dump(entry.second);
    return again != nullptr && !dump(*again).starts_with(begun.substr(0, begun.find_last_not_of("\"]}") + 1));
  });
}

}  // namespace

void StreamedArguments::add(std::string_view piece) {
  if (piece.empty()) return;
  joined_ += piece;
  is_cumulative_ = is_cumulative_ && (latest_ == "{}" || piece.starts_with(latest_));
  latest_ = piece;
}

bool StreamedArguments::is_whole() const { return joined_.ends_with('}') && parse_json(joined_); }

std::vector<std::string> StreamedArguments::calls() const {
  if (is_cumulative_ && parse_json(latest_).value_or(Json()).is_object()) return {latest_};
  std::vector<std::string> calls;
  Json earlier;
  for (const std::string_view text : outermost_values(joined_)) {
    Json later = parse_json(text).value_or(Json());
    if (!later.is_object()) return {joined_};
    if (!calls.empty() && restates(earlier, later)) {
      calls.back() = text;
    } else if (calls.empty() || contradicts(earlier, later)) {
      calls.emplace_back(text);
    } else {
      return {joined_};
    }
    earlier = std::move(later);
  }
  return calls.empty() ? std::vector{joined_} : calls;
}

}  // namespace pipit::remote
