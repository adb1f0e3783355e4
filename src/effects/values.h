// Generated from bindings/effects/values.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"

namespace pipit::given {

struct FoundDate : View<FoundDate> {
  using View::View;
  const std::string& locale() const { return text_of(json(), "locale"); }
  double begin(double fallback = 0) const { return number_of(json(), "begin", fallback); }
  double end(double fallback = 0) const { return number_of(json(), "end", fallback); }
  bool is_relative(bool fallback = false) const { return flag_of(json(), "isRelative", fallback); }
  double year(double fallback = 0) const { return number_of(json(), "year", fallback); }
  bool has_year() const { return !member(json(), "year").is_null(); }
  double month(double fallback = 0) const { return number_of(json(), "month", fallback); }
  bool has_month() const { return !member(json(), "month").is_null(); }
  double day(double fallback = 0) const { return number_of(json(), "day", fallback); }
  bool has_day() const { return !member(json(), "day").is_null(); }
  double weekday(double fallback = 0) const { return number_of(json(), "weekday", fallback); }
  bool has_weekday() const { return !member(json(), "weekday").is_null(); }
  double hour(double fallback = 0) const { return number_of(json(), "hour", fallback); }
  bool has_hour() const { return !member(json(), "hour").is_null(); }
};

struct FindOptionsParameter : View<FindOptionsParameter> {
  using View::View;
  const std::string& name() const { return text_of(json(), "name"); }
  const Json& schema() const { return member(json(), "schema"); }
  const Json& base() const { return member(json(), "base"); }
  bool has_base() const { return !member(json(), "base").is_null(); }
};

struct Clock : View<Clock> {
  using View::View;
  const std::string& now() const { return text_of(json(), "now"); }
  const std::string& time_zone() const { return text_of(json(), "timeZone"); }
};

struct ValuesInput : View<ValuesInput> {
  using View::View;
  FindOptionsParameter parameter() const { return FindOptionsParameter(member(json(), "parameter")); }
  bool has_parameter() const { return !member(json(), "parameter").is_null(); }
  const std::string& record() const { return text_of(json(), "record"); }
  bool has_record() const { return !member(json(), "record").is_null(); }
  const std::string& text() const { return text_of(json(), "text"); }
  Clock clock() const { return Clock(member(json(), "clock")); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct DateRequest {
  Text text;
  Texts locales;
  Number year;
  Number month;
  Number day;
  Json encode() && {
    Object object;
    put(object, "text", text);
    put(object, "locales", locales);
    put(object, "year", year);
    put(object, "month", month);
    put(object, "day", day);
    return object;
  }
};

struct ValuesDates : DateRequest {
  static constexpr std::string_view kName = "values.dates";
  using Gives = given::ListOf<given::FoundDate>;
};

}  // namespace pipit::effects

namespace pipit::programs {

inline constexpr std::string_view kValues = "values";

}  // namespace pipit::programs
