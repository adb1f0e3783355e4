#include "coding/failure_digest.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/paths.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kHeadings = "___|not ok |✖ |● |FAIL|ERROR: ";
constexpr std::string_view kEndings = "===|...|ok |✔ |# Subtest|1..";
constexpr std::string_view kNoiseStarts =
    "---|duration_ms|type:|location:|failureType:|code:|name:|operator:|stack:|exitCode:|signal:|Hint:|Traceback:|^";
constexpr std::string_view kNoise =
    "node_modules|/src/testing/|/src/runtime/|node:internal|node:async|importlib|site-packages|_bootstrap|while "
    "importing test|Use -v to|new Promise|Array.map";

bool is_noise(std::string_view line) {
  return line.empty() || line == "E" || line == "error: |-" || contains_any(line, kNoise) ||
         starts_with_any(line, kNoiseStarts);
}

/// A runner that dies prints the error and its stack under no test's name.
std::string from_first_error(std::string_view output) {
  std::string text;
  for (const std::string_view raw : lines_of(output)) {
    const std::string_view line = trim(raw);
    if ((!text.empty() || contains_any(line, "Error: |error: |error[")) && !is_noise(line)) text.append(line) += '\n';
  }
  return text;
}

}  // namespace

std::string_view short_test_name(std::string_view test) {
  if (!test.contains("::")) return test.contains(" > ") ? test.substr(test.rfind(" > ") + 3) : test;
  test = test.substr(0, std::min(test.find('['), test.find(" (")));
  test.remove_prefix(test.rfind("::") + 2);
  // Go puts a subtest after a slash.
  return test.substr(0, test.find('/'));
}

std::string digest_failure(std::string_view output, std::string_view test, size_t max_bytes) {
  std::string digest;
  std::string errors;
  bool inside = false;
  for (const std::string_view raw : lines_of(output)) {
    const std::string_view line = trim(raw);
    if (starts_with_any(line, kHeadings)) {
      inside = digest.empty() && !line.starts_with("FAILED ") && has_name(line, short_test_name(test));
    } else if (starts_with_any(line, kEndings)) {
      inside = false;
    } else if (!is_noise(line) && !digest.contains(line)) {
      if (inside) digest.append(head(line, max_bytes / 2)) += '\n';
      // A JavaScript file that cannot be loaded is reported outside any test.
      const bool is_loose_error = line.starts_with("# ") && contains_any(line, "Error|.js:|.mjs:|.cjs:");
      if (is_loose_error && !errors.contains(line.substr(2))) errors.append(line.substr(2)) += '\n';
    }
  }
  if (digest.empty() || digest.contains("'test failed'")) digest = errors;
  if (digest.empty()) digest = from_first_error(output);
  return std::string(trim(digest.empty() ? tail(output, max_bytes) : head(digest, max_bytes)));
}

std::string bare_error(std::string_view digest, std::string_view source) {
  std::vector<std::string> kept;
  for (std::string_view line : lines_of(digest)) {
    const bool is_frame = contains_any(line, ".py:|.py\", line|.js:|.mjs:|.cjs:|.ts:| +0x") && !line.contains("Error");
    if (is_frame || line.contains(" object at 0x") || (line.size() > 8 && source.contains(line))) continue;
    if (line.starts_with("E ")) line.remove_prefix(1);
    kept.emplace_back(trim(line));
  }
  return kept.empty() ? std::string(digest) : join(kept, "\n");
}

std::vector<size_t> lines_in_traceback(std::string_view digest, std::string_view path) {
  // Go's tests give only a file's name.
  const std::string_view name = language_of(path) == Language::go ? file_name(path) : path;
  std::vector<size_t> lines;
  for (size_t at = digest.find(name); at != std::string_view::npos; at = digest.find(name, at + 1)) {
    const std::string_view after = digest.substr(at + name.size());
    const size_t line =
        starts_with_any(after, ":|\", line ") ? leading_number(after.substr(after[0] == ':' ? 1 : 8)) : 0;
    if (line > 0 && (at == 0 || !is_name_character(digest[at - 1]))) lines.push_back(line - 1);
  }
  return lines;
}

bool shows_crash(std::string_view digest) {
  return contains_any(replace_all(digest, "AssertionError", ""),
                      "Error:|is not defined|is not a function|Cannot read prop|time limit|panic: |undefined: | "
                      "undefined (|build failed|error[E");
}

}  // namespace pipit::coding
