#include "coding/placeholder.h"

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kWhatIsLeft =
    "rest|remain|existing|previous|original|other|same|keep|все|осталь|其余|其他|原有";
constexpr std::string_view kOfWhat =
    "code|file|function|method|class|implementation|content|import|tests|unchanged|the same|as before|as is|код|функц|"
    "代码|函数";
constexpr std::string_view kOmission =
    "omitted|for brevity|truncated|no changes|unchanged|без изменений|не изменил|省略|不变";

enum class Sign { none, weak, strong };

Sign sign_of(std::string_view line) {
  constexpr size_t kLongest = 120;
  if (line.size() > kLongest) return Sign::none;
  const bool dots = contains_any(line, "...|…");
  const bool comment = starts_with_any(line, "#|//|/*|{/*|<!--|--|;|... |…|(...|[...");
  if (!comment) return line == "..." ? Sign::weak : Sign::none;
  const std::string words = fold_case(line);
  const bool says_so =
      contains_any(words, kOmission) || (contains_any(words, kWhatIsLeft) && contains_any(words, kOfWhat));
  if (dots && says_so) return Sign::strong;
  constexpr size_t kFewWords = 2;
  return says_so || (dots && names_in(line).size() <= kFewWords) ? Sign::weak : Sign::none;
}

Names distinct_lines(std::string_view text) {
  Names lines;
  for (const std::string_view line : lines_of(text)) lines.insert(std::string(trim(line)));
  lines.erase("");
  return lines;
}

}  // namespace

std::string_view find_placeholder(std::string_view before, std::string_view after) {
  const Names old_lines = distinct_lines(before);
  const Names new_lines = distinct_lines(after);
  size_t lost = 0;
  for (const std::string& line : old_lines) lost += new_lines.contains(line) ? 0 : 1;
  const bool shrinks = lost >= 3 && new_lines.size() < old_lines.size();
  for (const std::string_view line : lines_of(after)) {
    if (old_lines.contains(trim(line))) continue;
    const Sign sign = sign_of(trim(line));
    if ((sign == Sign::strong && lost > 0) || (sign == Sign::weak && shrinks)) return trim(line);
  }
  return {};
}

}  // namespace pipit::coding
