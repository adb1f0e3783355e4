// Parsed once for the native tests, which more than halves their build.
#pragma once

#include <algorithm>
#include <cmath>
#include <coroutine>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <string>
#include <variant>

/// Never called. It has the templates that most files use instantiated here.
inline bool instantiate_json(const nlohmann::ordered_json& value) {
  nlohmann::ordered_json copy = value;
  copy["text"] = std::string();
  copy.push_back(value);
  copy = copy.get<double>();
  return copy == value && copy.find("text") != copy.end() && copy.get_ref<const std::string&>().empty();
}
