// Lends JavaScript's Unicode tables to src/language/unicode.h.
#include "language/unicode.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(pipit_unicode, "$UTF8ToString");
EM_JS(int, pipit_is_in_set, (int code, const char* set), {
  const sets = (Module["characterSets"] ||= new Map());
  if (!sets.has(set)) sets.set(set, new RegExp(UTF8ToString(set), "u"));
  return sets.get(set).test(String.fromCodePoint(code));
});
EM_JS(int, pipit_first_of_form, (int code, int form), {
  const text = String.fromCodePoint(code);
  return [text.toLowerCase(), text.toUpperCase(), text.normalize("NFD")][form].codePointAt(0);
});
// clang-format on

namespace pipit::unicode_host {

bool is_in(char32_t code, const char* set) { return pipit_is_in_set(static_cast<int>(code), set) != 0; }

char32_t first_of(char32_t code, Form form) {
  return pipit_first_of_form(static_cast<int>(code), static_cast<int>(form));
}

}  // namespace pipit::unicode_host
