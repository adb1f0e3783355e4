#pragma once

#include "language/unicode.h"
#include "replying/language.h"

namespace pipit::replying {

/// Writes a number, or an ISO date with or without a time, as a locale does. Empty when there is no such date.
using Localiser = std::string (*)(const std::string& lang, const std::string& time_zone, const Json& value);
/// Until one is set, values are shown as JSON has them.
void set_localiser(Localiser localiser);

/// How one run speaks to its user: in their language, with the app's own labels and phrases.
class Voice {
 public:
  using Slots = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  Voice() = default;
  /// `json` is the run's input, and `messages` are the user's, the latest first. Throws "invalid-option" for a phrase
  /// or a slot that does not exist.
  Voice(const Json& json, const std::vector<std::string_view>& messages);

  const std::string& lang() const { return lang_; }
  const Language& language() const { return *language_; }

  /// A phrase with its slots filled.
  std::string say(std::string_view phrase, Slots slots = {}) const;
  /// The app's label for `owner.name`, or else for `name`. Empty when it has none.
  const std::string& label(std::string_view name, std::string_view owner = {}) const;
  /// That label, or else the name in words.
  std::string name(std::string_view name, std::string_view owner = {}) const;
  /// A value that is no list or object, as people write it, on one line.
  std::string show(const Json& value) const;

 private:
  std::string lang_ = "en";
  std::string time_zone_;
  const Language* language_ = &language_named(lang_);
  Json labels_;
  Json phrases_;
};

}  // namespace pipit::replying
