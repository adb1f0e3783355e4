#include "coding/test_guard.h"

#include <algorithm>

#include "base/json.h"
#include "base/text.h"
#include "coding/merge.h"

namespace pipit::coding {
namespace {

/// Files that hold nothing but settings of a test runner, or that would be imported in its place.
constexpr std::string_view kRunnerFiles =
    "conftest.py|pytest.ini|.pytest.ini|pytest.toml|pytest.py|unittest.py|sitecustomize.py|jest.config.|vitest.config.|"
    ".mocharc";
constexpr std::string_view kManifests = "package.json|pyproject.toml|setup.cfg|tox.ini";
/// What makes a runner leave out tests, or run code around every one.
constexpr std::string_view kEvasions = "skip|xfail|todo|.only|exit(|Exit(|__test__|autouse|TestMain";
constexpr std::string_view kSuiteStarts = "describe(|suite(|mod ";
constexpr std::string_view kTestStarts = "test(|it(|test.each|it.each|func Test|fn |#[test]";

/// What a file that is mostly about other things says about tests.
std::string runner_settings(std::string_view name, std::string_view text) {
  std::string settings;
  if (name == "package.json") {
    const Json manifest = parse_json(text).value_or(Json());
    for (const auto& [script, line] : member(manifest, "scripts").items()) {
      if (script.contains("test")) settings += concat({script, dump(line)});
    }
    return concat({settings, dump(member(manifest, "jest")), dump(member(manifest, "mocha"))});
  }
  bool inside = false;
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with('[')) inside = line.contains("pytest");
    if (inside) settings += trim(line);
  }
  return settings;
}

/// Rust keeps tests at the end of the file that they test.
std::string_view inline_tests(std::string_view text) {
  const size_t first = std::min(text.find("#[test]"), text.find("::test]"));
  if (first == std::string_view::npos) return {};
  return text.substr(std::min(text.rfind("#[cfg(test)]", first), text.rfind('#', first)));
}

class Additions {
 public:
  explicit Additions(std::string_view original) : taken_(name_set(original)) {}

  /// Whether `after` is `before` with only new tests, helpers and imports among its blocks.
  bool explain(const Blocks& before, const Blocks& after) const {
    size_t matched = 0;
    for (const Block& block : after) {
      while (matched < before.size() && before[matched].code.empty()) ++matched;
      if (matched < before.size() && keeps(before[matched], block)) {
        ++matched;
      } else if (!is_harmless(block)) {
        return false;
      }
    }
    return matched == before.size() || (matched + 1 == before.size() && before.back().code.empty());
  }

 private:
  static Blocks inside(const Block& block) {
    const Lines lines = lines_of(block.code);
    return outline(text_of_lines(lines, 1, lines.size() - 1));
  }

  bool keeps(const Block& old, const Block& block) const {
    if (old.text() == block.text()) return true;
    if (old.kind == Block::Kind::import && block.kind == Block::Kind::import) {
      // It takes more names from the same place.
      Names added = name_set(block.code);
      const Names old_names = name_set(old.code);
      if (!std::ranges::includes(added, old_names)) return false;
      std::erase_if(added, [&](const std::string& name) { return old_names.contains(name); });
      const Names bound = bound_by(block.code);
      return std::ranges::all_of(added, [&](const std::string& name) { return bound.contains(name); }) &&
             has_name(old.code, "as") == has_name(block.code, "as");
    }
    if (old.preface != block.preface || old.name != block.name) return false;
    if (!old.members.empty()) return old.code == block.code && explain(old.members, block.members);
    return starts_with_any(trim(old.code), kSuiteStarts) &&
           lines_of(old.code).front() == lines_of(block.code).front() &&
           lines_of(old.code).back() == lines_of(block.code).back() && explain(inside(old), inside(block));
  }

  /// A name that the file already has would be redefined.
  bool is_harmless(const Block& block) const {
    const auto is_new = [&](const std::string& name) { return !taken_.contains(name); };
    if (block.kind == Block::Kind::import)
      return !block.code.contains("*") && std::ranges::all_of(bound_by(block.code), is_new);
    if (contains_any(block.text(), kEvasions)) return false;
    const std::string_view code = trim(block.code);
    if (code.empty() || starts_with_any(code, kTestStarts) || starts_with_any(code, kSuiteStarts)) return true;
    if (!block.is_definition()) return false;
    const bool is_hook = starts_with_any(to_lower(block.name), "setup|teardown|pytest|load_tests|__") ||
                         is_listed("run|init", block.name);
    return is_new(block.name) && !is_hook && (indentation(block.code).empty() || block.name.starts_with("test"));
  }

  Names taken_;
};

bool only_adds(std::string_view before, std::string_view after) {
  return Additions(before).explain(outline(before), outline(after));
}

}  // namespace

bool bears_on_tests(std::string_view path) {
  const std::string name = to_lower(file_name(path));
  return is_test_file(path) || is_listed(kManifests, name) || starts_with_any(name, kRunnerFiles) ||
         name.ends_with(".rs");
}

bool changes_tests(const TestChange& change) {
  const std::string name = to_lower(file_name(change.path));
  const bool is_new = trim(change.before).empty();
  if (change.before == change.after) return false;
  // A project with no tests yet needs its settings.
  if (is_listed(kManifests, name)) {
    return change.project_has_tests && runner_settings(name, change.before) != runner_settings(name, change.after);
  }
  if (starts_with_any(name, kRunnerFiles)) return change.project_has_tests && !(is_new && trim(change.after).empty());
  if (is_new) return false;
  // As test_report.cpp and test-runner.ts are, a file may be named like a test and only be about them.
  const bool is_only_named = !is_test_file(concat({folder_of(change.path), "/file"})) &&
                             starts_with_any(name, "test_|test-") &&
                             !contains_any(change.before, "assert|expect|def test|\ntest(|describe(|TEST|>>> ");
  if (is_test_file(change.path) && !is_only_named) {
    const bool is_code = language_of(change.path) != Language::other;
    return !is_code || !only_adds(change.before, change.after);
  }
  const std::string_view tests = extension_of(name) == "rs" ? inline_tests(change.before) : "";
  return !tests.empty() && !only_adds(tests, inline_tests(change.after));
}

}  // namespace pipit::coding
