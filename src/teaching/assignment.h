#pragma once

#include "actions/setting.h"
#include "agent/model.h"

namespace pipit::teaching {

/// What a model is asked to write about one tool: examples of it, or near misses that no tool should get.
struct Assignment {
  /// Asks for `count` of them. Each round asks for another style and other values, and shows what not to repeat.
  Request request(const Traits& traits, size_t round, size_t count, const std::vector<std::string>& written) const;
  /// The whole examples in a reply, whatever stands around them, and even if it was cut off.
  std::vector<Example> read(std::string_view reply) const;

  const Setting& setting;
  const Tool& tool;
  bool wants_near_misses;
  /// The language to write in, by its English name.
  std::string language;
};

}  // namespace pipit::teaching
