#pragma once

#include <optional>
#include <vector>

#include "values/sentence.h"

namespace pipit::values {

/// A number as it is written, before any sign or unit.
struct Numeral : Run {
  double value = 0;
  /// What it is under another convention: "1.250" may be 1250.
  std::optional<double> other;
  Language language = Language::any;
  bool is_ordinal = false;
  bool is_doubtful = false;
  /// It is, or ends with, a fraction such as "half" or "3/4".
  bool has_fraction = false;
  /// It is within a code, an address or a telephone number.
  bool is_code = false;

  bool is_whole(int least, int most) const;
};

/// A sentence's numerals, which do not overlap.
class Numerals {
 public:
  explicit Numerals(const Sentence& sentence);

  const std::vector<Numeral>& all() const { return all_; }
  /// The one that starts at a word, or null.
  const Numeral* at(size_t i) const;
  /// The one that ends just before a word, or null.
  const Numeral* before(size_t i) const;
  /// The word is within a run with no spaces that is an address, or has several hyphens.
  bool is_in_code(size_t i) const { return i < in_code_.size() && in_code_[i]; }

 private:
  std::vector<Numeral> all_;
  /// For each word, the place of the numeral that holds it, or -1.
  std::vector<int> holder_;
  std::vector<bool> in_code_;
};

}  // namespace pipit::values
