#include "coding/failure_digest.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kHeadings = "___|not ok |✖ |● |FAIL";
constexpr std::string_view kEndings = "===|...|ok |✔ |# Subtest|1..";
constexpr std::string_view kNoiseStarts =
    "---|duration_ms|type:|location:|failureType:|code:|name:|operator:|stack:|exitCode:|signal:|Hint:|Traceback:|^";
constexpr std::string_view kNoise =
    "node:internal|node:async|importlib|site-packages|_bootstrap|while importing test|Use -v to|new Promise|Array.map";

bool is_noise(std::string_view line) {
  return line.empty() || line == "E" || line == "error: |-" || contains_any(line, kNoise) ||
         starts_with_any(line, kNoiseStarts);
}

}  // namespace

std::string_view short_test_name(std::string_view test) {
  if (!contains(test, "::")) return test;
  test = test.substr(0, test.find('['));
  return test.substr(test.rfind("::") + 2);
}

std::string digest_failures(std::string_view output, const std::vector<std::string>& tests, size_t max_bytes) {
  std::string digest;
  std::string errors;
  bool inside = false;
  for (const std::string_view raw : lines_of(output)) {
    const std::string_view line = trim(raw);
    if (starts_with_any(line, kHeadings)) {
      // One more failure is not worth a cut-off one.
      inside =
          digest.size() < max_bytes / 2 && !line.starts_with("FAILED ") &&
          std::ranges::any_of(tests, [&](const std::string& test) { return contains(line, short_test_name(test)); });
    } else if (starts_with_any(line, kEndings)) {
      inside = false;
    } else if (!is_noise(line) && !contains(digest, line)) {
      if (inside) digest.append(head(line, max_bytes / 2)) += '\n';
      // A JavaScript file that cannot be loaded is reported outside any test.
      const bool is_loose_error = line.starts_with("# ") && contains_any(line, "Error|.js:|.mjs:|.cjs:");
      if (is_loose_error && !contains(errors, line.substr(2))) errors.append(line.substr(2)) += '\n';
    }
  }
  if (digest.empty() || contains(digest, "'test failed'")) digest = errors;
  return std::string(trim(digest.empty() ? tail(output, max_bytes) : head(digest, max_bytes)));
}

bool shows_crash(std::string_view digest) {
  return contains_any(replace_all(digest, "AssertionError", ""), "Error:|is not defined|is not a function|time limit");
}

}  // namespace pipit::coding
