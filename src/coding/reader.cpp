#include "coding/reader.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/search_plan.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

constexpr size_t kMaxEntries = 200;
constexpr size_t kMaxMatches = 50;
constexpr size_t kMatchBytes = 200;
constexpr size_t kMaxPatternBytes = 1000;
/// Globs are matched by backtracking, whose time is a power of this.
constexpr int kMaxStars = 6;
constexpr char kUnseen = '?';

/// The part of a long line around what was looked for.
std::string around_match(std::string_view line, const Search& search) {
  line = trim(line);
  const size_t at = search.texts.empty() ? 0 : line.find(search.texts.front());
  if (at == std::string_view::npos || at < kMatchBytes / 2) return abbreviate(line, kMatchBytes);
  return "..." + abbreviate(tail(line, line.size() - at + kMatchBytes / 4), kMatchBytes);
}

}  // namespace

Task<Result<Scope>> Reader::scope_of(std::string path) {
  const Result<Place> place = co_await project_.locate(path);
  if (place && place->kind != Place::Kind::missing) {
    co_return place->kind == Place::Kind::folder ? Scope{place->path} : Scope{.file = place->path};
  }
  const size_t wildcard = path.find_first_of("*?[{");
  if (wildcard == std::string::npos) {
    co_return place ? Failure{concat({path, " does not exist. Leave the path out for the whole project."})}
                    : place.failure();
  }
  if (std::ranges::count(replace_all(path, "**", "*"), '*') > kMaxStars) co_return Failure{"Use a simpler glob."};
  const std::string_view fixed = folder_of(std::string_view(path).substr(0, wildcard));
  const Result<Place> base = co_await project_.locate(std::string(fixed));
  if (!base) co_return base.failure();
  if (base->kind != Place::Kind::folder) co_return Failure{concat({"There is no folder ", fixed, "."})};
  const std::string rest = path.substr(fixed.empty() ? 0 : fixed.size() + 1);
  // "*.py" is meant for every folder, as it is in .gitignore.
  co_return Scope{base->path, path.contains("/") ? rest : "**/" + rest};
}

Task<ToolResult> Reader::list_files(std::string path) {
  const Result<Scope> scope = co_await scope_of(std::move(path));
  if (!scope) co_return scope.failure();
  Result<std::vector<std::string>> files = co_await project_.files(*scope);
  if (!files) co_return files.failure();
  if (files->empty()) co_return std::string("No files, apart from any that are ignored or secret.");

  // The top of a large project says more about it than the first of its folders does.
  const size_t total = files->size();
  std::multimap<ptrdiff_t, std::string_view> by_depth;
  for (const std::string& file : *files) by_depth.emplace(std::ranges::count(file, '/'), file);
  std::vector<std::string> shown;
  size_t bytes = 0;
  for (const auto& [depth, file] : by_depth) {
    constexpr size_t kSizeBytes = 14;
    bytes += file.size() + kSizeBytes;
    if (shown.size() == kMaxEntries || bytes > page_bytes_) break;
    shown.emplace_back(file);
  }
  std::sort(shown.begin(), shown.end());
  const auto stats = co_await project_.host.perform(effects::Stats{shown});
  for (size_t i = 0; i < shown.size(); ++i)
    shown[i] += concat({" (", counted(to_int((*stats)[i].size()), "byte"), ")"});
  if (total > shown.size()) {
    shown.push_back(concat({"[", counted(total - shown.size(), "more file"), " left out. Give a folder or a glob.]"}));
  }
  co_return join(shown, "\n");
}

Task<ToolResult> Reader::read_file(std::string path, int first, int last) {
  const Result<File> file = co_await project_.read(path);
  if (!file) co_return file.failure();
  const std::string text = plain_text(file->bytes);
  const Lines lines = lines_of(text);
  const size_t start = std::max(first, 1) - 1;
  const size_t wanted_end = last > 0 ? std::min<size_t>(last, lines.size()) : lines.size();
  if (start >= wanted_end && !lines.empty()) {
    co_return Failure{concat({path, " has ", counted(lines.size(), "line"), ", and none in that range."})};
  }

  real_paths_[path] = file->path;
  Seen& seen = seen_[file->path];
  if (const std::string now = fingerprint(file->bytes); seen.fingerprint != now) {
    seen = {now, std::string(lines.size(), kUnseen)};
  }
  std::string page;
  size_t end = start;
  for (; end < wanted_end && (end == start || page.size() + lines[end].size() <= page_bytes_); ++end) {
    page += concat({"\n", head(lines[end], page_bytes_), lines[end].size() > page_bytes_ ? " [the line is cut]" : ""});
    if (lines[end].size() <= page_bytes_) seen.unseen[end] = ' ';
  }
  if (start == 0 && end == lines.size()) co_return concat({path, " (", counted(lines.size(), "line"), "):", page});
  if (end < wanted_end) page += concat({"\n[To go on, read it from start_line ", std::to_string(end + 1), ".]"});
  co_return concat({path, " (lines ", std::to_string(start + 1), "-", std::to_string(end), " of ",
                    std::to_string(lines.size()), "):", page});
}

Task<ToolResult> Reader::grep(std::string pattern, std::string path) {
  if (pattern.empty() || pattern.size() > kMaxPatternBytes) co_return Failure{"Give a pattern of 1 to 1000 bytes."};
  const Result<Scope> scope = co_await scope_of(std::move(path));
  if (!scope) co_return scope.failure();
  if (!scope->file.empty()) {
    if (auto refused = co_await project_.check_shown(scope->file)) co_return *refused;
  }
  // Models often mean `total(` or `items[0]` as plain text.
  const Search as_text{"", {pattern}};
  std::vector<std::string> lines;
  std::vector<std::string> unsearched;
  for (const Search& search : {plan_search(pattern), as_text}) {
    const Result<std::vector<std::string>> files = co_await project_.files(*scope, search);
    if (!files) co_return files.failure();
    const Result<Matches> matches = co_await project_.grep(*files, search, kMaxMatches + 1);
    if (!matches) continue;
    for (const Match& match : matches->found) {
      lines.push_back(concat({match.path, ":", std::to_string(match.line), ": ", around_match(match.text, search)}));
    }
    if (!matches->unsearched.empty() || !lines.empty()) unsearched = matches->unsearched;
    if (!lines.empty() || search.pattern.empty() || !contains_any(pattern, "(|[|$|+")) break;
  }
  if (lines.size() > kMaxMatches) lines.back() = "[There are more matches. Narrow the pattern or the path.]";
  if (!unsearched.empty()) {
    lines.push_back(
        concat({"[Not searched, being over 8 MiB or unreadable: ", abbreviate(join(unsearched, ", "), 400), "]"}));
  }
  co_return lines.empty() ? "No matches." : join(lines, "\n");
}

Reader::Sight Reader::sight_of(const std::string& path, std::string_view bytes) const {
  if (trim(plain_text(bytes)).empty()) return Sight::whole;
  const auto seen = seen_.find(path);
  if (seen == seen_.end()) return Sight::partial;
  if (seen->second.fingerprint != fingerprint(bytes)) return Sight::outdated;
  return seen->second.unseen.contains(kUnseen) ? Sight::partial : Sight::whole;
}

void Reader::know(const std::string& path, std::string_view bytes) {
  seen_[path] = {fingerprint(bytes), std::string(lines_of(plain_text(bytes)).size(), ' ')};
}

void Reader::forget(const std::string& given_path) { seen_.erase(real_paths_[given_path]); }

}  // namespace pipit::coding
