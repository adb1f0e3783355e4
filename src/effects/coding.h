// Generated from bindings/effects/coding.ts, which has the comments. The build rewrites this file.
// clang-format off
#pragma once

#include "base/fields.h"
#include "base/view.h"
#include "effects/model.h"

namespace pipit::given {

struct LocateOutcome : View<LocateOutcome> {
  using View::View;
  const std::string& kind() const { return text_of(json(), "kind"); }
  bool has_kind() const { return !member(json(), "kind").is_null(); }
  double size(double fallback = 0) const { return number_of(json(), "size", fallback); }
  bool has_size() const { return !member(json(), "size").is_null(); }
  const std::string& version() const { return text_of(json(), "version"); }
  bool has_version() const { return !member(json(), "version").is_null(); }
  const std::string& shared_id() const { return text_of(json(), "sharedId"); }
  bool has_shared_id() const { return !member(json(), "sharedId").is_null(); }
  double mode(double fallback = 0) const { return number_of(json(), "mode", fallback); }
  bool has_mode() const { return !member(json(), "mode").is_null(); }
  const std::string& path() const { return text_of(json(), "path"); }
};

struct Stat : View<Stat> {
  using View::View;
  const std::string& kind() const { return text_of(json(), "kind"); }
  double size(double fallback = 0) const { return number_of(json(), "size", fallback); }
  const std::string& version() const { return text_of(json(), "version"); }
  bool has_version() const { return !member(json(), "version").is_null(); }
  const std::string& shared_id() const { return text_of(json(), "sharedId"); }
  bool has_shared_id() const { return !member(json(), "sharedId").is_null(); }
  double mode(double fallback = 0) const { return number_of(json(), "mode", fallback); }
  bool has_mode() const { return !member(json(), "mode").is_null(); }
};

struct SurveyOutcome : View<SurveyOutcome> {
  using View::View;
  const std::string& files() const { return text_of(json(), "files"); }
  const std::string& ignored() const { return text_of(json(), "ignored"); }
  const std::string& links() const { return text_of(json(), "links"); }
  const std::string& above() const { return text_of(json(), "above"); }
};

struct IgnoredOutcome : View<IgnoredOutcome> {
  using View::View;
  bool ignored(bool fallback = false) const { return flag_of(json(), "ignored", fallback); }
};

struct GrepMatch : View<GrepMatch> {
  using View::View;
  const std::string& path() const { return text_of(json(), "path"); }
  double line(double fallback = 0) const { return number_of(json(), "line", fallback); }
  const std::string& text() const { return text_of(json(), "text"); }
};

struct GrepOutcome : View<GrepOutcome> {
  using View::View;
  ListOf<GrepMatch> matches() const { return ListOf<GrepMatch>(member(json(), "matches")); }
  std::vector<std::string> unsearched() const { return texts_of(json(), "unsearched"); }
};

struct SyntaxOutcome : View<SyntaxOutcome> {
  using View::View;
  bool is_checked(bool fallback = false) const { return flag_of(json(), "isChecked", fallback); }
  const std::string& error() const { return text_of(json(), "error"); }
  bool has_error() const { return !member(json(), "error").is_null(); }
};

struct ProcessOutcome : View<ProcessOutcome> {
  using View::View;
  double exit_code(double fallback = 0) const { return number_of(json(), "exitCode", fallback); }
  bool has_exit_code() const { return !member(json(), "exitCode").is_null(); }
  const std::string& output() const { return text_of(json(), "output"); }
  bool has_output() const { return !member(json(), "output").is_null(); }
  const std::string& report() const { return text_of(json(), "report"); }
  bool has_report() const { return !member(json(), "report").is_null(); }
  const Json& coverage() const { return member(json(), "coverage"); }
  bool has_coverage() const { return !member(json(), "coverage").is_null(); }
  bool timed_out(bool fallback = false) const { return flag_of(json(), "timedOut", fallback); }
  double milliseconds(double fallback = 0) const { return number_of(json(), "milliseconds", fallback); }
};

struct ParsedFile : View<ParsedFile> {
  using View::View;
  std::vector<std::string> words() const { return texts_of(json(), "words"); }
  const Json& nodes() const { return member(json(), "nodes"); }
  bool has_errors(bool fallback = false) const { return flag_of(json(), "hasErrors", fallback); }
};

struct GitChange : View<GitChange> {
  using View::View;
  const std::string& path() const { return text_of(json(), "path"); }
  const std::string& status() const { return text_of(json(), "status"); }
};

struct GitTracksOutcome : View<GitTracksOutcome> {
  using View::View;
  bool tracked(bool fallback = false) const { return flag_of(json(), "tracked", fallback); }
};

struct ApproveStepOutcome : View<ApproveStepOutcome> {
  using View::View;
  bool approved(bool fallback = false) const { return flag_of(json(), "approved", fallback); }
};

struct WebSearchOutcome : View<WebSearchOutcome> {
  using View::View;
  bool searxng(bool fallback = false) const { return flag_of(json(), "searxng", fallback); }
  double status(double fallback = 0) const { return number_of(json(), "status", fallback); }
  const std::string& body() const { return text_of(json(), "body"); }
};

struct CodingInputRunner : View<CodingInputRunner> {
  using View::View;
  bool sandboxed(bool fallback = false) const { return flag_of(json(), "sandboxed", fallback); }
  bool has_sandboxed() const { return !member(json(), "sandboxed").is_null(); }
  const std::string& command() const { return text_of(json(), "command"); }
  bool has_command() const { return !member(json(), "command").is_null(); }
  std::vector<std::string> frameworks() const { return texts_of(json(), "frameworks"); }
};

struct CodingInput : View<CodingInput> {
  using View::View;
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
  bool write(bool fallback = false) const { return flag_of(json(), "write", fallback); }
  bool has_write() const { return !member(json(), "write").is_null(); }
  bool tests(bool fallback = false) const { return flag_of(json(), "tests", fallback); }
  bool has_tests() const { return !member(json(), "tests").is_null(); }
  bool edit_tests(bool fallback = false) const { return flag_of(json(), "editTests", fallback); }
  bool has_edit_tests() const { return !member(json(), "editTests").is_null(); }
  bool read_ignored(bool fallback = false) const { return flag_of(json(), "readIgnored", fallback); }
  bool has_read_ignored() const { return !member(json(), "readIgnored").is_null(); }
  bool ask_commands(bool fallback = false) const { return flag_of(json(), "askCommands", fallback); }
  bool has_ask_commands() const { return !member(json(), "askCommands").is_null(); }
  bool steer(bool fallback = false) const { return flag_of(json(), "steer", fallback); }
  bool has_steer() const { return !member(json(), "steer").is_null(); }
  bool plan(bool fallback = false) const { return flag_of(json(), "plan", fallback); }
  bool has_plan() const { return !member(json(), "plan").is_null(); }
  bool agents_file(bool fallback = false) const { return flag_of(json(), "agentsFile", fallback); }
  bool has_agents_file() const { return !member(json(), "agentsFile").is_null(); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  const std::string& task() const { return text_of(json(), "task"); }
  const std::string& id() const { return text_of(json(), "id"); }
  const std::string& project() const { return text_of(json(), "project"); }
  const std::string& embedder() const { return text_of(json(), "embedder"); }
  Unchecked secrets() const { return {"secrets", member(json(), "secrets")}; }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
  Unchecked allow_commands() const { return {"allowCommands", member(json(), "allowCommands")}; }
  bool has_allow_commands() const { return !member(json(), "allowCommands").is_null(); }
  Unchecked test_timeout() const { return {"testTimeout", member(json(), "testTimeout")}; }
  bool has_test_timeout() const { return !member(json(), "testTimeout").is_null(); }
  Unchecked max_tries() const { return {"maxTries", member(json(), "maxTries")}; }
  bool has_max_tries() const { return !member(json(), "maxTries").is_null(); }
  bool session(bool fallback = false) const { return flag_of(json(), "session", fallback); }
  bool runs_commands(bool fallback = false) const { return flag_of(json(), "runsCommands", fallback); }
  bool approve(bool fallback = false) const { return flag_of(json(), "approve", fallback); }
  bool web_search(bool fallback = false) const { return flag_of(json(), "webSearch", fallback); }
  bool git(bool fallback = false) const { return flag_of(json(), "git", fallback); }
  CodingInputRunner runner() const { return CodingInputRunner(member(json(), "runner")); }
  bool has_runner() const { return !member(json(), "runner").is_null(); }
  const std::string& earlier_plan() const { return text_of(json(), "earlierPlan"); }
  bool has_earlier_plan() const { return !member(json(), "earlierPlan").is_null(); }
  std::vector<std::string> requests() const { return texts_of(json(), "requests"); }
  bool has_requests() const { return !member(json(), "requests").is_null(); }
};

struct HeldFile : View<HeldFile> {
  using View::View;
  const std::string& path() const { return text_of(json(), "path"); }
  const std::string& bytes() const { return text_of(json(), "bytes"); }
  bool has_bytes() const { return !member(json(), "bytes").is_null(); }
};

struct WithdrawInput : View<WithdrawInput> {
  using View::View;
  ModelSettings model() const { return ModelSettings(member(json(), "model")); }
  Unchecked max_steps() const { return {"maxSteps", member(json(), "maxSteps")}; }
  bool has_max_steps() const { return !member(json(), "maxSteps").is_null(); }
  bool write(bool fallback = false) const { return flag_of(json(), "write", fallback); }
  bool has_write() const { return !member(json(), "write").is_null(); }
  bool tests(bool fallback = false) const { return flag_of(json(), "tests", fallback); }
  bool has_tests() const { return !member(json(), "tests").is_null(); }
  bool edit_tests(bool fallback = false) const { return flag_of(json(), "editTests", fallback); }
  bool has_edit_tests() const { return !member(json(), "editTests").is_null(); }
  bool read_ignored(bool fallback = false) const { return flag_of(json(), "readIgnored", fallback); }
  bool has_read_ignored() const { return !member(json(), "readIgnored").is_null(); }
  bool ask_commands(bool fallback = false) const { return flag_of(json(), "askCommands", fallback); }
  bool has_ask_commands() const { return !member(json(), "askCommands").is_null(); }
  bool steer(bool fallback = false) const { return flag_of(json(), "steer", fallback); }
  bool has_steer() const { return !member(json(), "steer").is_null(); }
  bool plan(bool fallback = false) const { return flag_of(json(), "plan", fallback); }
  bool has_plan() const { return !member(json(), "plan").is_null(); }
  bool agents_file(bool fallback = false) const { return flag_of(json(), "agentsFile", fallback); }
  bool has_agents_file() const { return !member(json(), "agentsFile").is_null(); }
  const std::string& instructions() const { return text_of(json(), "instructions"); }
  bool has_instructions() const { return !member(json(), "instructions").is_null(); }
  const std::string& context() const { return text_of(json(), "context"); }
  bool has_context() const { return !member(json(), "context").is_null(); }
  const std::string& task() const { return text_of(json(), "task"); }
  const std::string& id() const { return text_of(json(), "id"); }
  const std::string& project() const { return text_of(json(), "project"); }
  const std::string& embedder() const { return text_of(json(), "embedder"); }
  Unchecked secrets() const { return {"secrets", member(json(), "secrets")}; }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
  Unchecked allow_commands() const { return {"allowCommands", member(json(), "allowCommands")}; }
  bool has_allow_commands() const { return !member(json(), "allowCommands").is_null(); }
  Unchecked test_timeout() const { return {"testTimeout", member(json(), "testTimeout")}; }
  bool has_test_timeout() const { return !member(json(), "testTimeout").is_null(); }
  Unchecked max_tries() const { return {"maxTries", member(json(), "maxTries")}; }
  bool has_max_tries() const { return !member(json(), "maxTries").is_null(); }
  bool session(bool fallback = false) const { return flag_of(json(), "session", fallback); }
  bool runs_commands(bool fallback = false) const { return flag_of(json(), "runsCommands", fallback); }
  bool approve(bool fallback = false) const { return flag_of(json(), "approve", fallback); }
  bool web_search(bool fallback = false) const { return flag_of(json(), "webSearch", fallback); }
  bool git(bool fallback = false) const { return flag_of(json(), "git", fallback); }
  CodingInputRunner runner() const { return CodingInputRunner(member(json(), "runner")); }
  bool has_runner() const { return !member(json(), "runner").is_null(); }
  const std::string& earlier_plan() const { return text_of(json(), "earlierPlan"); }
  bool has_earlier_plan() const { return !member(json(), "earlierPlan").is_null(); }
  std::vector<std::string> requests() const { return texts_of(json(), "requests"); }
  bool has_requests() const { return !member(json(), "requests").is_null(); }
  ListOf<HeldFile> files() const { return ListOf<HeldFile>(member(json(), "files")); }
};

struct RollbackInput : View<RollbackInput> {
  using View::View;
  bool force(bool fallback = false) const { return flag_of(json(), "force", fallback); }
  bool has_force() const { return !member(json(), "force").is_null(); }
  bool skip(bool fallback = false) const { return flag_of(json(), "skip", fallback); }
  bool has_skip() const { return !member(json(), "skip").is_null(); }
};

struct RunDiffInput : View<RunDiffInput> {
  using View::View;
  Unchecked secrets() const { return {"secrets", member(json(), "secrets")}; }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
  const std::string& id() const { return text_of(json(), "id"); }
  bool has_id() const { return !member(json(), "id").is_null(); }
};

struct SecretsInput : View<SecretsInput> {
  using View::View;
  Unchecked secrets() const { return {"secrets", member(json(), "secrets")}; }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
  std::vector<std::string> paths() const { return texts_of(json(), "paths"); }
};

struct IndexInput : View<IndexInput> {
  using View::View;
  const std::string& project() const { return text_of(json(), "project"); }
  const std::string& embedder() const { return text_of(json(), "embedder"); }
  Unchecked secrets() const { return {"secrets", member(json(), "secrets")}; }
  bool has_secrets() const { return !member(json(), "secrets").is_null(); }
};

struct IndexStateInput : View<IndexStateInput> {
  using View::View;
  const std::string& project() const { return text_of(json(), "project"); }
  const std::string& embedder() const { return text_of(json(), "embedder"); }
};

}  // namespace pipit::given

namespace pipit::effects {

struct Locate {
  static constexpr std::string_view kName = "locate";
  using Gives = given::LocateOutcome;
  Text path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct Stats {
  static constexpr std::string_view kName = "stats";
  using Gives = given::ListOf<given::Stat>;
  Texts paths;
  Json encode() && {
    Object object;
    put(object, "paths", paths);
    return object;
  }
};

struct ReadFile {
  static constexpr std::string_view kName = "read-file";
  using Gives = given::Text;
  Text path;
  std::optional<Number> max_bytes;
  Json encode() && {
    Object object;
    put(object, "path", path);
    put(object, "maxBytes", max_bytes);
    return object;
  }
};

struct Survey {
  static constexpr std::string_view kName = "survey";
  using Gives = given::SurveyOutcome;
  Texts skip;
  Json encode() && {
    Object object;
    put(object, "skip", skip);
    return object;
  }
};

struct Ignored {
  static constexpr std::string_view kName = "ignored";
  using Gives = given::IgnoredOutcome;
  Text path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct Write {
  static constexpr std::string_view kName = "write";
  using Gives = given::Any;
  Text path;
  Text bytes;
  std::optional<Number> mode;
  Json encode() && {
    Object object;
    put(object, "path", path);
    put(object, "bytes", bytes);
    put(object, "mode", mode);
    return object;
  }
};

struct Remove {
  static constexpr std::string_view kName = "remove";
  using Gives = given::Any;
  Text path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct FilesRequest {
  Texts texts;
  Flag ignore_case;
  Texts skip;
  Text folder;
  Text glob;
  Flag enters_ignored;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    put(object, "ignoreCase", ignore_case);
    put(object, "skip", skip);
    put(object, "folder", folder);
    put(object, "glob", glob);
    put(object, "entersIgnored", enters_ignored);
    return object;
  }
};

struct Files : FilesRequest {
  static constexpr std::string_view kName = "files";
  using Gives = given::Text;
};

struct GrepRequest {
  Texts paths;
  std::optional<Text> pattern;
  Texts texts;
  Flag ignore_case;
  Number max_matches;
  Number max_file_bytes;
  Json encode() && {
    Object object;
    put(object, "paths", paths);
    put(object, "pattern", pattern);
    put(object, "texts", texts);
    put(object, "ignoreCase", ignore_case);
    put(object, "maxMatches", max_matches);
    put(object, "maxFileBytes", max_file_bytes);
    return object;
  }
};

struct Grep : GrepRequest {
  static constexpr std::string_view kName = "grep";
  using Gives = given::GrepOutcome;
};

struct Syntax {
  static constexpr std::string_view kName = "syntax";
  using Gives = given::SyntaxOutcome;
  Text path;
  Text bytes;
  Json encode() && {
    Object object;
    put(object, "path", path);
    put(object, "bytes", bytes);
    return object;
  }
};

struct Tests {
  static constexpr std::string_view kName = "tests";
  using Gives = given::ProcessOutcome;
  Text framework;
  std::optional<Text> runner;
  std::optional<Texts> files;
  Texts args;
  std::optional<Flag> coverage;
  Number timeout;
  Json encode() && {
    Object object;
    put(object, "framework", framework);
    put(object, "runner", runner);
    put(object, "files", files);
    put(object, "args", args);
    put(object, "coverage", coverage);
    put(object, "timeout", timeout);
    return object;
  }
};

struct Command {
  static constexpr std::string_view kName = "command";
  using Gives = given::ProcessOutcome;
  Texts words;
  Number timeout;
  Json encode() && {
    Object object;
    put(object, "words", words);
    put(object, "timeout", timeout);
    return object;
  }
};

struct DiffRequest {
  Text path;
  std::optional<Text> before;
  std::optional<Text> after;
  Json encode() && {
    Object object;
    put(object, "path", path);
    put_or_null(object, "before", before);
    put_or_null(object, "after", after);
    return object;
  }
};

struct Diff : DiffRequest {
  static constexpr std::string_view kName = "diff";
  using Gives = given::Text;
};

struct ParseRequest {
  Text grammar;
  Text bytes;
  std::optional<Flag> errors_only;
  Json encode() && {
    Object object;
    put(object, "grammar", grammar);
    put(object, "bytes", bytes);
    put(object, "errorsOnly", errors_only);
    return object;
  }
};

struct Parse : ParseRequest {
  static constexpr std::string_view kName = "parse";
  using Gives = given::ParsedFile;
};

struct Load {
  static constexpr std::string_view kName = "load";
  using Gives = given::Text;
  Text key;
  Json encode() && {
    Object object;
    put(object, "key", key);
    return object;
  }
};

struct Store {
  static constexpr std::string_view kName = "store";
  using Gives = given::Any;
  Text key;
  Text bytes;
  Json encode() && {
    Object object;
    put(object, "key", key);
    put(object, "bytes", bytes);
    return object;
  }
};

struct Discard {
  static constexpr std::string_view kName = "discard";
  using Gives = given::Any;
  Text key;
  Json encode() && {
    Object object;
    put(object, "key", key);
    return object;
  }
};

struct GitStatus {
  static constexpr std::string_view kName = "git-status";
  using Gives = given::ListOf<given::GitChange>;
  std::optional<Text> path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct GitSurvey {
  static constexpr std::string_view kName = "git-survey";
  using Gives = given::Text;
  Json encode() && {
    Object object;
    return object;
  }
};

struct GitSurveyedChanges {
  static constexpr std::string_view kName = "git-surveyed-changes";
  using Gives = given::ListOf<given::GitChange>;
  Json encode() && {
    Object object;
    return object;
  }
};

struct GitTracks {
  static constexpr std::string_view kName = "git-tracks";
  using Gives = given::GitTracksOutcome;
  Text path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct GitCommitted {
  static constexpr std::string_view kName = "git-committed";
  using Gives = given::Text;
  Text path;
  Json encode() && {
    Object object;
    put(object, "path", path);
    return object;
  }
};

struct Checkpoint {
  Text ref;
  Text message;
  Texts changed;
  Texts omit;
  Json encode() && {
    Object object;
    put(object, "ref", ref);
    put(object, "message", message);
    put(object, "changed", changed);
    put(object, "omit", omit);
    return object;
  }
};

struct GitCheckpoint : Checkpoint {
  static constexpr std::string_view kName = "git-checkpoint";
  using Gives = given::Any;
};

struct GitDrop {
  static constexpr std::string_view kName = "git-drop";
  using Gives = given::Any;
  Text ref;
  Json encode() && {
    Object object;
    put(object, "ref", ref);
    return object;
  }
};

struct GitCommit {
  static constexpr std::string_view kName = "git-commit";
  using Gives = given::Text;
  Texts paths;
  Text message;
  Json encode() && {
    Object object;
    put(object, "paths", paths);
    put(object, "message", message);
    return object;
  }
};

struct Embed {
  static constexpr std::string_view kName = "embed";
  using Gives = given::Any;
  Texts texts;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    return object;
  }
};

struct TaskTexts {
  Texts texts;
  Flag is_foreign;
  Flag may_load;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    put(object, "isForeign", is_foreign);
    put(object, "mayLoad", may_load);
    return object;
  }
};

struct ReadTask : TaskTexts {
  static constexpr std::string_view kName = "read-task";
  using Gives = given::Any;
};

struct CompareTask {
  static constexpr std::string_view kName = "compare-task";
  using Gives = given::Any;
  Texts texts;
  Flag is_foreign;
  Flag may_load;
  Texts others;
  Json encode() && {
    Object object;
    put(object, "texts", texts);
    put(object, "isForeign", is_foreign);
    put(object, "mayLoad", may_load);
    put(object, "others", others);
    return object;
  }
};

struct DeclareTools {
  static constexpr std::string_view kName = "declare-tools";
  using Gives = given::Any;
  Any tools;
  Json encode() && {
    Object object;
    put(object, "tools", tools);
    return object;
  }
};

struct HeldFile {
  Text path;
  std::optional<Text> bytes;
  Json encode() && {
    Object object;
    put(object, "path", path);
    put_or_null(object, "bytes", bytes);
    return object;
  }
};

struct Hold {
  static constexpr std::string_view kName = "hold";
  using Gives = given::Any;
  ListOf<HeldFile> files;
  Json encode() && {
    Object object;
    put(object, "files", files);
    return object;
  }
};

struct ApprovalRequest {
  Text type;
  std::optional<Text> tool;
  std::optional<Flag> changes_tests;
  std::optional<Flag> is_try;
  std::optional<Text> path;
  std::optional<Flag> created;
  std::optional<Flag> deleted;
  std::optional<Text> diff;
  std::optional<Text> purpose;
  std::optional<Text> command;
  std::optional<Texts> changed_files;
  std::optional<Text> message;
  std::optional<Texts> paths;
  Json encode() && {
    Object object;
    put(object, "type", type);
    put(object, "tool", tool);
    put(object, "changesTests", changes_tests);
    put(object, "isTry", is_try);
    put(object, "path", path);
    put(object, "created", created);
    put(object, "deleted", deleted);
    put(object, "diff", diff);
    put(object, "purpose", purpose);
    put(object, "command", command);
    put(object, "changedFiles", changed_files);
    put(object, "message", message);
    put(object, "paths", paths);
    return object;
  }
};

struct ApproveStep : ApprovalRequest {
  static constexpr std::string_view kName = "approve-step";
  using Gives = given::ApproveStepOutcome;
};

struct WebSearch {
  static constexpr std::string_view kName = "web-search";
  using Gives = given::WebSearchOutcome;
  Text query;
  Json encode() && {
    Object object;
    put(object, "query", query);
    return object;
  }
};

}  // namespace pipit::effects

namespace pipit::programs {

inline constexpr std::string_view kCoding = "coding";
inline constexpr std::string_view kWithdraw = "withdraw";
inline constexpr std::string_view kRollback = "rollback";
inline constexpr std::string_view kJournal = "journal";
inline constexpr std::string_view kRunDiff = "run-diff";
inline constexpr std::string_view kSecrets = "secrets";
inline constexpr std::string_view kSession = "session";
inline constexpr std::string_view kIndex = "index";
inline constexpr std::string_view kIndexState = "index-state";

}  // namespace pipit::programs
