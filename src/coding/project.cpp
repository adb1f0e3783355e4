#include "coding/project.h"

#include "base/text.h"
#include "coding/bytes.h"

namespace pipit::coding {
namespace {

Failure outside(std::string_view given) {
  return {concat({abbreviate(given, 200), " is outside the project. Use a path inside it, such as src/app.py."})};
}

Place::Kind kind_of(const std::string& name) {
  if (name.empty()) return Place::Kind::missing;
  if (name == "file") return Place::Kind::file;
  return name == "folder" ? Place::Kind::folder : Place::Kind::other;
}

}  // namespace

ToolResult denied(std::string_view what) {
  ToolResult result = Failure{concat({"The user did not approve ", what, "."})};
  result.denied = true;
  return result;
}

Host::Waiting put_file(Host& host, std::string_view path, const Contents& contents, int mode) {
  if (!contents) return host.attempt(effects::Remove{path});
  effects::Write write{.path = path, .bytes = to_byte_string(*contents)};
  if (mode != 0) write.mode = mode;
  return host.attempt(std::move(write));
}

std::optional<effects::Text> encode_contents(const Contents& contents) {
  return contents ? std::optional<effects::Text>(to_byte_string(*contents)) : std::nullopt;
}

Contents decode_contents(const Json& bytes) {
  return bytes.is_string() ? from_byte_string(bytes.get_ref<const std::string&>()) : Contents();
}

std::vector<std::string_view> split_paths(std::string_view joined) {
  return joined.empty() ? std::vector<std::string_view>() : split(joined, '\0');
}

Project::Project(Host& host, given::CodingInput options)
    : host(host), secrets(host, options), has_approver_(options.approve()), reads_ignored_(options.read_ignored()) {}

std::optional<Failure> Project::refusal(std::string_view given, std::string_view path) const {
  if (is_in_git_folder(path)) return Failure{concat({given, " is git's own data, which is never read or written."})};
  if (secrets.covers(path)) return Failure{concat({given, " may hold secrets, so it is never read or written."})};
  return std::nullopt;
}

Task<Result<Place>> Project::locate(std::string given) {
  constexpr size_t kMaxPathBytes = 1024;
  if (given.size() > kMaxPathBytes || given.find_first_of(std::string_view("\0\n\r", 3)) != std::string::npos) {
    co_return Failure{"That is not a path. Give one such as src/app.py."};
  }
  // Only the workspace can tell whether an absolute path is inside the project.
  const std::optional<std::string> path = is_absolute_path(given) ? given : normal_path(given);
  if (!path) co_return outside(given);
  co_await secrets.survey();
  if (auto refused = refusal(given, is_absolute_path(given) ? file_name(given) : *path)) co_return *refused;

  const auto found = co_await host.attempt(effects::Locate{*path});
  if (found.failed()) co_return Failure{found.message()};
  const std::string& real = found->path();
  if (!*found || !normal_path(real)) co_return outside(given);
  if (auto refused = refusal(given, real)) co_return *refused;
  co_return Place{real, kind_of(found->kind()), static_cast<size_t>(to_int(found->size())), !found->shared_id().empty(),
                  to_int(found->mode())};
}

Task<std::optional<Failure>> Project::check_shown(std::string path) {
  if (reads_ignored_ || is_skipped(path)) co_return std::nullopt;
  if (!secrets.was_ignored(path) && !(co_await host.perform(effects::Ignored{path}))->ignored()) co_return std::nullopt;
  // No ignore rule holds for a file in git's index.
  if ((co_await host.attempt(effects::GitTracks{path}))->tracked()) co_return std::nullopt;
  co_return Failure{concat({path, " is ignored by git and may hold secrets, so it is not shown."})};
}

Task<std::vector<std::string>> Project::withheld_in(std::string text) {
  constexpr size_t kMaxLookUps = 20;
  std::vector<std::string> withheld;
  Names seen;
  for (const std::string_view word : path_words(text)) {
    const std::string path = normal_path(word).value_or("");
    if (path.empty() || seen.size() == kMaxLookUps || !seen.insert(path).second) continue;
    const auto found = co_await host.attempt(effects::Locate{path});
    if (found->kind() != "file") continue;
    co_await secrets.survey();
    if (secrets.covers(path) || co_await check_shown(path)) withheld.push_back(path);
  }
  co_return withheld;
}

Task<Result<Contents>> Project::contents(Place place, size_t max_bytes) {
  if (place.kind == Place::Kind::missing) co_return Contents();
  if (place.kind != Place::Kind::file) {
    co_return Failure{concat({place.path.empty() ? "." : place.path, " is not a file. Use list_files for a folder."})};
  }
  if (place.size > max_bytes)
    co_return Failure{concat({place.path, " is over the limit of ", std::to_string(max_bytes >> 20U), " MiB."})};
  const Outcome bytes = co_await host.attempt(effects::ReadFile{place.path});
  if (bytes.failed()) co_return Failure{bytes.message()};
  co_return decode_contents(bytes.value);
}

Task<std::string> Project::shown(std::string bytes) {
  co_return (co_await secrets.values())->mask(bytes, SecretValues::Text::source);
}

Task<Result<File>> Project::read(std::string given) {
  const Result<Place> place = co_await locate(given);
  if (!place) co_return place.failure();
  Result<Contents> found = co_await contents(*place);
  if (!found) co_return found.failure();
  if (!*found) co_return Failure{concat({given, " does not exist. Use list_files to see what does."})};
  if (auto refused = co_await check_shown(place->path)) co_return *refused;
  if (is_utf16(**found)) co_return Failure{concat({given, " is UTF-16. It must be saved as UTF-8 first."})};
  if (is_binary(**found)) co_return Failure{concat({given, " is a binary file."})};
  co_return File{place->path, co_await shown(std::move(**found))};
}

Task<Result<std::vector<std::string>>> Project::files(Scope scope, Search search) {
  if (!scope.file.empty()) co_return std::vector<std::string>(1, scope.file);
  co_await secrets.survey();
  // Someone who names a skipped folder wants to see inside it.
  const bool wants_skipped = is_skipped(scope.folder + "/file");
  const auto found = co_await host.attempt(effects::Files{{.texts = search.texts,
                                                           .ignore_case = search.ignore_case,
                                                           .skip = foreign_folders(),
                                                           .folder = scope.folder,
                                                           .glob = scope.glob,
                                                           .enters_ignored = wants_skipped || reads_ignored_}});
  if (found.failed()) co_return Failure{found.message()};
  std::vector<std::string> paths;
  for (const std::string_view path : split_paths(found->text())) {
    const bool is_hidden = secrets.covers(path) || (!wants_skipped && !reads_ignored_ && secrets.was_ignored(path));
    if ((wants_skipped || !is_skipped(path)) && !is_hidden) paths.emplace_back(path);
  }
  co_return paths;
}

Task<Result<Matches>> Project::grep(std::vector<std::string> paths, Search search, size_t max_matches) {
  const auto found = co_await host.perform(effects::Grep{{.paths = paths,
                                                          .pattern = effects::unless_empty(search.pattern),
                                                          .texts = search.texts,
                                                          .ignore_case = search.ignore_case,
                                                          .max_matches = max_matches,
                                                          .max_file_bytes = kMaxFileBytes}});
  if (!*found) co_return Failure{"The pattern is not a regular expression."};
  Matches matches{.unsearched = found->unsearched()};
  for (const auto match : found->matches()) {
    std::string text = co_await shown(match.text());
    matches.found.push_back({match.path(), static_cast<size_t>(to_int(match.line())), std::move(text)});
  }
  co_return matches;
}

Task<std::map<std::string, std::string>> Project::versions() {
  std::map<std::string, std::string> versions;
  const Result<std::vector<std::string>> paths = co_await files();
  if (!paths) co_return versions;
  const auto stats = co_await host.perform(effects::Stats{*paths});
  for (size_t i = 0; i < paths->size(); ++i) versions.emplace((*paths)[i], dump((*stats)[i].json()));
  co_return versions;
}

Task<std::string> Project::diff(std::string path, Contents before, Contents after) {
  const auto diff = co_await host.perform(
      effects::Diff{{.path = path, .before = encode_contents(before), .after = encode_contents(after)}});
  co_return (co_await secrets.values())->mask(diff->text());
}

Task<bool> Project::approve(effects::ApprovalRequest request) {
  co_return !has_approver_ || (co_await host.perform(effects::ApproveStep{std::move(request)}))->approved();
}

}  // namespace pipit::coding
