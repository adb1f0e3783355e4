#include "coding/definitions.h"

#include <algorithm>

#include "base/text.h"
#include "coding/syntax/tree.h"

namespace pipit::coding {

Task<std::map<std::string, Names>> find_definitions(Project& project, std::vector<std::string> names) {
  constexpr size_t kMaxMatches = 400;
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

Task<std::vector<std::string>> files_with(Project& project, std::string word) {
  constexpr size_t kMaxMatches = 200;
  const Search search{"", {word}};
  const auto files = co_await project.files({}, search);
  const auto matches = co_await project.grep(files ? *files : std::vector<std::string>(), search, kMaxMatches);
  Names holders;
  for (size_t i = 0; matches && i < matches->found.size(); ++i) {
    if (has_name(matches->found[i].text, word)) holders.insert(matches->found[i].path);
  }
  co_return std::vector<std::string>(holders.begin(), holders.end());
}

}  // namespace pipit::coding
