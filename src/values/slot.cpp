#include <algorithm>

#include "base/text.h"
#include "values/calendar.h"
#include "values/layout.h"
#include "values/readings.h"
#include "values/sentence.h"
#include "values/units.h"

namespace pipit::values {
namespace {

using Kind = Slot::Kind;

constexpr const char* kIsoDate = "%Y-%m-%d";
constexpr const char* kIsoWallTime = "%Y-%m-%dT%H:%M:%S";
constexpr const char* kIsoInstant = "%Y-%m-%dT%H:%M:%S%z";
constexpr const char* kIsoUtc = "%Y-%m-%dT%H:%M:%S%Z";

/// What a pattern is tried against, with those that say the most first.
constexpr const char* kLayouts[] = {kIsoInstant,
                                    kIsoWallTime,
                                    kIsoUtc,
                                    "%Y-%m-%dT%H:%M:%S.000%Z",
                                    "%Y-%m-%dT%H:%M",
                                    "%Y-%m-%dT%H:%M%Z",
                                    "%Y-%m-%d %H:%M:%S",
                                    "%Y-%m-%d %H:%M",
                                    kIsoDate,
                                    "%Y/%m/%d",
                                    "%m/%d/%Y",
                                    "%d/%m/%Y",
                                    "%d.%m.%Y",
                                    "%d-%m-%Y",
                                    "%m-%d-%Y",
                                    "%H:%M",
                                    "%H:%M:%S",
                                    "%H:%M:%S%z",
                                    "%I:%M %p",
                                    "%I:%M%p",
                                    "%Y-%m"};

/// What a parameter's schema says, through references and the branches of a union.
struct Facts {
  std::string description;
  std::string format;
  std::string pattern;
  std::vector<std::string> members;
  std::optional<double> least;
  std::optional<double> most;

  void gather(const Schema& schema, const Json& node, int depth = 0) {
    constexpr int kDeepest = 4;
    for (const Json* part : schema.parts(node)) {
      for (const char* key : {"description", "title"}) {
        if (description.empty()) description = head(text_of(*part, key), 1000);
      }
      if (format.empty() && pattern.empty()) {
        format = text_of(*part, "format");
        pattern = text_of(*part, "pattern");
      }
      if (member(*part, "const").is_string()) members.push_back(text_of(*part, "const"));
      for (const Json& item : items_of(member(*part, "enum"))) {
        if (item.is_string()) members.push_back(as_text(item));
      }
      if (member(*part, "minimum").is_number()) least = number_of(*part, "minimum");
      if (member(*part, "maximum").is_number()) most = number_of(*part, "maximum");
      for (const char* key : {"anyOf", "oneOf"}) {
        for (const Json& branch : items_of(member(*part, key))) {
          if (depth < kDeepest) gather(schema, branch, depth + 1);
        }
      }
    }
  }
};

bool is_one_of(const std::string& word, std::string_view list) {
  return !word.empty() && concat({" ", list, " "}).contains(concat({" ", word, " "}));
}

bool mentions(const Sentence& words, std::string_view list) {
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_one_of(words.plain(i), list)) return true;
  }
  return false;
}

class Reader {
 public:
  Reader(const Schema& schema, std::string_view name, const Json& node)
      : types_(schema.types(node)), name_(spaced_name(name)) {
    facts_.gather(schema, node);
    lower_ = to_lower(facts_.description);
    description_ = Sentence(facts_.description);
  }

  Slot read() {
    slot_.is_end = mentions(name_, "end ends until till to before checkout due deadline") ||
                   (mentions(name_, "check") && mentions(name_, "out"));
    const bool is_string = (types_ & kStringType) != 0;
    if (is_string) read_string();
    if (slot_.kind == Kind::other && (types_ & kNumberType) != 0 && types_ != kAnyType) read_number();
    return slot_;
  }

 private:
  bool says(std::string_view list) const { return mentions(name_, list) || mentions(description_, list); }
  const std::string& last_word() const { return name_.plain(name_.size() - 1); }
  bool is_length_of_time() const {
    return says("duration timeout interval delay elapsed dauer duracion duree") || lower_.contains("how long") ||
           lower_.contains("length of time");
  }

  bool matches(const std::string& text) const { return match_pattern(facts_.pattern, text).value_or(false); }
  bool allows(std::string_view layout) const {
    // The 28th at 17:45 tells days from months, and one clock from the other.
    return facts_.pattern.empty() ||
           matches(
               write_stamp(wall_time(day_of({2027, 11, 28}).value_or(0), 17 * kHour + 45 * kMinute), layout, "UTC"));
  }

  void set_layout(std::string_view layout) {
    if (layout.empty()) return;
    slot_.layout = layout;
    slot_.kind = !has_time(layout) ? Kind::date : has_date(layout) ? Kind::date_time : Kind::time;
  }

  void read_string() {
    const bool is_unit =
        is_one_of(last_word(), "unit units uom") || (is_one_of(last_word(), "scale") && !facts_.members.empty());
    const bool is_currency = mentions(name_, "currency moneda wahrung devise") || lower_.contains("4217") ||
                             lower_.contains("currency code");
    slot_.members = facts_.members;
    if (is_currency || is_unit || lists_units()) {
      // Such as "metric" and "imperial".
      if (!is_currency && !facts_.members.empty() && std::ranges::none_of(facts_.members, unit_of_member)) return;
      const Unit* first = facts_.members.empty() ? nullptr : unit_of_member(facts_.members.front());
      slot_.kind = is_currency || (first && first->dimension == Dimension::money) ? Kind::currency : Kind::unit;
      return;
    }
    if (!facts_.members.empty()) {
      const std::string& first = facts_.members.front();
      const Stamp stamp = read_iso(first, "UTC");
      if (stamp.day ? first.size() == 10 : stamp.seconds && first.size() == 5)
        set_layout(stamp.day ? kIsoDate : "%H:%M");
      return;
    }
    const std::string spelled = spelled_layout(facts_.description);
    const bool is_loose = !facts_.pattern.empty() && (matches("1234567") || matches("abcdefg"));
    const bool is_iso_duration =
        facts_.format == "duration" ||
        (!facts_.pattern.empty() && !is_loose && matches("PT1H30M") && !matches("AB1C23D")) ||
        (is_length_of_time() && (lower_.contains("8601") || facts_.description.contains("PT")) &&
         mentions(name_, "duration timeout interval delay length"));
    if (is_iso_duration || (mentions(name_, "duration timeout interval delay length") && spelled.contains(":"))) {
      slot_.kind = Kind::duration;
      if (!is_iso_duration) slot_.layout = spelled;
      return;
    }
    if (!spelled.empty() && allows(spelled) && facts_.format.empty()) return set_layout(spelled);
    if (!facts_.pattern.empty() && !is_loose) {
      const auto* layout = std::ranges::find_if(kLayouts, [&](const char* candidate) { return allows(candidate); });
      if (layout != std::end(kLayouts)) set_layout(*layout);
      return;
    }
    if (facts_.format == "time" && has_time(spelled) && !has_date(spelled)) return set_layout(spelled);
    const std::string_view layout = facts_.format.empty() ? implied_layout() : layout_of_format();
    if (allows(layout)) set_layout(layout);
  }

  static const Unit* unit_of_member(const std::string& text) {
    const Sentence words(spaced_name(text));
    const Match* unit = words.at(0, Role::unit);
    return unit && unit->end == words.size() ? &units()[unit->value] : nullptr;
  }

  /// An enum of units under any name, but not sizes such as "M" and "L", or periods such as "day" and "week".
  bool lists_units() const {
    return facts_.members.size() > 1 && std::ranges::all_of(facts_.members, [](const std::string& text) {
             const Unit* unit = unit_of_member(text);
             return unit && text.size() > 1 && unit->dimension != Dimension::time;
           });
  }

  std::string_view layout_of_format() const {
    if (facts_.format == "date") return kIsoDate;
    if (facts_.format == "time") return "%H:%M:%S";
    return facts_.format == "date-time" ? kIsoInstant : "";
  }

  std::string_view unix_layout() const {
    if (!says("unix epoch posix") && ((types_ & kStringType) != 0 || !says("timestamp"))) return "";
    if (!says("time timestamp epoch date")) return "";
    return says("ms millis millisecond milliseconds") ? "%Q" : "%s";
  }

  /// The layout of a string that only says what it holds.
  std::string_view implied_layout() const {
    if (!unix_layout().empty()) return unix_layout();
    const bool is_iso = lower_.contains("8601") || lower_.contains("3339") ||
                        (mentions(description_, "iso") && says("date time datetime timestamp"));
    const bool is_loose =
        mentions(name_, "range period frame zone timezone format id name type text query note title") ||
        mentions(description_, "natural words phrase tomorrow") || is_length_of_time();
    if (is_loose && !is_iso) return "";
    constexpr std::string_view kDate = "date birthday birthdate dob fecha datum дата";
    constexpr std::string_view kTime = "time hora uhrzeit heure время";
    const bool says_both = says("datetime timestamp") || lower_.contains("date and time") ||
                           lower_.contains("date-time") || lower_.contains("date/time") ||
                           lower_.contains("date time") || (mentions(name_, kDate) && mentions(name_, kTime));
    const std::string_view both = mentions(description_, "utc")               ? kIsoUtc
                                  : lower_.contains("3339") || says("offset") ? kIsoInstant
                                                                              : kIsoWallTime;
    if (mentions(name_, "datetime timestamp") || (says_both && (is_iso || opens_with("date datetime timestamp") ||
                                                                mentions(name_, "date time when at start end due"))))
      return both;
    if (mentions(name_, kDate) || opens_with(kDate) || lower_.contains("日期")) return kIsoDate;
    if (is_iso) return mentions(description_, kDate) && !says(kTime) ? kIsoDate : both;
    const bool is_span = mentions(description_, "range period frame zone minutes hours seconds amount");
    if ((is_one_of(last_word(), kTime) && !is_span) || lower_.contains("time of day")) return "%H:%M";
    return "";
  }

  /// The description's subject is one of these, as in "The departure date" but not "Text with a date".
  bool opens_with(std::string_view list) const {
    for (size_t i = 0; i < 4; ++i) {
      if (is_one_of(description_.plain(i), list)) return !is_one_of(description_.plain(i + 1), "range format");
      if (is_one_of(description_.plain(i), "of for with by to or and a , in") && i > 0) break;
    }
    return false;
  }

  void read_number() {
    slot_.is_numeric = true;
    slot_.is_integer = (types_ & kFractionType) == 0;
    if (!unix_layout().empty() && !is_length_of_time()) return set_layout(unix_layout());
    slot_.kind = Kind::number;
    constexpr std::pair<const char*, const char*> kParts[] = {
        {"year", "%Y"}, {"month", "%m"}, {"day", "%d"}, {"hour", "%H"}, {"minute", "%M"}};
    for (const auto& [word, layout] : kParts) {
      if (last_word() != word || mentions(name_, "per") || is_length_of_time()) continue;
      if (!lower_.contains("week") || last_word() != "day") slot_.layout = layout;
      return;
    }
    slot_.unit = unit_of_name();
    if (slot_.unit.empty()) slot_.unit = unit_of_description();
    const bool is_to_one =
        !slot_.is_integer && ((facts_.most == 1 && facts_.least.value_or(0) == 0) || speaks_of_ratio());
    if (is_to_one && (slot_.unit.empty() || slot_.unit == "percent")) slot_.unit = "ratio";
  }

  bool speaks_of_ratio() const {
    if (facts_.most > 1 && facts_.most < 1e9) return false;
    if (lower_.contains("as a decimal") || lower_.contains("as a fraction")) return true;
    for (size_t i = 0; i < description_.size(); ++i) {
      const size_t last = i + (description_.plain(i + 2) == "." ? 3 : 2);
      if (is_one_of(description_.plain(i), "0 0.0") && is_one_of(description_.plain(i + 1), "to and - – . ,") &&
          is_one_of(description_.plain(last), "1 1.0")) {
        return true;
      }
    }
    return false;
  }

  std::string unit_of_name() const {
    for (size_t i = name_.size(); i-- > 0;) {
      const Match* match = name_.at(i, Role::unit);
      if (!match || name_.plain(i - 1) == "per") continue;
      const Unit& unit = units()[match->value];
      const std::string& word = name_.plain(i);
      // "min" is more often a minimum, a letter is often a variable, and "second" or "day" alone is no amount.
      const bool is_short = word.size() == 1 || word == "min" || word == "in";
      const bool is_explained = unit.dimension == Dimension::time ? says("duration time timeout delay interval")
                                : unit.dimension == Dimension::temperature ? says("temp temperature")
                                                                           : word != "min" && word != "in";
      if (is_short && (i == 0 || i + 1 < name_.size() || !is_explained)) continue;
      if (unit.dimension == Dimension::time && word == unit.name) continue;
      return std::string(word == "m" && is_length_of_time() ? "minute" : unit.name);
    }
    return {};
  }

  /// The one unit that the description gives. With two, as in "celsius or fahrenheit", something else chooses.
  std::string unit_of_description() const {
    const Sentence& words = description_;
    std::string_view found;
    for (size_t i = 0, end = 0; i < words.size(); i = words.at(i, Role::unit) ? words.past(i, Role::unit) : i + 1) {
      const Match* match = words.at(i, Role::unit);
      if (!match || match->is_doubtful) continue;
      const Unit& unit = units()[match->value];
      if (!found.empty() && i == end + 1 && is_one_of(words.plain(end), "or / o oder ou или") && unit.name != found)
        return {};
      const bool is_cued = words.before(i, Role::unit_cue) != nullptr;
      const bool is_named_outright =
          (unit.dimension == Dimension::temperature || unit.dimension == Dimension::share) && words.plain(i).size() > 1;
      const bool is_amount = unit.dimension != Dimension::time ||
                             (words.plain(i) != unit.name && (words.plain(i) != "min" || words.plain(i + 1) == ")"));
      if ((!is_cued && i > 0 && !is_named_outright) || !is_amount || (!found.empty() && found != "degree")) continue;
      if (words.plain(i).size() == 1 && words[i].shape != Shape::mark && words.is_letters(match->end)) continue;
      found = words.plain(i).starts_with("pound") && says("price cost amount pay") ? "GBP" : unit.name;
      end = match->end;
    }
    return std::string(found);
  }

  Types types_;
  Facts facts_;
  Sentence name_;
  Sentence description_{""};
  std::string lower_;
  Slot slot_;
};

}  // namespace

Slot slot_of(const Schema& schema, std::string_view name, const Json& node) {
  return Reader(schema, name, node).read();
}

}  // namespace pipit::values
