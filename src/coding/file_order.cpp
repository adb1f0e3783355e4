#include "coding/file_order.h"

#include <algorithm>

#include "base/text.h"
#include "coding/clauses.h"
#include "coding/focus.h"
#include "coding/mood.h"

namespace pipit::coding {
namespace {

/// An order's words, without marks and articles, and with one for a verb such as "get rid of".
std::vector<std::string> words_of(std::string_view order) {
  const std::string_view object = object_to_remove(order);
  const std::string said = object.empty() ? std::string(as_imperative(order)) : concat({"delete ", object});
  std::vector<std::string> words;
  const std::string plain = replace_all(said.substr(0, said.find_last_not_of(".!?") + 1), "`", "");
  for (const std::string_view word : split(plain, ' ')) {
    if (!word.empty() && !is_listed("the|a|file|files|файл|文件", word)) words.emplace_back(word);
  }
  return words;
}

bool is_path(std::string_view word) {
  const std::vector<NamedPath> named = paths_named(word, {});
  return named.size() == 1 && named[0].path == normal_path(word);
}

bool is_joiner(std::string_view word) { return is_listed("to|into|в|到|为", word); }

/// The folder that "the io folder" is: the one of that name, or else a new one. Empty if there are several.
std::string folder_called(std::string_view name, const std::vector<std::string>& paths) {
  const std::string part = concat({"/", name, name.ends_with('/') ? "" : "/"});
  Names folders;
  for (const std::string& path : paths) {
    const size_t at = concat({"/", path}).find(part);
    if (at != std::string::npos) folders.insert(path.substr(0, at + part.size() - 1));
  }
  if (folders.empty() || folders.contains(part.substr(1))) return part.substr(1);
  return folders.size() == 1 ? *folders.begin() : "";
}

}  // namespace

std::optional<FileOrder> read_file_order(std::string_view order, const std::vector<std::string>& paths) {
  std::vector<std::string> words = words_of(order);
  if (words.size() < 2 || !is_path(words[1])) return {};
  const std::string verb = fold_case(words[0]);
  // A bare name stands for a file in a folder only if no other has it.
  const std::string given = normal_path(words[1]).value_or("");
  const auto namesakes =
      std::ranges::count_if(paths, [&](const std::string& path) { return path.ends_with("/" + given); });
  const std::string path = namesakes == 1 ? paths_named(given, paths).front().path : given;
  const bool deletes = is_listed("delete|удали|删除", verb);
  const bool moves = is_listed("move|перемести|перенеси|移动", verb);
  if (!deletes && !moves && !is_listed("rename|переименуй|重命名", verb)) return {};
  if (words.size() == 2) return FileOrder{path, "", deletes};
  // "Remove a.py from the list" and "Remove a.py imports" are changes to some text.
  const bool is_joined = is_joiner(words[2]);
  if (is_listed("from|in", words[2]) || (!is_joined && !is_subordinate(words[2]))) return {};
  if (words.size() == 5 && is_listed("folder|directory", words.back())) {
    words.pop_back();
    words.back() = folder_called(words.back(), paths);
  }
  const std::string& to = words.back();
  const bool is_folder = to.ends_with('/') || std::ranges::any_of(paths, [&](const std::string& other) {
                           return other.starts_with(to + "/");
                         });
  if (deletes || !is_joined || words.size() != 4 || !(is_path(to) || (moves && is_folder)))
    return FileOrder{path, "", false};
  if (!is_path(to)) return FileOrder{path, concat({to, to.ends_with('/') ? "" : "/", file_name(path)})};
  const std::string_view folder = moves || to.contains("/") ? "" : folder_of(path);
  return FileOrder{path, concat({folder, folder.empty() ? "" : "/", to})};
}

std::vector<std::string> with_one_file_each(const std::vector<std::string_view>& clauses) {
  std::vector<std::string> whole(clauses.begin(), clauses.end());
  for (size_t first = 0, next = 1; next < clauses.size(); ++next) {
    const std::string_view order = unlinked(clauses[first]);
    const std::string_view item = unlinked(clauses[next]);
    const std::vector<std::string> words = words_of(item);
    const bool is_listed_item =
        !words.empty() && (is_path(words[0]) || is_code_like(words[0])) && (words.size() == 1 || is_joiner(words[1]));
    if (!is_listed_item || ends_sentence(clauses[next - 1]) || !read_file_order(order)) {
      first = next;
      continue;
    }
    const std::string verb = object_to_remove(order).empty() ? words_of(order).front() : "delete";
    whole[next].insert(item.data() - clauses[next].data(), verb + " ");
    // Where they go is said once, after the last.
    for (size_t earlier = first; earlier < next && words.size() > 1; ++earlier) {
      const std::string_view said = unlinked(whole[earlier]);
      if (words_of(said).size() == 2)
        whole[earlier].insert(said.data() + said.size() - whole[earlier].data(),
                              " " + join({words.begin() + 1, words.end()}, " "));
    }
  }
  return whole;
}

}  // namespace pipit::coding
