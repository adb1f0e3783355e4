#pragma once

#include <map>
#include <span>

#include "base/json.h"
#include "language/words.h"

namespace pipit::deciding {

/// Up to this many options, looking at each costs nothing.
inline constexpr size_t kFewOptions = 200;

/// A string as it is, and any other value as JSON.
std::string bare_text(const Json& value);

/// A member of an enum, a side of a switch, or a record.
struct Option {
  Json value;
  std::string label;
  std::string detail;
  Words label_words;
  Words detail_words;
};
using Options = std::vector<Option>;

Option make_option(Json value, std::string label, std::string detail = {});

/// A parameter's options, and which of them hold each word, so that a request need not look at them all.
class OptionIndex {
 public:
  /// A word of some labels or details, and its likeness to another.
  struct Alike {
    std::string_view term;
    float likeness;
  };

  explicit OptionIndex(Options options = {});
  // The terms point into the options.
  OptionIndex(const OptionIndex&) = delete;
  OptionIndex& operator=(const OptionIndex&) = delete;

  Options::const_iterator begin() const { return options_.begin(); }
  Options::const_iterator end() const { return options_.end(); }
  size_t size() const { return options_.size(); }
  const Option& operator[](size_t place) const { return options_[place]; }
  const Options& all() const { return options_; }
  std::vector<const Option*> every() const;
  bool are_few() const { return options_.size() <= kFewOptions; }

  /// The options whose label or detail has this word, once for each time.
  std::span<const Option* const> holders(std::string_view term) const;
  const std::vector<Alike>& terms_like(const std::string& word) const;
  /// Every option whose label or value these words may spell out, in order.
  std::vector<const Option*> maybe_named_in(std::span<const Word> words) const;

 private:
  Options options_;
  std::map<std::string_view, std::vector<const Option*>> holders_;
  /// By the rarest word of the label, and the last of the value.
  std::multimap<std::string, const Option*> named_by_;
  mutable std::map<std::string, std::vector<Alike>> alike_;
};

/// Puts options of one index in their order, once each.
void sort_options(std::vector<const Option*>& options);

}  // namespace pipit::deciding
