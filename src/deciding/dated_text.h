#pragma once

#include "deciding/utterance.h"

namespace pipit::deciding {

/// A moment's likeliest date and time in ISO form. Each is empty when its words give none.
struct IsoMoment {
  IsoMoment(const values::Value& moment, const values::Clock& clock);

  std::string date;
  std::string time;
};

/// Whether a value's words are meant as that value, by what the reader says of them.
bool is_meant(const Utterance& said, const values::Value& value);

/// How surely a value is a length of time by which something is to be moved, as in "push it back an hour".
/// It is negative for earlier, and zero when that is unlikely.
float shift_of(const Utterance& said, const values::Value& value);

/// Whether a moment has a time of the clock as well as a day. "Tonight" has only a day.
bool names_day_and_hour(const Utterance& said, const values::Value& value);

/// An utterance with its dates and times worked out, since a small model can copy one and cannot count days.
class DatedText {
 public:
  DatedText(const Utterance& said, bool works_out_dates);

  const std::string& text() const { return text_; }
  /// Where the utterance has a phrase that was copied from this text.
  std::optional<Span> locate(std::string_view phrase) const;

 private:
  std::string text_;
  /// Each has the span of the words that it stands for in the utterance.
  Words words_;
};

}  // namespace pipit::deciding
