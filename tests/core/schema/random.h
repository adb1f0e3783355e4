#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace pipit {

/// The same choices on every platform, which the standard's distributions do not promise.
class Choices {
 public:
  explicit Choices(uint64_t seed) : state_(seed) {}

  size_t below(size_t bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (state_ >> 33U) % bound;
  }
  bool one_in(size_t count) { return below(count) == 0; }
  std::string pick(std::initializer_list<std::string_view> options) {
    return std::string(options.begin()[below(options.size())]);
  }

 private:
  uint64_t state_;
};

}  // namespace pipit
