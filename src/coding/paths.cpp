#include "coding/paths.h"

#include <algorithm>

#include "base/text.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr std::string_view kDependencies = "node_modules|.venv|venv|site-packages|.tox|.nox";
constexpr std::string_view kGenerated = ".git|.hg|.svn|__pycache__|.pytest_cache|.mypy_cache|.ruff_cache|.next|.nuxt";
/// Only at the top: deeper down, these are often the names of real code.
constexpr std::string_view kBuildFolders = "dist/|build/|target/|coverage/|htmlcov/";
constexpr std::string_view kSecrets =
    ".env|.env.*|*.pem|*.key|*.p12|*.pfx|id_rsa*|id_ecdsa*|id_ed25519*|.envrc|.dev.vars|.npmrc|.pypirc|.netrc|"
    ".git-credentials|*.tfstate|.dev.vars.*|*.env|.env-*|.env_*|.pgpass";
constexpr std::string_view kBackupExtensions = "bak|backup|old|orig|save|swp|swo";
constexpr std::string_view kTemplateExtensions = "example|sample|template|dist";

std::vector<std::string> items_of(std::string_view list) {
  const std::vector<std::string_view> items = split(list, '|');
  return {items.begin(), items.end()};
}

/// A name as the most forgiving file system reads it: Windows ignores final dots and spaces, and `name:stream`.
std::string lenient(std::string_view name) {
  name = name.substr(0, name.find(':'));
  return to_lower(name.substr(0, name.find_last_not_of(". ") + 1));
}

/// The name of the file that an editor's or a person's backup was made from.
std::string_view without_backup_marks(std::string_view name) {
  if (name.starts_with('#')) name.remove_prefix(1);
  name = name.substr(0, name.find_last_not_of("~#") + 1);
  if (!is_listed(kBackupExtensions, extension_of(name))) return name;
  if (name.starts_with("..")) name.remove_prefix(1);
  return name.substr(0, name.rfind('.'));
}

bool has_part(std::string_view path, std::string_view names) {
  return std::ranges::any_of(split(path, '/'), [&](std::string_view part) { return is_listed(names, lenient(part)); });
}

/// These are not globs: `*` also crosses folders, since a pattern for secrets should hide too much before too little.
bool fits_wildcards(std::string_view pattern, std::string_view text) {
  size_t p = 0;
  size_t star = std::string_view::npos;
  size_t resume = 0;
  for (size_t t = 0; t < text.size();) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = ++p;
      resume = t;
    } else if (p < pattern.size() && (pattern[p] == text[t] || pattern[p] == '?')) {
      ++p;
      ++t;
    } else if (star == std::string_view::npos) {
      return false;
    } else {
      p = star;
      t = ++resume;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

/// Whether the pattern fits the file, or a folder that it is in.
bool fits_path(std::string_view pattern, std::string_view path) {
  const bool anywhere = pattern.starts_with("**/") || !pattern.contains("/");
  if (pattern.starts_with("**/")) pattern.remove_prefix(3);
  const std::string from_top = concat({pattern.starts_with('/') ? "" : "/", replace_all(pattern, "/**/", "/*")});
  for (std::string_view rest = path; !rest.empty(); rest = folder_of(rest)) {
    if (fits_wildcards(anywhere ? "*" + from_top : from_top, concat({"/", rest}))) return true;
  }
  return false;
}

}  // namespace

bool is_absolute_path(std::string_view path) {
  return starts_with_any(path, "/|\\") || (path.size() > 1 && is_letter(path[0]) && path[1] == ':');
}

std::optional<std::string> normal_path(std::string_view path) {
  if (is_absolute_path(path)) return std::nullopt;
  const std::string slashed = replace_all(path, "\\", "/");
  std::vector<std::string> parts;
  for (const std::string_view part : split(slashed, '/')) {
    if (part == "..") {
      if (parts.empty()) return std::nullopt;
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return join(parts, "/");
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view folder_of(std::string_view path) { return path.substr(0, path.contains("/") ? path.rfind('/') : 0); }

std::string_view stem_of(std::string_view path) { return file_name(path).substr(0, file_name(path).find('.')); }

std::string_view extension_of(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.contains(".") ? name.substr(name.rfind('.') + 1) : "";
}

std::vector<std::string> foreign_folders() { return items_of(concat({kDependencies, "|", kGenerated})); }

bool is_skipped(std::string_view path) {
  static const std::vector<std::string> folders = foreign_folders();
  static const Names names(folders.begin(), folders.end());
  for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (names.contains(file_name(folder))) return true;
  }
  return file_name(path) == ".git" || starts_with_any(path, kBuildFolders);
}

bool is_in_git_folder(std::string_view path) { return has_part(path, ".git|git~1"); }

bool is_in_dependencies(std::string_view path) { return has_part(folder_of(path), kDependencies); }

std::vector<std::string_view> path_words(std::string_view text) {
  const auto is_path_character = [](char c) { return is_name_character(c) || c == '.' || c == '/' || c == '-'; };
  std::vector<std::string_view> words;
  for (size_t start = 0; start < text.size(); ++start) {
    size_t end = start;
    while (end < text.size() && is_path_character(text[end])) ++end;
    std::string_view word = text.substr(start, end - start);
    word = word.substr(0, word.find_last_not_of('.') + 1);
    if (word.contains(".")) words.push_back(word);
    start = end;
  }
  return words;
}

Language language_of(std::string_view path) {
  if (is_listed("py|pyi", extension_of(path))) return Language::python;
  if (extension_of(path) == "go") return Language::go;
  if (extension_of(path) == "rs") return Language::rust;
  return is_listed("js|mjs|cjs|jsx|ts|mts|cts|tsx", extension_of(path)) ? Language::javascript : Language::other;
}

bool is_test_file(std::string_view path) {
  const std::string_view stem = stem_of(path);
  return starts_with_any(stem, "test_|test-") || stem.ends_with("_test") || stem.ends_with("-test") ||
         is_listed("test|tests|conftest", stem) || contains_any(file_name(path), ".test.|.spec.") ||
         contains_any(concat({"/", path}), "/test/|/tests/|/__tests__/|/__snapshots__/");
}

Secrets::Secrets(const std::vector<std::string>& more_patterns) : built_in_(items_of(kSecrets)) {
  for (const std::string& pattern : more_patterns) {
    std::string_view bare = pattern;
    if (bare.starts_with("./")) bare.remove_prefix(1);
    added_.push_back(fold_case(bare.substr(0, bare.find_last_not_of('/') + 1)));
  }
}

bool Secrets::covers(std::string_view path) const {
  const std::string full_name = lenient(file_name(path));
  const std::string_view name = without_backup_marks(full_name);
  for (const std::string& pattern : built_in_) {
    // Every pattern has a fixed start or end, and looking at that first makes a large project several times quicker.
    const bool may_fit = !name.empty() && (pattern[0] == '*' ? name.back() == pattern.back() : name[0] == pattern[0]);
    if (may_fit && fits_wildcards(pattern, name) && !is_listed(kTemplateExtensions, extension_of(name))) return true;
  }
  return std::ranges::any_of(added_, [&](const std::string& pattern) { return fits_path(pattern, fold_case(path)); });
}

}  // namespace pipit::coding
