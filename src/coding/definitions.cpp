#include "coding/definitions.h"

#include <algorithm>

#include "base/text.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxMatches = 400;

Task<std::vector<Match>> lines_with(Project& project, std::string text) {
  const Search search{"", {std::move(text)}};
  const auto files = co_await project.files({}, search);
  const auto matches = co_await project.grep(files ? *files : std::vector<std::string>(), search, kMaxMatches);
  co_return matches ? matches->found : std::vector<Match>();
}

}  // namespace

Task<std::map<std::string, Names>> find_definitions(Project& project, std::vector<std::string> names) {
  constexpr size_t kMaxNames = 100;
  names.resize(std::min(names.size(), kMaxNames));
  std::map<std::string, Names> defined;
  if (names.empty()) co_return defined;
  const std::string any = concat({"(", join(names, "|"), ")"});
  Search search{concat({R"(\b(def|class|function|func|fn) )", any, R"(\b|^(export |pub )?(const |let |var )?)", any,
                        " *(:[^=]*)?=[^=]"})};
  for (const std::string& name : names) {
    for (const char* keyword : {"def ", "class ", "function ", "func ", "fn "}) search.texts.push_back(keyword + name);
    for (const char* sign : {" =", "=", ": "}) search.texts.push_back(name + sign);
  }
  auto files = co_await project.files({}, search);
  if (!files) co_return defined;
  std::erase_if(*files, [](const std::string& path) { return grammar_of(path).empty(); });
  const auto matches = co_await project.grep(*files, search, kMaxMatches);
  for (size_t i = 0; matches && i < matches->found.size(); ++i) {
    const Match& match = matches->found[i];
    const std::string_view declared = std::string_view(match.text).substr(0, match.text.find_first_of("(=:"));
    for (const std::string& name : names) {
      if (has_name(declared, name)) defined[name].insert(match.path);
    }
  }
  co_return defined;
}

Task<Names> files_with(Project& project, std::string word) {
  Names holders;
  for (const Match& match : co_await lines_with(project, word)) {
    if (has_name(match.text, word)) holders.insert(match.path);
  }
  co_return holders;
}

Task<std::vector<Match>> lines_naming(Project& project, std::string path) {
  std::vector<Match> lines = co_await lines_with(project, std::string(file_name(path)));
  std::erase_if(lines, [&](const Match& line) {
    const auto is_the_path = [&](std::string_view word) {
      return normal_path(word) == path || normal_path(concat({"./", folder_of(line.path), "/", word})) == path;
    };
    return line.path == path || is_listed("md|mdx|rst|txt", extension_of(line.path)) ||
           starts_with_any(trim(line.text), "#|//|/*|*") || std::ranges::none_of(path_words(line.text), is_the_path);
  });
  co_return lines;
}

}  // namespace pipit::coding
