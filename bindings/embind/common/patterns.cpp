// Lends JavaScript's regular expressions to src/schema/pattern.h.
#include <emscripten/bind.h>
#include <emscripten/em_js.h>

#include "schema/pattern.h"

// Both arguments are JSON, which carries a NUL. Many schemas hold patterns that are valid only without the "u" flag.
// With no text the pattern is only read: even preparing to run one can take exponential time.
// clang-format off
EM_JS_DEPS(pipit_patterns, "$UTF8ToString");
EM_JS(int, pipit_match_pattern, (const char* pattern, const char* text), {
  for (const flags of ["u", ""]) {
    try {
      const expression = new RegExp(JSON.parse(UTF8ToString(pattern)), flags);
      const subject = JSON.parse(UTF8ToString(text));
      return subject && expression.test(subject) ? 1 : 0;
    } catch {}
  }
  return -1;
});
// clang-format on

namespace pipit {
namespace {

std::optional<bool> match_on_host(const std::string& pattern, const std::string& text) {
  const int result = pipit_match_pattern(dump(pattern).c_str(), dump(text).c_str());
  if (result < 0) return std::nullopt;
  return result == 1;
}

}  // namespace

EMSCRIPTEN_BINDINGS(patterns) { set_pattern_engine(match_on_host); }

}  // namespace pipit
