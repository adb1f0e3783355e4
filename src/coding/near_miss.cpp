#include "coding/near_miss.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr size_t kLongestLine = 400;

std::string squeezed(std::string_view line) {
  return replace_all(replace_all(head(line, kLongestLine), " ", ""), "'", "\"");
}

}  // namespace

std::string_view lead_of(std::string_view line) {
  size_t end = indentation(line).size();
  const auto take_word = [&] {
    while (end < line.size() && (is_name_character(line[end]) || line[end] == '.')) ++end;
    while (end < line.size() && (line[end] == ' ' || line[end] == '(')) ++end;
  };
  while (starts_with_any(line.substr(end), "for |const |let |var |await ")) take_word();
  take_word();
  return line.substr(0, end);
}

double distance_between(std::string_view line, std::string_view other) {
  const std::string a = squeezed(line);
  const std::string b = squeezed(other);
  std::vector<size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char c : a) {
    size_t diagonal = costs[0]++;
    for (size_t i = 1; i <= b.size(); ++i) {
      diagonal =
          std::exchange(costs[i], std::min({costs[i] + 1, costs[i - 1] + 1, diagonal + (c == b[i - 1] ? 0 : 1)}));
    }
  }
  return static_cast<double>(costs.back()) / static_cast<double>(std::max({a.size(), b.size(), size_t{1}}));
}

std::string with_first_correction(std::string_view code, std::string_view rewritten) {
  constexpr double kNear = 0.25;
  const Lines lines = lines_of(code);
  const Lines others = lines_of(rewritten);
  const auto [line, other] = std::ranges::mismatch(lines, others);
  if (line == lines.end() || other == others.end() || indentation(*line) != indentation(*other)) return {};
  const double distance = distance_between(*line, *other);
  if (distance == 0 || distance > kNear) return {};
  const auto at = static_cast<size_t>(line - lines.begin());
  return concat({text_of_lines(lines, 0, at), *other, "\n", text_of_lines(lines, at + 1, lines.size())});
}

std::vector<std::string> with_swapped_operators(std::string_view code) {
  constexpr std::string_view kSwaps[][2] = {
      {" > ", " >= "}, {" < ", " <= "}, {" != ", " == "},  {" !== ", " === "}, {"min(", "max("}, {"max(", "min("},
      {" >= ", " > "}, {" <= ", " < "}, {" > ", " < "},    {" < ", " > "},     {" == ", " != "}, {" === ", " !== "},
      {" - ", " + "},  {" + ", " - "},  {" or ", " and "}, {" and ", " or "},  {" || ", " && "}, {" && ", " || "}};
  std::vector<std::string> swapped;
  for (const auto& [from, to] : kSwaps) {
    for (size_t at = code.find(from); at != std::string_view::npos; at = code.find(from, at + 1)) {
      swapped.push_back(concat({code.substr(0, at), to, code.substr(at + from.size())}));
    }
  }
  return swapped;
}

}  // namespace pipit::coding
