#include "coding/commands.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "coding/command_line.h"
#include "prompt/transcript.h"

namespace pipit::coding {
namespace {

constexpr size_t kShownOutputBytes = 4000;
constexpr std::string_view kAnyMore = "*";

std::vector<std::string> allowed_commands(given::CodingInput options) {
  const auto [name, given] = options.allow_commands();
  std::vector<std::string> lines = texts_of(options.json(), name);
  if (!given.is_null() && (!given.is_array() || lines.size() != given.size())) {
    fail("invalid-option", R"(allowCommands must be an array of commands, such as ["npm run lint", "git log *"].)");
  }
  for (const std::string& line : lines) {
    const auto words = split_command(line);
    if (words && words->front() != kAnyMore) continue;
    fail("invalid-option", concat({"The allowed command \"", abbreviate(line, 100), "\" cannot be used. ",
                                   words ? "Name its program." : words.failure().message}));
  }
  return lines;
}

std::vector<std::string> differing(const std::map<std::string, std::string>& before,
                                   std::map<std::string, std::string> after) {
  for (const auto& [path, version] : before) {
    const auto [now, is_gone] = after.emplace(path, "");
    if (!is_gone && now->second == version) after.erase(now);
  }
  std::vector<std::string> paths;
  paths.reserve(after.size());
  for (const auto& [path, version] : after) paths.push_back(path);
  return paths;
}

}  // namespace

Commands::Commands(Project& project, Recorder& recorder, Writer& writer, double timeout, given::CodingInput options)
    : project_(project),
      recorder_(recorder),
      writer_(writer),
      timeout_(timeout),
      allowed_(allowed_commands(options)),
      asks_(options.ask_commands()),
      is_possible_(options.runs_commands() && (asks_ || !allowed_.empty())) {
  if (asks_ && !project.has_approver()) fail("invalid-option", "askCommands needs an approve callback to ask.");
}

std::string Commands::describe_allowed() const {
  if (allowed_.empty()) return {};
  return concat({asks_ ? " These need no approval: " : " Only these are allowed: ", join(allowed_, "; ")});
}

/// An argument of the model's own may be a path, which must then be one that it could read.
Task<bool> Commands::is_harmless(std::string argument) {
  // As in "--file=.env", "-f.env" and "HEAD:.env".
  std::vector<std::string> readings(1, argument);
  if (argument.size() > 2 && argument.starts_with('-')) readings.push_back(argument.substr(2));
  if (const size_t sign = argument.find_last_of("=:"); sign != std::string::npos)
    readings.push_back(argument.substr(sign + 1));
  for (const std::string& path : readings) {
    const Result<Place> place = co_await project_.locate(path);
    if (!place || (place->kind == Place::Kind::file && co_await project_.check_shown(place->path))) co_return false;
  }
  co_return true;
}

Task<bool> Commands::is_allowed(Words words) {
  for (const std::string& line : allowed_) {
    const Words pattern = *split_command(line);
    if (pattern == words) co_return true;
    const size_t fixed = pattern.size() - 1;
    bool fits = pattern.back() == kAnyMore && words.size() >= fixed &&
                std::equal(pattern.begin(), pattern.end() - 1, words.begin());
    for (size_t i = fixed; fits && i < words.size(); ++i) fits = co_await is_harmless(words[i]);
    if (fits) co_return true;
  }
  co_return false;
}

Task<ToolResult> Commands::run(std::string line) {
  const Result<Words> words = split_command(line);
  if (!words) co_return words.failure();
  if (!co_await is_allowed(*words)) {
    if (!asks_)
      co_return Failure{
          concat({"That command is not allowed, or names a file that you may not read.", describe_allowed()})};
    if (!co_await project_.approve({.type = "command", .command = trim(line)})) co_return denied("the command");
  }
  co_await writer_.prepare();
  const auto before = co_await project_.versions();
  const auto outcome = co_await project_.host.attempt(effects::Command{.words = *words, .timeout = timeout_});
  if (outcome.failed()) co_return Failure{outcome.message()};
  project_.secrets.expire();
  const std::vector<std::string> changed = differing(before, co_await project_.versions());
  recorder_.note_command_changes(changed);
  if (!outcome->timed_out() && to_int(outcome->exit_code()) == 0) succeeded_ += line + "\n";

  const std::string output = (co_await project_.secrets.values())->mask(trim(outcome->output()));
  ToolResult result =
      concat({outcome->timed_out() ? "It was stopped at the time limit."
                                   : concat({"It ended with code ", std::to_string(to_int(outcome->exit_code())), "."}),
              changed.empty() ? "" : "\nIt changed: ", abbreviate(join(changed, ", "), 400), output.empty() ? "" : "\n",
              cut_middle(output, kShownOutputBytes)});
  result.changed = !changed.empty();
  co_return result;
}

}  // namespace pipit::coding
