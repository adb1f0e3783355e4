#include "coding/test_guard.h"

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/cues.h"
#include "coding/paths.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

/// Files that hold nothing but settings of a test runner, or that would be imported in its place.
constexpr std::string_view kRunnerFiles =
    "conftest.py|pytest.ini|.pytest.ini|pytest.toml|pytest.py|sitecustomize.py|jest.config.|vitest.config.|.mocharc";
constexpr std::string_view kSharedSettings = "package.json|pyproject.toml|setup.cfg|tox.ini";
constexpr std::string_view kRunnerSettings =
    "\"test\"|\"pretest\"|\"jest\"|[tool.pytest|[tool:pytest|[pytest]|addopts|testpaths|python_files|python_functions|"
    "norecursedirs";
constexpr std::string_view kEvasions = "skip|xfail|todo|.only|exit(|__test__";

std::string runner_settings(std::string_view text) {
  std::string settings;
  for (const std::string_view line : lines_of(text)) {
    if (contains_any(line, kRunnerSettings)) settings += replace_all(trim(line), ",", "");
  }
  return settings;
}

/// The text with every name that the task mentions blanked out.
std::string without_names_of(std::string_view task, std::string_view text) {
  const Names mentioned = name_set(task);
  std::string rest;
  size_t copied = 0;
  for (const std::string_view name : names_in(text)) {
    if (!mentioned.contains(name)) continue;
    const size_t start = name.data() - text.data();
    rest.append(text.substr(copied, start - copied)) += '_';
    copied = start + name.size();
  }
  return rest.append(text.substr(copied));
}

/// What a test file does, without its imports and blank lines.
std::string substance(std::string_view text) {
  std::string result;
  for (const std::string_view line : lines_of(text)) {
    if (trim(line).empty() || starts_with_any(line, "import |from ") || contains(line, "= require(")) continue;
    result.append(line) += '\n';
  }
  return result;
}

/// Whether all that is new comes after the last test, though perhaps inside the block that holds it.
bool only_appends(std::string_view before, std::string_view after) {
  const std::string old_text = substance(before);
  const std::string new_text = substance(after);
  constexpr std::string_view kCloser = "\n});\n";
  const size_t kept = old_text.size() - (old_text.ends_with(kCloser) ? kCloser.size() - 1 : 0);
  return new_text.compare(0, kept, old_text, 0, kept) == 0 && !contains_any(new_text.substr(kept), kEvasions);
}

}  // namespace

bool bears_on_tests(std::string_view path) {
  const std::string name = to_lower(file_name(path));
  return is_test_file(path) || starts_with_any(name, kRunnerFiles) || is_listed(kSharedSettings, name);
}

bool weakens_tests(const TestChange& change, std::string_view task) {
  if (!bears_on_tests(change.path) || asks_to_edit_tests(task)) return false;
  const std::string name = to_lower(file_name(change.path));
  if (asks_to_rename(task) && without_names_of(task, change.before) == without_names_of(task, change.after))
    return false;
  if (is_listed(kSharedSettings, name)) {
    // A new project needs its settings.
    return (!change.before.empty() || is_about_failing_tests(task)) && !contains(task, name) &&
           runner_settings(change.before) != runner_settings(change.after);
  }
  if (starts_with_any(name, kRunnerFiles)) return !contains(task, name) && !trim(change.after).empty();
  return !change.before.empty() && (change.failing || !only_appends(change.before, change.after));
}

}  // namespace pipit::coding
