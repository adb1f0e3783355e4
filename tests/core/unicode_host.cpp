// Stands in for JavaScript's Unicode tables with those of ICU, on which Node's are built.
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uniset.h>

#include <map>

#include "language/unicode.h"

namespace pipit::unicode_host {

bool is_in(char32_t code, const char* set) {
  static std::map<const char*, icu::UnicodeSet> sets;
  UErrorCode status = U_ZERO_ERROR;
  if (!sets.contains(set)) sets.try_emplace(set, icu::UnicodeString::fromUTF8(set), status);
  if (U_FAILURE(status)) std::abort();
  return sets.at(set).contains(static_cast<UChar32>(code));
}

char32_t first_of(char32_t code, Form form) {
  icu::UnicodeString text(static_cast<UChar32>(code));
  if (form == Form::lower) return text.toLower(icu::Locale::getRoot()).char32At(0);
  if (form == Form::upper) return text.toUpper(icu::Locale::getRoot()).char32At(0);
  UErrorCode status = U_ZERO_ERROR;
  return icu::Normalizer2::getNFDInstance(status)->normalize(text, status).char32At(0);
}

}  // namespace pipit::unicode_host
