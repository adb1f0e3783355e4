#include "base/view.h"

#include <algorithm>
#include <limits>

namespace pipit {

const std::string& text_in(const Json& value) {
  static const std::string none;
  return value.is_string() ? value.get_ref<const std::string&>() : none;
}

const Json::array_t& items_of(const Json& value) {
  static const Json::array_t none;
  return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

const Json& item_of(const Json& list, size_t index) {
  static const Json none;
  return index < items_of(list).size() ? items_of(list)[index] : none;
}

int to_int(double number) {
  using Limits = std::numeric_limits<int>;
  return static_cast<int>(std::clamp<double>(number, Limits::min(), Limits::max()));
}

}  // namespace pipit
