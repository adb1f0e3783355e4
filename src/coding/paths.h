#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pipit::coding {

/// The path with "/" and without "." or "..". Nothing when it is absolute or climbs out of the project.
std::optional<std::string> normal_path(std::string_view path);
bool is_absolute_path(std::string_view path);

std::string_view file_name(std::string_view path);
/// "" for a file at the top of the project.
std::string_view folder_of(std::string_view path);
/// The file's name up to its first dot.
std::string_view stem_of(std::string_view path);
/// What follows the name's last dot.
std::string_view extension_of(std::string_view path);

/// The words of a text that have a dot inside, and so may be paths, as views of it.
std::vector<std::string_view> path_words(std::string_view text);

/// Names of folders that hold no code of the project's own, wherever they are.
std::vector<std::string> foreign_folders();
/// Whether lists, searches and the index leave this file out: it is in such a folder, or is a product of the build.
bool is_skipped(std::string_view path);
bool is_in_git_folder(std::string_view path);
bool is_in_dependencies(std::string_view path);

enum class Language { other, python, javascript, go, rust };

Language language_of(std::string_view path);
bool is_test_file(std::string_view path);

/// Knows the names of files that hold secrets.
class Secrets {
 public:
  /// A pattern may hold `*` and `?`. With a slash inside it is a path from the top, and otherwise any file or folder.
  explicit Secrets(const std::vector<std::string>& more_patterns = {});

  bool covers(std::string_view path) const;

 private:
  std::vector<std::string> built_in_;
  std::vector<std::string> added_;
};

}  // namespace pipit::coding
