#include "coding/test_suites.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/failure_digest.h"

namespace pipit::coding {
namespace {

// These give a short account of each failure and run every test, whatever the project's own settings are.
constexpr std::string_view kPytestOptions =
    "--verbosity=-1 --tb=short -rfE --color=no --continue-on-collection-errors --maxfail=0";
constexpr size_t kMaxUnittestFiles = 200;

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

bool is_pytest_file(std::string_view path) {
  const std::string_view name = file_name(path);
  return name == "pytest.ini" || (name.ends_with(".py") && (name.starts_with("test_") || name.ends_with("_test.py")));
}

/// The test files, if every one is written for unittest and nothing asks for pytest or Django.
Task<std::vector<std::string>> unittest_files(Project& project, const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const std::string_view name = file_name(path);
    if (is_listed("conftest.py|pytest.ini|manage.py", name) || files.size() > kMaxUnittestFiles) co_return {};
    const bool is_settings = is_listed("pyproject.toml|setup.cfg|tox.ini", path);
    if (!is_settings && !is_pytest_file(path) && !(name.starts_with("test") && name.ends_with(".py"))) continue;
    const Result<File> file = co_await project.read(path);
    const std::string text = file ? "\n" + file->bytes : "";
    if (text.contains("pytest")) co_return {};
    const bool has_cases = text.contains("unittest") && text.contains("TestCase");
    const bool has_bare_tests = contains_any(text, "\ndef test|\nasync def test") ||
                                std::ranges::any_of(lines_of(text), [](std::string_view line) {
                                  return line.starts_with("class Test") && !line.contains("TestCase");
                                });
    if (is_pytest_file(path) && (!has_cases || has_bare_tests)) co_return {};
    if (has_cases) files.push_back(path);
  }
  co_return files;
}

}  // namespace

TestSuite suite_of_script(std::string_view script) {
  TestSuite suite{"npm", "", "npm test"};
  const std::vector<std::string> words = words_of(script);
  const auto program = std::ranges::find_if(
      words, [](const std::string& word) { return !word.contains("=") && !is_listed("npx|cross-env|c8|nyc", word); });
  // Arguments reach only the last of several commands, and a failure keeps the later ones from running.
  const bool is_simple = script.find_first_of("&|;`<>\n") == std::string_view::npos && program != words.end();
  const bool has_bail = script.contains("bail") || std::ranges::contains(words, "-b");
  if (is_simple && is_listed("jest|vitest|mocha", *program)) {
    suite.runner = *program;
    if (!has_bail) suite.options.emplace_back(suite.runner == "mocha" ? "--no-bail" : "--bail=0");
  } else if (is_simple && *program == "tape") {
    suite.runner = *program;
  } else if (std::ranges::contains(words, "--test") && !script.contains("--test-reporter-destination")) {
    suite.runner = script.contains("--test-reporter") ? "node-with-reporter" : "node";
  }
  suite.goes_past_failures = is_simple && !has_bail && !suite.runner.empty();
  return suite;
}

std::vector<std::string> arguments_for(const TestSuite& suite, std::string_view test) {
  // A test's name is the project's text, and must not be taken for an option or a file of options.
  if (test.empty() || starts_with_any(test, "-|@")) return {};
  const std::string name(short_test_name(test));
  if (suite.framework == "pytest" && test.contains(".py")) return {std::string(test)};
  if (suite.framework == "unittest" && test.contains(".py")) return {std::string(test.substr(0, test.find(' ')))};
  if (suite.framework == "cargo") return {std::string(test.substr(0, test.find(' ')))};
  std::string pattern;
  for (const char c : name) pattern += is_name_character(c) || c == ' ' ? c : '.';
  if (suite.framework == "go" && test.contains("::")) return {concat({"-run=^", pattern, "$"})};
  if (suite.framework != "npm" || suite.runner.empty()) return {};
  if (is_listed("mocha|tape", suite.runner)) return {"--grep=" + pattern};
  return {(suite.runner.starts_with("node") ? "--test-name-pattern=" : "--testNamePattern=") + pattern};
}

Task<std::vector<TestSuite>> find_suites(Project& project, std::string frameworks) {
  std::vector<TestSuite> suites;
  const Result<std::vector<std::string>> files = co_await project.files();
  if (!files) co_return suites;
  const auto has = [&](std::string_view path) { return std::ranges::contains(*files, path); };

  std::vector<std::string> modules;
  if (is_listed(frameworks, "unittest")) modules = co_await unittest_files(project, *files);
  if (!modules.empty()) {
    const std::string command = modules.size() <= 3 ? "python -m unittest " + join(modules, " ") : "python -m unittest";
    suites.push_back({"unittest", "", command, {}, true, modules});
  } else if (std::ranges::any_of(*files, is_pytest_file)) {
    suites.push_back({"pytest", "", "python -m pytest", words_of(kPytestOptions)});
  }
  const Result<File> manifest = co_await project.read("package.json");
  const Json json = manifest ? parse_json(plain_text(manifest->bytes)).value_or(Json()) : Json();
  const std::string& script = text_of(member(json, "scripts"), "test");
  if (!script.empty() && !script.contains("no test specified")) suites.push_back(suite_of_script(script));
  if (has("go.mod")) suites.push_back({"go", "", "go test ./...", words_of("-count=1")});
  if (has("Cargo.toml")) suites.push_back({"cargo", "", "cargo test", words_of("--workspace --no-fail-fast")});
  std::erase_if(suites, [&](const TestSuite& suite) { return !is_listed(frameworks, suite.framework); });
  co_return suites;
}

}  // namespace pipit::coding
