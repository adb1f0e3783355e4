#include "coding/near_miss.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.h"

namespace pipit::coding {
namespace {

constexpr size_t kLongestLine = 400;

std::string squeezed(std::string_view line) {
  return replace_all(replace_all(head(line, kLongestLine), " ", ""), "'", "\"");
}

}  // namespace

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

}  // namespace pipit::coding
