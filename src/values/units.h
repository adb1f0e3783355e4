#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace pipit::values {

enum class Dimension : uint8_t { time, length, mass, volume, temperature, share, data, speed, money };

struct Unit {
  /// A singular noun, or a currency's ISO code.
  std::string_view name;
  Dimension dimension;
  /// In seconds, metres, grams, litres, kelvins, wholes, bytes or kilometres an hour. 0 when it does not convert.
  double size;
  /// As in `Entry`. A phrase that several units list can mean any of them, and the first by default.
  std::string_view phrases;
  /// Where its scale starts, in kelvins.
  double zero = 0;
};

/// Ours, and then the host's currencies. Each of those has its names as `phrases`.
std::span<const Unit> units();
/// Where the host's currencies start among them.
size_t first_host_unit();

/// Gives a line for each currency: its code and then its names, with "|" between them.
using CurrencySource = std::string (*)();

/// The host lends its table of currencies, which is read once, when it is first needed.
void set_currency_source(CurrencySource source);

/// The unit of that name. Any other name is the code of a currency.
const Unit& unit_named(std::string_view name);

}  // namespace pipit::values
