#pragma once

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/text.h"

namespace pipit {

inline std::string read_test_data(const std::string& name) {
  std::ifstream file(std::string(PIPIT_TEST_DATA) + "/" + name);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::vector<Json> read_test_lines(const std::string& name) {
  const std::string lines = read_test_data(name);
  std::vector<Json> values;
  for (const std::string_view line : split(trim(lines), '\n')) values.push_back(parse_json(line).value());
  return values;
}

}  // namespace pipit
