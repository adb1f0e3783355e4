#pragma once

#include "values/value.h"

namespace pipit::values {

// The two halves of `readings_of`.

std::vector<Reading> read_quantity(const Value& value, const Slot& slot);
std::vector<Reading> read_moment(const Value& value, const Slot& slot, const Clock& clock, const Json& base);

/// A whole number is an integer.
Json json_number(double number);

/// Whether a member of an enum is a name, a code or a symbol of the unit.
bool names_unit(std::string_view member, std::string_view unit);

}  // namespace pipit::values
