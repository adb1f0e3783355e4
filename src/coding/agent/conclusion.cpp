#include "coding/agent/conclusion.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/wording.h"
#include "coding/clauses.h"
#include "coding/failure_digest.h"
#include "coding/mood.h"
#include "coding/test_guard.h"
#include "parser/reply.h"

namespace pipit::coding {
namespace {

/// A model that has the last word begins a line of its answer so, to say that the task asks for no change to a thing.
constexpr std::string_view kLeftOnPurpose = "Left on purpose:";

bool is_left_on_purpose(const Gap& gap, std::string_view answer) {
  const size_t start = answer.rfind(kLeftOnPurpose);
  if (start == std::string_view::npos) return false;
  const std::string_view line = answer.substr(start, answer.find('\n', start) - start);
  return std::ranges::any_of(gap.names, [&](const std::string& name) { return has_name(line, name); });
}

/// Answers are shown as Markdown, in which `__init__.py` would be bold.
std::string as_plain_names(std::vector<std::string> names) {
  for (std::string& name : names) {
    if (contains_any(name, "__|/_|*|[|<|~") || name.starts_with('_')) name = concat({"`", name, "`"});
  }
  return join(names, ", ");
}

bool is_numbered_list(std::string_view text) {
  return std::ranges::any_of(lines_of(text), [](std::string_view line) {
    return starts_with_any(line.substr(std::min(line.size(), line.find_first_not_of(" #*"))), "1.|1)|1、");
  });
}

std::string_view status_words(std::string_view verification) {
  if (verification == "passed") return " | tests passed";
  if (verification == "failed") return " | tests failed";
  if (verification == "unproven") return " | tests inconclusive";
  if (verification == "syntax-only") return " | syntax checked";
  return verification == "no-tests" ? " | not tested" : "";
}

}  // namespace

Conclusion::Conclusion(Model& model, CodingTools& tools, given::CodingInput options, bool steered)
    : model_(model), tools_(tools), options_(options), task_(options.task()), steered_(steered) {}

Aim Conclusion::intent() const {
  Aim aim;
  for (const TaskPart& part : parts) {
    if (aim_of(part).is_all) return aim_of(part);
    if (part.kind != TaskPart::Kind::rename && part.kind != TaskPart::Kind::commit) aim.task += part.text + "\n";
  }
  return aim;
}

Task<std::string> Conclusion::check_parts(std::string answer) {
  gaps_.clear();
  if (!tools_.offers("edit_file")) co_return "";
  std::string owed;
  for (const TaskPart& part : parts) {
    if (std::ranges::contains(given_up, unlinked(part.text))) continue;
    for (Gap& gap : (co_await account_for(tools_, part)).gaps) {
      if (std::ranges::any_of(given_up, [&](const std::string& order) { return order.contains(gap.clause); })) continue;
      gap.is_owed = gap.is_owed && (steered_ || !is_left_on_purpose(gap, answer));
      if (gap.is_owed)
        owed += concat({"\n", abbreviate(gap.clause, 200), gap.names.empty() ? "" : " -> ", some_of(gap.names)});
      gaps_.push_back(std::move(gap));
    }
  }
  co_return owed.empty()
      ? ""
      : concat({"Nothing shows that this part of the task was done. Do it, or say why not:", owed,
                "\nIf the task asks for no change to one of these, end your answer with the line: ", kLeftOnPurpose,
                " its name"});
}

std::vector<std::string> Conclusion::unfinished() const {
  std::vector<std::string> orders = given_up;
  for (const Gap& gap : gaps_) {
    if (gap.is_owed && !std::ranges::contains(orders, gap.clause)) orders.push_back(gap.clause);
  }
  return orders;
}

Task<std::string> Conclusion::check(const Ending& ending) {
  const std::vector<std::string> changed = tools_.recorder.changed_files();
  const TestReport* known = tools_.tester.current();
  verdict_ = Verdict();
  if (has_changes()) {
    verdict_ = tools_.tester.judge(co_await tools_.tester.verify(), intent());
    // Nobody saw the diff of a test that a command changed.
    const Names& unseen = tools_.recorder.changed_by_commands();
    if (!options_.edit_tests() && std::ranges::any_of(unseen, bears_on_tests)) verdict_.is_proved = false;
  } else if (known != nullptr &&
             (ending.stop == Stop::tests_failed ||
              (tools_.offers("edit_file") &&
               is_about_failing_tests({parts[0].text, parts[0].kind == TaskPart::Kind::fix_tests}) &&
               parts[0].kind != TaskPart::Kind::talk))) {
    verdict_ = tools_.tester.judge(*known, intent());
  }
  syntax_errors_.clear();
  bool checked = false;
  for (const auto& [path, error] : tools_.writer.syntax()) {
    if (!std::ranges::contains(changed, path)) continue;
    checked = true;
    if (!error.empty()) syntax_errors_ += concat({path, ", ", error, "\n"});
  }

  const TestReport& report = verdict_.report;
  if (!verdict_.blamed.empty() || !syntax_errors_.empty() || (report.failed() && report.passes() == 0)) {
    verification_ = "failed";
  } else if (!has_changes()) {
    verification_ = "not-required";
  } else if (report.ran() || !verdict_.lost.empty()) {
    verification_ = verdict_.is_proved ? "passed" : "unproven";
  } else {
    verification_ = checked ? "syntax-only" : "no-tests";
  }
  if (!syntax_errors_.empty()) co_return "You cannot finish yet. Fix this syntax error: " + syntax_errors_;
  if (!verdict_.blamed.empty()) {
    co_return concat({"You cannot finish yet. Fix the code for: ", some_of(verdict_.blamed), "\n", describe(report)});
  }
  co_return options_.plan() && !is_numbered_list(ending.text) ? "Give the plan as a numbered list." : "";
}

Task<> Conclusion::complete(Ending& ending) {
  if (ending.stop == Stop::answer) {
    if (is_in_other_script(task_, ending.text)) ending.text = co_await in_task_language(ending.text);
    if (!verdict_.blamed.empty() || !syntax_errors_.empty()) ending.stop = Stop::tests_failed;
    if (!steered_ && !unfinished().empty()) {
      ending.text = concat({phrase(Phrase::not_whole, task_), "\n> ", replace_all(ending.text, "\n", "\n> ")});
    }
    if (ending.stop == Stop::answer && !unfinished().empty()) ending.stop = Stop::stuck;
    if (options_.plan() && !is_numbered_list(ending.text)) ending.stop = Stop::unparsable;
  }
  withheld_ = co_await tools_.project.withheld_in(task_);
  ending.text = trim(concat({ending.text, "\n", facts(ending.text)}));
  co_return {};
}

/// One try. The answer stays as it is if that fails.
Task<std::string> Conclusion::in_task_language(std::string answer) {
  Request request;
  constexpr std::string_view kOrder =
      "\n\nTranslate the answer into the language of the request. Keep code, names and numbers as they are.";
  request.messages.push_back(
      {Message::Role::user, concat({"Request:\n", head(task_, 500), "\n\nAnswer:\n", answer, kOrder})});
  // Other models may think first, which takes tokens too.
  if (model_.traits.grammar) request.max_tokens = static_cast<int>(answer.size()) + 40;
  if (model_.traits.grammar && !is_numbered_list(answer)) request.grammar = starting_in_script_of(task_);
  const Generation generation = co_await model_.attempt(std::move(request));
  const Reply reply = parse_reply(generation.text, tools_.offered());
  const std::string& text = reply.calls.empty() ? reply.text : text_of(reply.calls.front().args, "answer");
  // A small model may translate a name or drop a number, and an answer in the wrong language is the lesser fault.
  const auto keeps = [&](std::string_view word) {
    word = word.substr(std::min(word.size(), word.find_first_not_of("`'\"(")));
    word = word.substr(0, word.find_last_not_of("`'\"().,:;\n") + 1);
    return (!is_code_like(word) && word.find_first_of("./0123456789") == std::string_view::npos) || text.contains(word);
  };
  const bool is_faithful = std::ranges::all_of(split(replace_all(answer, "\n", " "), ' '), keeps);
  co_return generation.cut_off || trim(text).empty() || !is_faithful || is_in_other_script(task_, text) ? answer : text;
}

std::string Conclusion::how_to_run() const {
  if (verdict_.report.ran()) return tools_.tester.command();
  // What is only renamed, moved or cut down gives nothing new to run.
  const auto is_tidying = [](const TaskPart& part) {
    return is_command(part.kind) || part.removes() || orders_removal(part.order);
  };
  if (std::ranges::all_of(parts, is_tidying)) return {};
  for (const std::string& path : tools_.recorder.changed_files()) {
    if (tools_.recorder.deleted(path)) continue;
    if (extension_of(path) == "py") return "python " + path;
    if (is_listed("js|mjs|cjs", extension_of(path))) return "node " + path;
  }
  return {};
}

/// What the user must know, and the answer does not say.
std::string Conclusion::facts(std::string_view answer) const {
  const std::vector<std::string> changed = tools_.recorder.changed_files();
  std::string text;
  const auto add = [&](Phrase label, std::string_view value) {
    if (!value.empty()) text += concat({"\n", phrase(label, task_), trim(value)});
  };
  // The runtime's own words may name a file for another reason.
  if (steered_ || !std::ranges::all_of(changed, [&](const std::string& path) { return has_name(answer, path); })) {
    add(Phrase::changed, as_plain_names(changed));
  }
  const bool was_to_change = std::ranges::any_of(parts, [](const TaskPart& part) {
    return part.kind != TaskPart::Kind::talk && part.kind != TaskPart::Kind::commit;
  });
  const Names& by_commands = tools_.recorder.changed_by_commands();
  add(Phrase::changed_by_commands, some_of({by_commands.begin(), by_commands.end()}));
  if (!has_changes() && was_to_change && tools_.offers("edit_file"))
    text += concat({"\n", phrase(Phrase::nothing_changed, task_)});
  if (!changed.empty() && !contains_any(answer, "pytest|npm |python |node ")) add(Phrase::how_to_run, how_to_run());
  for (const std::string& order : given_up) add(Phrase::not_done, abbreviate(order, 200));
  for (const bool is_owed : {true, false}) {
    std::vector<std::string> names;
    for (const Gap& gap : gaps_) {
      if (gap.is_owed != is_owed || (!is_owed && changed.empty())) continue;
      if (is_owed) add(Phrase::not_seen, abbreviate(gap.clause, 200));
      names.insert(names.end(), gap.names.begin(), gap.names.end());
    }
    add(is_owed ? Phrase::not_touched : Phrase::left_alone, as_plain_names(std::move(names)));
  }
  add(Phrase::withheld, as_plain_names(withheld_));
  add(Phrase::undone, as_plain_names(tools_.recorder.undone_files()));
  Names refused = tools_.writer.refused_tests();
  // A try at a Rust file may have touched the tests in it, where the change that was kept did not.
  if (steered_ && verification_ == "passed" && unfinished().empty())
    std::erase_if(refused, [&](const std::string& path) { return std::ranges::contains(changed, path); });
  add(Phrase::needs_edit_tests, as_plain_names({refused.begin(), refused.end()}));
  add(Phrase::still_failing, syntax_errors_ + some_of(verdict_.blamed));
  add(Phrase::already_failing, some_of(verdict_.already_failing));
  if (verdict_.blamed.empty()) add(Phrase::no_longer_run, some_of(verdict_.lost));
  if (verdict_.report.ran() && !verdict_.is_proved && verdict_.blamed.empty() && has_changes()) {
    text += concat({"\n", phrase(Phrase::unproven, task_)});
  }
  if (verdict_.report.state == TestReport::State::not_run) text += "\n" + verdict_.report.output;
  return text;
}

results::CodingFacts Conclusion::result(int steps) const {
  const std::string_view mode = options_.plan() ? "plan" : "agent";
  const size_t old_failures = verdict_.already_failing.size();
  const std::string line =
      concat({"[", mode, " | ", counted(steps, "step"), status_words(verification_),
              old_failures > 0 ? concat({", ", std::to_string(old_failures), " already failing"}) : "", "]"});
  const Names& by_commands = tools_.recorder.changed_by_commands();
  return {
      .id = options_.id(),
      .changed_files = tools_.recorder.changed_files(),
      .changed_by_commands = std::vector<std::string>(by_commands.begin(), by_commands.end()),
      .verification = verification_,
      .already_failing = verdict_.already_failing,
      .unfinished = unfinished(),
      .status = {
          .mode = mode, .steps = steps, .verification = verification_, .already_failing = old_failures, .line = line}};
}

}  // namespace pipit::coding
