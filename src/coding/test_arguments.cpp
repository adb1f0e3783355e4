#include "coding/test_arguments.h"

#include <algorithm>

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

// Not --showlocals: what tests have read from secret files is in their variables, in forms that no mask knows.
constexpr std::string_view kSwitches =
    "-x|-q|-qq|-v|-vv|-s|--exitfirst|--quiet|--verbose|--no-header|--collect-only|--co|--bail";
constexpr std::string_view kOptionsWithValue =
    "-k|-m|-t|-g|-run|--tb|--maxfail|--durations|--grep|--test-name-pattern|--testNamePattern";

Result<std::vector<std::string>> split_arguments(std::string_view text) {
  std::vector<std::string> words(1);
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && is_space(c)) {
      words.emplace_back();
    } else if (static_cast<unsigned char>(c) < ' ' || std::string_view("\"$`\\%!;&<>^").contains(c)) {
      return Failure{"args may hold only test files and options such as -k, and is not given to a shell."};
    } else {
      words.back() += c;
    }
  }
  std::erase(words, "");
  return words;
}

}  // namespace

Result<TestArguments> read_test_arguments(std::string_view text) {
  text = trim(text);
  for (const std::string_view command :
       {"python -m ", "python3 -m ", "pytest ", "unittest ", "npm test ", "go test ", "cargo test "}) {
    if (concat({text, " "}).starts_with(command)) text = text.substr(std::min(command.size(), text.size()));
  }
  Result<std::vector<std::string>> words = split_arguments(text);
  if (!words) return words.failure();
  TestArguments arguments{std::move(*words), {}};
  bool is_value = false;
  for (const std::string& word : arguments.all) {
    const std::string_view option = std::string_view(word).substr(0, word.find('='));
    const bool takes_value = is_listed(kOptionsWithValue, option);
    if (!starts_with_any(word, "-|@") && is_value) {
      is_value = false;
    } else if (!starts_with_any(word, "-|@|~") && !word.substr(0, word.find("::")).contains("=")) {
      arguments.paths.push_back(word.substr(0, word.find("::")));
    } else if (!is_value && (takes_value || is_listed(kSwitches, word))) {
      is_value = takes_value && option == word;
    } else {
      return Failure{concat({abbreviate(word, 80), " is not allowed. Give test files, or -k, -x, -v or nothing."})};
    }
  }
  return arguments;
}

}  // namespace pipit::coding
