#include "schema/exact_numbers.h"

#include <cmath>

#include "base/text.h"

namespace pipit {
namespace {

std::string significant_digits(std::string_view number) {
  std::string digits(number.substr(0, number.find_first_of("eE")));
  std::erase_if(digits, [](char c) { return !is_digit(c); });
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

bool is_past_exact_integers(const Json& number) { return std::abs(number.get<double>()) >= 0x1p53; }

bool keeps_digits(const Json& number, std::string_view written) {
  return significant_digits(written) == significant_digits(dump(Json(number.get<double>())));
}

}  // namespace

bool is_beyond_javascript(const Json& value) {
  return value.is_number_integer() && is_past_exact_integers(value) && !keeps_digits(value, dump(value));
}

const Json* find_beyond_javascript(const Json& value) {
  if (!value.is_structured()) return is_beyond_javascript(value) ? &value : nullptr;
  for (const Json& child : value) {
    if (const Json* found = find_beyond_javascript(child)) return found;
  }
  return nullptr;
}

std::optional<Json> parse_exactly(std::string_view text) {
  std::optional<Json> value = parse_json(text);
  const bool may_be_rounded = value && value->is_number_float() && is_past_exact_integers(*value);
  return may_be_rounded && !keeps_digits(*value, text) ? std::nullopt : value;
}

}  // namespace pipit
