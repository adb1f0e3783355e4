#pragma once

#include <string>
#include <vector>

#include "base/json.h"
#include "memory/bytes.h"
#include "memory/learn/lattice.h"

namespace pipit::memory {

/// The length of "2031-05-17".
inline constexpr size_t kDateBytes = 10;

/// What the values of an argument are. All but text are found by `values::find_values`.
enum class Form : uint8_t { text, number, duration, date, time, date_time };

/// How the examples write text that they copy from the request.
enum class Style : uint8_t { as_written, lower, title, upper, snake };

/// What a tool's examples show about one of its arguments.
struct Argument {
  /// Throws "store-damaged".
  static Argument read(Reader& in);
  void write(Writer& out) const;

  /// Whether this quantity or moment could be its value.
  bool takes(const Said& said) const;
  bool is_moment() const { return form >= Form::date; }

  std::string name;
  Form form = Form::text;
  Style style = Style::as_written;
  bool is_list = false;
  /// Whether an example that somebody vouched for gives it.
  bool is_taught = false;
  /// How many examples give it, and in how many of those its words were found.
  uint32_t given = 0;
  uint32_t copied = 0;
  /// How many of its dates have a `now` to compare with, and how many of those lie before it.
  uint32_t dated = 0;
  uint32_t past = 0;
  /// The arguments whose words also gave it, as "tomorrow at 5" gives both a date and a time.
  Labels shares = 0;
  /// Its value over the number that was said, when that is constant. One otherwise.
  double scale = 1;
  /// The unit that the examples convert it to, or nothing.
  std::string unit;
};

std::string restyle(std::string_view written, Style style);

/// What a value looks like: "2031-05-17" is a date, and "PT5M" is a duration.
Form form_of(const Json& value);

/// Whether a value holds a date that the request does not spell. "Tomorrow" will not always mean it.
bool has_worked_out_date(std::string_view request, const Json& value);

}  // namespace pipit::memory
