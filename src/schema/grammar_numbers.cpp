#include "schema/grammar_numbers.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace pipit {
namespace {

/// JavaScript holds every integer of this many digits exactly.
constexpr double kLargest = 999'999'999'999'999;

std::string any_digits(size_t fewest, size_t most) {
  if (most == 0) return "";
  return concat({" [0-9]{", std::to_string(fewest), ",", std::to_string(most), "}"});
}

std::string digit_between(int low, int high) {
  return {'[', static_cast<char>(low), '-', static_cast<char>(high), ']'};
}

bool is_all(std::string_view digits, char digit) { return digits.find_first_not_of(digit) == std::string_view::npos; }

std::string either(const std::vector<std::string>& options) { return concat({"(", join(options, " | "), ")"}); }

/// The strings of digits from `low` to `high`, which are equally long.
std::string same_length(std::string_view low, std::string_view high) {
  if (low == high) return concat({"\"", low, "\""});
  const size_t rest = low.size() - 1;
  const auto starting = [](char digit, std::string_view from, std::string_view to) {
    return concat({digit_between(digit, digit), " ", same_length(from, to)});
  };
  if (low[0] == high[0]) return starting(low[0], low.substr(1), high.substr(1));

  std::vector<std::string> options;
  const int first_full = low[0] + (is_all(low.substr(1), '0') ? 0 : 1);
  const int last_full = high[0] - (is_all(high.substr(1), '9') ? 0 : 1);
  if (first_full != low[0]) options.push_back(starting(low[0], low.substr(1), std::string(rest, '9')));
  if (first_full <= last_full) options.push_back(digit_between(first_full, last_full) + any_digits(rest, rest));
  if (last_full != high[0]) options.push_back(starting(high[0], std::string(rest, '0'), high.substr(1)));
  return either(options);
}

std::string positive(double least, double most) {
  const std::string low = std::to_string(static_cast<long long>(least));
  const std::string high = std::to_string(static_cast<long long>(most));
  if (low.size() == high.size()) return same_length(low, high);

  std::vector<std::string> options;
  const size_t first_full = low.size() + (low[0] == '1' && is_all(low.substr(1), '0') ? 0 : 1);
  const size_t last_full = high.size() - (is_all(high, '9') ? 0 : 1);
  if (first_full != low.size()) options.push_back(same_length(low, std::string(low.size(), '9')));
  if (first_full <= last_full) options.push_back("[1-9]" + any_digits(first_full - 1, last_full - 1));
  if (last_full != high.size()) options.push_back(same_length("1" + std::string(high.size() - 1, '0'), high));
  return either(options);
}

}  // namespace

std::string integer_expression(double least, double most) {
  least = std::max(least, -kLargest);
  most = std::min(most, kLargest);
  if (least > most) return "";
  std::vector<std::string> options;
  if (least < 0) options.push_back(R"("-" )" + positive(std::max(1.0, -most), -least));
  if (least <= 0 && most >= 0) options.emplace_back(R"("0")");
  if (most > 0) options.push_back(positive(std::max(1.0, least), most));
  return either(options);
}

}  // namespace pipit
