#include "coding/focus.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "coding/definitions.h"
#include "coding/failure_digest.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxFilesRead = 40;
constexpr size_t kMaxParsedBytes = 256U << 10U;
constexpr size_t kMaxTestBytes = 900;
constexpr size_t kMaxSetupBytes = 400;
constexpr std::string_view kKnownExtensions =
    "py|pyi|js|mjs|cjs|jsx|ts|tsx|json|md|txt|toml|yaml|yml|ini|cfg|html|css|sh|sql|csv|go|rs|java|c|h|cpp|rb|php";

// What each kind of evidence is worth.
constexpr double kNamedFile = 100;
constexpr double kTraceback = 45;
constexpr double kCodeName = 40;
constexpr double kFailureName = 25;
constexpr double kPlainName = 18;
constexpr double kTestName = 15;
constexpr double kSetupName = 10;
constexpr double kNearInMeaning = 14;
constexpr double kWordInName = 7;
constexpr double kWordInText = 3;
/// The share of a caller's score that what it calls gets.
constexpr double kCalled = 0.55;
constexpr double kAlsoInPassingTest = 0.5;

bool is_in_traceback(std::string_view failure, std::string_view path, const Chunk& lines) {
  return std::ranges::any_of(lines_in_traceback(failure, path),
                             [&](size_t line) { return line >= lines.start && line < lines.end; });
}

class Ranker {
 public:
  Ranker(const Clues& clues, const std::vector<std::string>& paths)
      : clues_(clues), named_(paths_named(clues.task, paths)) {
    for (const std::string& stem : stems_in(clues.task)) {
      if (!is_common_stem(stem)) parts_with_stem_[stem] = 0;
    }
  }

  /// What can be told without reading the file.
  double path_score(std::string_view path) const {
    double score = kWordInName * shared_stems(path.substr(0, path.rfind('.')));
    for (const NamedPath& named : named_)
      score += named.path != path ? 0 : named.is_reference ? kPlainName : kNamedFile;
    if (has_name(clues_.failure, file_name(path)) || clues_.failure.contains(concat({"'", stem_of(path), "'"})))
      score += kTestName;
    for (const std::string& test : clues_.failing) {
      if (has_name(replace_all(test, "test_", ""), file_name(path))) return score + kWordInName;
    }
    return score;
  }

  void score(Focus& focus) {
    for (const SourceFile& file : focus.files) {
      for (const Part& part : file.parts) {
        for (const std::string& stem : stems_in(part.text)) {
          if (parts_with_stem_.contains(stem)) ++parts_with_stem_[stem];
        }
      }
    }
    for (SourceFile& file : focus.files) {
      for (Part& part : file.parts) part.score = own_score(file.path, part, focus);
    }
    spread_to_callees(focus);
    for (SourceFile& file : focus.files) {
      bool names_class = false;
      for (Part& part : file.parts) {
        names_class = names_class || has_name(clues_.task, part.owner);
        if (part.score > 0 && has_name(focus.passing_tests, part.name)) part.score *= kAlsoInPassingTest;
      }
      rank(file.parts);
      file.score = path_score(file.path) + (names_class ? kPlainName : 0);
      if (!file.parts.empty()) file.score += file.parts.front().score;
      if (is_test_file(file.path) && file.score < kNamedFile) file.score /= 4;
    }
    rank(focus.files);
  }

 private:
  /// How many of the task's words a text has. One that many parts have says less.
  double shared_stems(std::string_view text) const {
    double count = 0;
    for (const std::string& stem : stems_in(text)) {
      const auto found = parts_with_stem_.find(stem);
      if (found != parts_with_stem_.end()) count += std::min(1.0, 4 / (1 + found->second));
    }
    return count;
  }

  double name_score(const std::string& name, const Focus& focus) const {
    if (name.size() < 2) return 0;
    double score = has_name(clues_.failure, name) ? kFailureName : has_name(focus.tests, name) ? kTestName : 0;
    if (score == 0 && has_name(focus.setup, name)) score = kSetupName;
    if (has_name(clues_.task, name))
      score += is_code_like(name) ? kCodeName : is_common_stem(name) ? kWordInName : kPlainName;
    return score;
  }

  double own_score(std::string_view path, const Part& part, const Focus& focus) const {
    double score = name_score(part.name, focus) + name_score(part.owner, focus) / 2 +
                   kWordInName * shared_stems(part.name) + kWordInText * std::min(4.0, shared_stems(part.text));
    // As `total = cached(sums.total)` does, it only passes on what is defined elsewhere.
    if (!part.name.empty() && part.text.contains("." + part.name) && lines_of(part.text).size() == 1) score /= 3;
    if (is_in_traceback(clues_.failure, path, part.lines)) score += kTraceback;
    double nearness = kNearInMeaning;
    for (const Passage& hit : clues_.hits) {
      if (hit.path == path && hit.chunk.start < part.lines.end && part.lines.start < hit.chunk.end)
        return score + nearness;
      nearness /= 2;
    }
    return score;
  }

  /// A wrong result often comes from further down.
  static void spread_to_callees(Focus& focus) {
    for (int depth = 0; depth < 3; ++depth) {
      std::map<std::string, double> called;
      for (const SourceFile& file : focus.files) {
        for (const Part& part : file.parts) {
          if (part.score < kWordInName || is_test_file(file.path)) continue;
          for (const std::string& name : name_set(part.text)) {
            if (name != part.name) called[name] = std::max(called[name], part.score * kCalled);
          }
        }
      }
      for (SourceFile& file : focus.files) {
        for (Part& part : file.parts) part.score = std::max(part.score, called[part.name]);
      }
    }
  }

  const Clues& clues_;
  std::map<std::string, double> parts_with_stem_;
  std::vector<NamedPath> named_;
};

bool is_test(const Part& part) { return part.name.empty() || starts_with_any(part.name, "test|Test"); }

/// A test's function, or the call that declares it: by its name, or else by the line at which it failed.
const Node* find_test(const SourceFile& file, std::string_view test, std::string_view failure) {
  const std::string_view name = short_test_name(test);
  const Node* at_failure = nullptr;
  const Node* named = nullptr;
  for (const Node& node : file.tree->nodes) {
    if (!is_function(node)) continue;
    const std::string_view title = node.is_in("arguments") ? node.parent->children.front()->text : "";
    const bool is_titled = title.size() > 2 && starts_with_any(title, "\"|'|`");
    if (!is_titled && name_of_function(node).empty()) continue;
    const bool has_frame = is_in_traceback(failure, file.path, lines_of(*file.tree, node));
    if ((is_titled ? title.substr(1, title.size() - 2) : name_of_function(node)) == name && (!named || has_frame))
      named = &node;
    if (has_frame && is_test_file(file.path)) at_failure = &node;
  }
  // Several files may have a test of this name.
  const bool is_elsewhere = test.contains(".py::") && !test.starts_with(file.path);
  return named != nullptr && !is_elsewhere ? named : at_failure;
}

/// Of a long test, its first line and those that lead up to the failure.
std::string source_of_test(const SourceFile& file, const Node& test, std::string_view failure) {
  const SyntaxTree& tree = *file.tree;
  const Chunk all = lines_of(tree, test);
  const std::string_view whole = text_of_lines(tree, all);
  for (const size_t line : lines_in_traceback(failure, file.path)) {
    if (line < all.start || line >= all.end || whole.size() <= kMaxTestBytes) continue;
    Chunk shown{line, std::min(all.end, line + 3)};
    while (shown.start > all.start + 1 && text_of_lines(tree, shown).size() < kMaxTestBytes / 2) --shown.start;
    return concat({text_of_lines(tree, {all.start, all.start + 1}), head(text_of_lines(tree, shown), kMaxTestBytes)});
  }
  const std::string_view start = head(whole, kMaxTestBytes);
  return std::string(start.substr(0, start.rfind('\n') + 1));
}

/// Sorts a test file's tests into the first failing one and those that pass.
void read_tests(const SourceFile& file, const Clues& clues, Focus& focus) {
  if (clues.failing.empty() || !file.tree) return;
  // A file that could not be imported has failed as a whole, often for want of a name that the error quotes.
  const bool failed_whole = clues.failing.front().ends_with(file.path);
  const auto is_quoted = [&](std::string_view name) { return clues.failure.contains(concat({"'", name, "'"})); };
  const Node* test = focus.tests.empty() ? find_test(file, clues.failing.front(), clues.failure) : nullptr;
  if (test != nullptr) focus.tests = source_of_test(file, *test, clues.failure);
  if (!is_test_file(file.path)) return;
  for (const Part& part : file.parts) {
    const auto is_in_part = [&](const std::string& name) { return has_name(part.text, short_test_name(name)); };
    if (failed_whole && focus.tests.size() < kMaxTestBytes && std::ranges::any_of(names_in(part.text), is_quoted)) {
      focus.tests += head(part.text, kMaxTestBytes - focus.tests.size());
    } else if (!failed_whole && is_test(part) && std::ranges::none_of(clues.failing, is_in_part)) {
      focus.passing_tests += part.text;
    }
  }
  for (const Part& part : file.parts) {
    const bool fits = focus.setup.size() + part.text.size() <= kMaxSetupBytes;
    if (fits && !is_test(part) && has_name(focus.tests, part.name)) focus.setup += part.text + "\n";
  }
}

/// The files that define one of the names in a text.
Task<Names> files_defining(Project& project, std::string text) {
  constexpr size_t kMaxNames = 40;
  std::vector<std::string> names;
  for (const std::string& name : name_set(text)) {
    if (name.size() > 3 && names.size() < kMaxNames && !is_common_stem(to_lower(name))) names.push_back(name);
  }
  Names defining;
  for (auto& [name, files] : co_await find_definitions(project, std::move(names))) defining.merge(files);
  co_return defining;
}

}  // namespace

std::string SourceFile::spliced(Chunk place, std::string_view code) const {
  const Lines lines = lines_of(text);
  return concat({text_of_lines(lines, 0, place.start), code, text_of_lines(lines, place.end, lines.size())});
}

bool breaks_syntax(const SourceFile* old, const SourceFile& now) {
  return now.tree && now.tree->has_errors && (old == nullptr || !old->tree || !old->tree->has_errors);
}

const Part* SourceFile::part_at(size_t line) const {
  const auto found =
      std::ranges::find_if(parts, [&](const Part& part) { return line >= part.lines.start && line < part.lines.end; });
  return found == parts.end() ? nullptr : &*found;
}

Task<SourceFile> read_source(Host& host, std::string path, std::string text) {
  SourceFile file{std::move(path), std::move(text)};
  if (!grammar_of(file.path).empty() && file.text.size() <= kMaxParsedBytes) {
    if (const auto tree = co_await parse_file(host, file.path, file.text)) file.tree = *tree;
  }
  if (file.tree) {
    Structure structure = structure_of(*file.tree);
    file.imports = std::move(structure.imports);
    file.parts = std::move(structure.parts);
    co_return file;
  }
  const Lines lines = lines_of(file.text);
  for (const Chunk& chunk : chunks_of(lines))
    file.parts.push_back({"", "", text_of_lines(lines, chunk.start, chunk.end), chunk});
  co_return file;
}

const SourceFile* Focus::find(std::string_view path) const {
  const auto found = std::ranges::find(files, path, &SourceFile::path);
  return found == files.end() ? nullptr : &*found;
}

Task<Focus> find_focus(Project& project, Clues clues) {
  Result<std::vector<std::string>> paths = co_await project.files();
  if (!paths) fail("workspace-failed", paths.failure().message);
  Focus focus{.paths = std::move(*paths)};
  Ranker ranker(clues, focus.paths);
  Names likely;
  if (focus.paths.size() > kMaxFilesRead)
    likely = co_await files_defining(project, concat({clues.task, " ", clues.failure}));
  for (const Passage& hit : clues.hits) likely.insert(hit.path);
  likely.insert(clues.covered.begin(), clues.covered.end());

  std::multimap<double, std::string_view> candidates;
  for (const std::string& path : focus.paths) {
    const double score = ranker.path_score(path) + (likely.contains(path) ? kFailureName : 0);
    const bool is_code = language_of(path) != Language::other;
    if (is_code || score >= kPlainName || is_listed(kKnownExtensions, extension_of(path)))
      candidates.emplace(-score - (is_code ? 1 : 0), path);
    if (candidates.size() > kMaxFilesRead) candidates.erase(std::prev(candidates.end()));
  }
  for (const auto& [score, path] : candidates) {
    const Result<File> file = co_await project.read(std::string(path));
    if (!file) continue;
    focus.files.push_back(co_await read_source(project.host, file->path, plain_text(file->bytes)));
    read_tests(focus.files.back(), clues, focus);
  }
  ranker.score(focus);
  co_return focus;
}

std::vector<NamedPath> paths_named(std::string_view task, const std::vector<std::string>& existing) {
  std::vector<NamedPath> named;
  for (const std::string_view word : path_words(task)) {
    const std::string lead = replace_all(fold_case(tail(task.substr(0, word.data() - task.data()), 12)), "`", "");
    if (is_listed("node.js|next.js|vue.js", to_lower(word))) continue;
    NamedPath path{normal_path(word).value_or(""), false,
                   contains_any(tail(lead + "$", 10), "from $|using $|like $|for $|из $|для $")};
    const std::string given = path.path;
    const std::string suffix = "/" + given;
    for (const std::string& candidate : existing) {
      if (candidate != given && (path.exists || !candidate.ends_with(suffix))) continue;
      path.path = candidate;
      path.exists = true;
    }
    const bool is_repeat = std::ranges::contains(named, path.path, &NamedPath::path);
    if (!is_repeat && (path.exists || (is_listed(kKnownExtensions, extension_of(path.path)) && !stem_of(word).empty())))
      named.push_back(std::move(path));
  }
  return named;
}

}  // namespace pipit::coding
