#include "coding/file_order.h"

#include <algorithm>

#include "base/text.h"
#include "coding/focus.h"
#include "coding/mood.h"

namespace pipit::coding {

std::optional<FileOrder> read_file_order(std::string_view order, const std::vector<std::string>& paths) {
  const std::string plain = replace_all(order.substr(0, order.find_last_not_of(".!") + 1), "`", "");
  std::vector<std::string_view> words = split(plain, ' ');
  std::erase_if(words, [](std::string_view word) { return word.empty() || is_listed("the|file|файл|文件", word); });
  const auto is_path = [](std::string_view word) {
    const std::vector<NamedPath> named = paths_named(word, {});
    return named.size() == 1 && named[0].path == normal_path(word);
  };
  if (words.size() < 2 || !is_path(words[1])) return {};
  const std::string verb = fold_case(words[0]);
  // A bare name stands for a file in a folder only if no other has it.
  const std::string given = normal_path(words[1]).value_or("");
  const auto namesakes =
      std::ranges::count_if(paths, [&](const std::string& path) { return path.ends_with("/" + given); });
  const std::string path = namesakes == 1 ? paths_named(given, paths).front().path : given;
  const bool deletes = is_listed("delete|remove|удали|删除", verb);
  const bool moves = is_listed("move|перемести|перенеси|移动", verb);
  if (!deletes && !moves && !is_listed("rename|переименуй|重命名", verb)) return {};
  if (words.size() == 2) return FileOrder{path, "", deletes};
  // "Remove a.py from the list" and "Remove a.py imports" are changes to some text.
  const bool is_joined = is_listed("to|into|в|到|为", words[2]);
  if (is_listed("from|in", words[2]) || (!is_joined && !is_subordinate(words[2]))) return {};
  const std::string to(words.back());
  const bool is_folder = to.ends_with('/') || std::ranges::any_of(paths, [&](const std::string& other) {
                           return other.starts_with(to + "/");
                         });
  if (deletes || !is_joined || words.size() != 4 || !(is_path(to) || (moves && is_folder)))
    return FileOrder{path, "", false};
  if (!is_path(to)) return FileOrder{path, concat({to, to.ends_with('/') ? "" : "/", file_name(path)})};
  const std::string_view folder = moves || contains(to, "/") ? "" : folder_of(path);
  return FileOrder{path, concat({folder, folder.empty() ? "" : "/", to})};
}

}  // namespace pipit::coding
