#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/host.h"
#include "language/words.h"
#include "schema/schema.h"

namespace pipit::values {

/// When and where a message was said.
struct Clock {
  /// The wall clock, as "2027-01-06T10:00:00".
  std::string now;
  /// An IANA name.
  std::string time_zone;
};

/// What a parameter takes, as its name and schema show.
struct Slot {
  enum class Kind { other, number, date, time, date_time, duration, currency, unit };

  Kind kind = Kind::other;
  /// For a number: its unit, such as "minute", or empty when the schema names none.
  /// "ratio" is a share from 0 to 1, and "cent" is a hundredth of any currency.
  std::string unit;
  /// How a moment is written in it, as in layout.h. A number has one when it is part of a moment, such as `hour`.
  std::string layout;
  bool is_numeric = false;
  bool is_integer = false;
  /// It closes a span of time, so it takes the last day of "next week".
  bool is_end = false;
  /// The members of its enum.
  std::vector<std::string> members;
};

/// The first and last of some days, counted from 1970-01-01.
struct Days {
  int first = 0;
  int last = 0;

  bool operator==(const Days&) const = default;
};

/// A quantity or a moment that a text gives. Readings of the same words overlap: "at 3" is a number and a time.
struct Value {
  /// A `unit` is one that is named with no number, as in "to euros". It is always doubtful.
  enum class Kind { quantity, moment, unit };

  Kind kind = Kind::quantity;
  Span span;
  /// Its words often mean something else, as "one", "a", "may" and "sat" do, and as a bare "3" does for a time.
  bool is_doubtful = false;
  /// Negative when it starts a range, and positive when it ends one.
  int range_side = 0;

  /// For a quantity. "Three quarters of an hour" is 0.75 of "hour", and "38 euros" is 38 of "EUR".
  double number = 0;
  std::string unit;
  bool is_ordinal = false;
  /// 1 for "an hour later", and -1 for "a day earlier".
  int shift = 0;
  /// It is "half" or "3/4", with no unit.
  bool is_fraction = false;
  /// What else the words can mean: 1250 for "twelve fifty", and "GBP" for "pounds".
  std::optional<double> other_number;
  std::vector<std::string> other_units;

  /// For a moment: what its words give. "Tomorrow" has no time, and "at 4pm" has no date.
  bool has_date = false;
  bool has_time = false;
  /// What it can be, the likeliest first. A date that does not exist has no days.
  std::vector<Days> days;
  /// In seconds from the start of the day. The midnight that ends it is 86400.
  std::vector<int> times;
  bool is_day_assumed = false;
  bool is_time_assumed = false;
  /// Set when the words give no more of the date than this, as "the 8th" does.
  int day_of_month = 0;
  /// The seconds to add for the clock's zone, when the words name another.
  int zone_shift = 0;
  /// At the end of a range: the seconds since its start. It can fill a slot for a duration.
  double range_length = 0;
};

/// One way in which a value can fill a slot.
struct Reading {
  Json value;
  /// It lies before the clock's day: the Monday just gone, for "on Monday".
  bool is_past = false;
  /// The words left part of it open, and it was assumed: which half of the day, or the time of "tomorrow morning".
  bool is_assumed = false;
  /// A date and time was wanted, and the words gave no time at all.
  bool lacks_time = false;
  /// It was converted to the slot's unit.
  bool is_converted = false;
};

/// Every number, quantity, duration, date and time in a text, by where each begins. It performs the effects of
/// `valueEffects` in bindings/values.
Task<std::vector<Value>> find_values(Host& host, std::string text, Clock clock);

/// `node` is the parameter's part of `schema`, or its items' for a list.
Slot slot_of(const Schema& schema, std::string_view name, const Json& node);

/// What the value could be in this slot, in the slot's form and unit, the likeliest first. Empty when it cannot fill
/// it. `base` is the slot's earlier value, or null: it supplies what a moment leaves out, as the date for "make that
/// 4pm". The schema's bounds are not applied, since a value past them is a finding.
std::vector<Reading> readings_of(const Value& value, const Slot& slot, const Clock& clock, const Json& base = {});

bool is_length_of_time(const Value& value);

/// `base`, a slot's earlier value, moved by a length of time. Nothing when it lacks what would move, as a date does
/// for an hour.
std::optional<Json> moved_by(const Json& base, const Value& length, bool is_later, const Slot& slot,
                             const Clock& clock);

/// A moment with a date, given the time of another: "on Friday ... at 5". Nothing unless that is what they hold.
std::optional<Value> join_moments(const Value& date, const Value& time);

/// Whether a text holds an ISO date, with or without a time, that is one of the moment's readings. What the text or the
/// moment leaves out is not compared, but a moment with only a time needs a time.
bool falls_on(const Value& moment, std::string_view text, const Clock& clock);

/// The same for a slot's value, in whatever form the slot has.
bool falls_on(const Value& moment, const Json& value, const Slot& slot, const Clock& clock);

}  // namespace pipit::values
