#pragma once

#include <string>

namespace pipit {

/// A GBNF expression for the integers from `least` to `most`, of up to 15 digits. Empty when there are none.
std::string integer_expression(double least, double most);

}  // namespace pipit
