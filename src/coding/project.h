#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/host.h"
#include "base/result.h"
#include "coding/paths.h"
#include "coding/secret_files.h"
#include "effects/coding.h"

namespace pipit::coding {

/// No larger file is read, searched or edited.
inline constexpr size_t kMaxFileBytes = 8U << 20U;

/// Where a path leads, once it is known to be allowed.
struct Place {
  enum class Kind { missing, file, folder, other };

  std::string path;
  Kind kind = Kind::missing;
  size_t size = 0;
  /// The file has another name too: a hard link.
  bool is_shared = false;
  /// Its permission bits, or zero.
  int mode = 0;
};

struct File {
  std::string path;
  std::string bytes;
};

/// A file's bytes, or nothing when there is no such file.
using Contents = std::optional<std::string>;

struct Search {
  /// A regular expression. Empty matches any line that holds one of `texts`.
  std::string pattern;
  /// Every match holds one of these, if there are any.
  std::vector<std::string> texts;
  bool ignore_case = false;
};

/// A part of the project: a folder, perhaps narrowed by a glob from there, or else one file.
struct Scope {
  std::string folder;
  std::string glob;
  std::string file;
};

struct Match {
  std::string path;
  size_t line;
  std::string text;
};

struct Matches {
  std::vector<Match> found;
  /// Files that are too large or could not be read.
  std::vector<std::string> unsearched;
};

/// What came of a tool's call.
struct ToolResult {
  ToolResult(std::string text) : text(std::move(text)) {}
  ToolResult(Failure failure) : text(std::move(failure.message)), failed(true) {}

  std::string text;
  bool failed = false;
  /// The files, or git's view of them, are in a state that this run has not seen.
  bool changed = false;
  /// It brought the run no further.
  bool stalled = false;
  /// The user did not approve it.
  bool denied = false;
};

ToolResult denied(std::string_view what);

/// The project's files, as far as the rules on paths and secrets let anyone see them.
class Project {
 public:
  Project(Host& host, given::CodingInput options);

  /// Refuses what is outside the project, in `.git`, or secret: by the path as given, and by where links lead.
  Task<Result<Place>> locate(std::string given);
  /// Refuses to show a file that git ignores, outside the folders of dependencies and builds.
  Task<std::optional<Failure>> check_shown(std::string path);
  /// The files that a text names, and that exist and may not be shown.
  Task<std::vector<std::string>> withheld_in(std::string text);
  /// A file's text as a model may see it: with the values of secrets masked.
  Task<std::string> shown(std::string bytes);
  /// A text file, as `shown`. Refuses what `locate` and `check_shown` do, and binaries.
  Task<Result<File>> read(std::string given);
  /// Whatever is at a place that `locate` gave.
  Task<Result<Contents>> contents(Place place, size_t max_bytes = kMaxFileBytes);

  /// The files that are not ignored, skipped or secret. With a search, files that cannot match may be left out.
  Task<Result<std::vector<std::string>>> files(Scope scope = {}, Search search = {});
  /// Fails when the pattern is not a regular expression.
  Task<Result<Matches>> grep(std::vector<std::string> paths, Search search, size_t max_matches);

  /// For each of `files()`, a text that changes when the file does.
  Task<std::map<std::string, std::string>> versions();

  /// A unified diff, with the values of secrets masked.
  Task<std::string> diff(std::string path, Contents before, Contents after);
  /// True as well when there is nobody to ask.
  Task<bool> approve(effects::ApprovalRequest request);
  bool has_approver() const { return has_approver_; }

  Host& host;
  SecretFiles secrets;

 private:
  std::optional<Failure> refusal(std::string_view given, std::string_view path) const;

  bool has_approver_;
  bool reads_ignored_;
};

/// Writes a file, or removes it when there are no contents. It checks nothing, and journals nothing. `mode`, unless it
/// is zero, is for a file that is not there.
Host::Waiting put_file(Host& host, std::string_view path, const Contents& contents, int mode);
/// Contents as they cross to the host and back: a byte string, or null.
std::optional<effects::Text> encode_contents(const Contents& contents);
Contents decode_contents(const Json& bytes);
/// Reads paths that crossed as one string.
std::vector<std::string_view> split_paths(std::string_view joined);

}  // namespace pipit::coding
