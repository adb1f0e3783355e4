#include "coding/agent/steering.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/wording.h"
#include "coding/clauses.h"
#include "coding/evidence.h"
#include "coding/failure_digest.h"
#include "coding/mood.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

/// Reading and rewriting more than this takes a small model too long, and it starts to lose its place.
constexpr size_t kExcerptBytes = 1400;
constexpr size_t kDigestBytes = 2000;
constexpr int kDefaultMaxTries = 64;
constexpr std::string_view kRole = "You are a careful programmer.";

std::string paragraphs(std::initializer_list<std::string_view> texts) {
  std::string joined;
  for (const std::string_view text : texts) joined += concat({joined.empty() || text.empty() ? "" : "\n\n", text});
  return joined;
}

}  // namespace

std::string fence_for(std::string_view path, std::string_view code) {
  const Language language = language_of(path);
  std::string fence = "```";
  while (code.contains(fence)) fence += '`';
  if (language == Language::python) return fence + "python";
  return concat({fence, language == Language::javascript && extension_of(path).contains("js") ? "javascript"
                                                                                              : extension_of(path)});
}

std::string fenced(std::string_view path, std::string_view code) {
  const std::string fence = fence_for(path, code);
  return concat({path, ":\n", fence, "\n", code, code.ends_with('\n') ? "" : "\n",
                 fence.substr(0, fence.rfind('`') + 1), "\n\n"});
}

int read_max_tries(given::CodingInput options) {
  return static_cast<int>(read_option(options.max_tries(), kDefaultMaxTries, 1, 10'000));
}

Steering::Steering(Loop& loop, Model& model, CodingTools& tools, given::CodingInput options,
                   const std::vector<Turn>& history)
    : loop(loop),
      model(model),
      tools(tools),
      options(options),
      history(history),
      excerpt_bytes(model.traits.context_size == 0 ? kExcerptBytes
                                                   : std::min(kExcerptBytes, model.traits.context_size / 2)),
      max_tries(read_max_tries(options)) {}

Task<Ending> Steering::run(std::vector<TaskPart> parts, std::vector<std::string>& unfinished) {
  notes_ = co_await tools.notes.take_for("", excerpt_bytes);
  // A small model acts on whatever it is shown, so it sees the last request only when the task points back to it.
  const bool follows_up = !history.empty() && parts[0].points_back();
  const std::string context =
      paragraphs({options.context(), follows_up ? concat({"Before this: ", history.back().prompt}) : ""});
  if (!tools.offers("edit_file")) {
    task = options.task();
    for (const TaskPart& each : parts)
      part.clauses.insert(part.clauses.end(), each.clauses.begin(), each.clauses.end());
    request = paragraphs({context, join(options.requests(), "\n"), task});
    const Ending answer = co_await steer_answer(*this);
    co_return halted_.value_or(answer);
  }
  // A plan's steps cannot be told apart by the part that they are for, so they go only with a task of one change.
  const bool is_planned = options.has_requests();
  const bool shows_plan = is_planned && parts.size() == 1 && parts[0].kind == TaskPart::Kind::change;
  const std::string_view plan = shows_plan ? options.task() : std::string_view();
  Ending whole{Stop::answer, ""};
  bool is_whole = true;
  bool lacks_rename = false;
  for (size_t i = 0; i < parts.size(); ++i) {
    part = parts[i];
    task = part.text;
    request = paragraphs({context, i > 0 ? concat({"Before this: ", parts[i - 1].text}) : "", task, plan});
    // A commit would say that the work is whole, and a change may count on a new name.
    const bool is_left_out = halted_ || (part.kind == TaskPart::Kind::commit && !is_whole) ||
                             (part.kind != TaskPart::Kind::talk && lacks_rename);
    Ending ending = is_left_out ? Ending{Stop::stuck, ""} : co_await do_part();
    ending = halted_.value_or(ending);
    if (ending.stop != Stop::answer) {
      unfinished.emplace_back(unlinked(part.text));
      is_whole = false;
      lacks_rename = lacks_rename || part.kind == TaskPart::Kind::rename;
    } else {
      unfinished.insert(unfinished.end(), passed_over.begin(), passed_over.end());
      is_whole = is_whole && passed_over.empty() &&
                 std::ranges::none_of((co_await account_for(tools, part)).gaps, &Gap::is_owed);
    }
    if (whole.stop == Stop::answer) whole.stop = ending.stop;
    if (is_left_out || ending.text.empty()) continue;
    whole.text =
        paragraphs({whole.text, parts.size() == 1 ? ending.text
                                                  : concat({"> ", abbreviate(part.order, 200), "\n\n", ending.text})});
  }
  if (is_planned && !shows_plan && !whole.text.empty())
    whole.text = paragraphs({whole.text, phrase(Phrase::followed_requests, task)});
  co_return whole;
}

Task<Ending> Steering::do_part() {
  before_part_.clear();
  passed_over.clear();
  tries_ = 0;
  tried_milliseconds_ = 0;
  if (part.kind == TaskPart::Kind::commit) co_return co_await commit();
  if (part.kind == TaskPart::Kind::file) co_return co_await steer_file_order(*this);
  if (part.kind == TaskPart::Kind::rename) co_return co_await steer_rename(*this);
  if (part.kind == TaskPart::Kind::talk) {
    Ending answer = co_await steer_answer(*this);
    if (answer.stop == Stop::answer) answer.text = paragraphs({answer.text, phrase(Phrase::taken_as_talk, task)});
    co_return answer;
  }
  if (part.kind == TaskPart::Kind::outside && orders_run(part.order))
    co_return Ending{Stop::stuck, std::string(phrase(Phrase::runs_no_commands, task))};
  const Ending ending = co_await steer_change(*this);
  if (ending.stop != Stop::answer || (co_await account_for(tools, part)).is_begun) co_return ending;
  // The model changed something, and not what it was asked to.
  co_await withdraw(true);
  co_return Ending{Stop::stuck, std::string(phrase(Phrase::no_change_found, task))};
}

Task<Ending> Steering::commit() {
  if (!tools.offers("git_commit")) co_return Ending{Stop::stuck, "Git is off here, so nothing was committed."};
  // A task that only asks for a commit says nothing of what is in it.
  co_await tools.recorder.journal.load();
  const std::vector<JournalRun>& runs = tools.recorder.journal.runs;
  const std::string_view subject = runs.empty() ? task : runs.back().task;
  const Observation made =
      co_await step("git_commit", Object().set("message", abbreviate(split(trim(subject), '\n')[0], 72)));
  co_return Ending{made.failed ? Stop::tool_error : tools.has_committed ? Stop::answer : Stop::stuck, made.text};
}

Task<Observation> Steering::step(std::string_view tool, Json args, std::string_view thought) {
  if (!halted_ && !loop.can_go_on()) halted_ = Ending{Stop::max_steps, ""};
  if (halted_) co_return Observation{.failed = true};
  Observation observation = co_await loop.act({std::string(tool), std::move(args)},
                                              {.text = std::string(thought), .source = Source::runtime});
  halted_ = observation.ending;
  co_return observation;
}

Task<Verdict> Steering::test() {
  Tester& tester = tools.tester;
  if (tester.current() == nullptr && co_await tester.has_tests()) co_await step("run_tests", Object());
  co_return tester.current() == nullptr ? Verdict() : tester.judge(*tester.current(), aim_of(part));
}

Task<TestReport> Steering::probe(std::string test, const TestReport& usual, bool wants_coverage) {
  if (halted_) co_return TestReport{TestReport::State::denied};
  TestReport report = co_await tools.tester.probe(std::move(test), usual, wants_coverage);
  if (report.state == TestReport::State::denied) halted_ = Ending{Stop::denied, denied("running the tests").text};
  tried_milliseconds_ += report.milliseconds;
  co_return report;
}

bool Steering::can_try() const {
  constexpr double kTimeoutsForTries = 3;
  return !halted_ && tries_ < max_tries && tried_milliseconds_ < kTimeoutsForTries * tools.tester.timeout();
}

Task<Verdict> Steering::try_out(Try attempt, const TestReport& usual) {
  ++tries_;
  Verdict verdict;
  if (co_await prepare_change(attempt.path, attempt.before)) {
    const ToolResult written =
        trim(attempt.before).empty()
            ? co_await tools.writer.write_file(attempt.path, attempt.after, true)
            : co_await tools.writer.edit_file(attempt.path, edit_between(attempt.before, attempt.after), true);
    if (written.denied) halted_ = Ending{Stop::denied, written.text};
    bool is_hopeful = !written.failed;
    if (is_hopeful && !attempt.first_test.empty())
      is_hopeful = (co_await probe(attempt.first_test, usual)).state == TestReport::State::passed;
    if (is_hopeful) verdict = tools.tester.judge(co_await probe("", usual), aim_of(part));
  }
  for (const auto& [path, contents] : before_trial_) co_await tools.writer.withdraw(path, contents, true);
  co_await accept();
  model.host.emit(events::Try{.path = attempt.path,
                              .strategy = attempt.strategy,
                              .number = tries_,
                              .passed = verdict.report.ran() && verdict.blamed.empty()});
  co_return verdict;
}

std::string Steering::digest(const Verdict& verdict) const {
  if (verdict.blamed.empty()) return {};
  const std::string root = options.project() + "/";
  const std::string output = replace_all(replace_all(verdict.report.output, "file://", ""), root, "");
  return digest_failure(output, verdict.blamed.front(), kDigestBytes);
}

Task<Focus> Steering::look(const Verdict& verdict, Names covered) {
  Clues clues{task, digest(verdict), verdict.blamed, {}, std::move(covered)};
  if (tools.offers("search_code") && verdict.blamed.empty() && !std::exchange(searched_, true)) {
    co_await step("search_code", Object().set("query", task));
  }
  clues.hits = tools.hits;
  Focus focus = co_await find_focus(tools.project, clues);
  // What came before would lead to its own files, so it counts only when this part leads nowhere.
  if (request == task || (!focus.files.empty() && focus.files[0].score >= kStrongScore)) co_return focus;
  clues.task = request;
  co_return co_await find_focus(tools.project, std::move(clues));
}

Task<> Steering::show(std::string path, const Excerpt& excerpt) {
  if (!shown_.insert(path).second) co_return {};
  notes_ += co_await tools.notes.take_for(path, excerpt_bytes);
  Object args;
  args.set("path", path);
  if (!excerpt.is_whole) args.set("start_line", excerpt.lines.start + 1).set("end_line", excerpt.lines.end);
  co_await step("read_file", args);
  co_return {};
}

Task<std::optional<Contents>> Steering::put_on_trial(std::string path) {
  const Result<Place> place = co_await tools.project.locate(path);
  if (!place) co_return std::nullopt;
  const Result<Contents> contents = co_await tools.project.contents(*place);
  if (!contents) co_return std::nullopt;
  before_trial_.emplace(place->path, *contents);
  before_part_.emplace(place->path, *contents);
  co_await hold();
  co_return std::make_optional(*contents);
}

Task<bool> Steering::prepare_change(std::string path, std::string before) {
  const std::optional<Contents> contents = co_await put_on_trial(std::move(path));
  // Someone may have saved the file while the model was writing.
  co_return contents&& plain_text(co_await tools.project.shown(contents->value_or(""))) == before;
}

Task<bool> Steering::change(std::string path, std::string before, std::string after) {
  if (!co_await prepare_change(path, before)) co_return false;
  Object args;
  args.set("path", path);
  if (trim(before).empty()) co_return !(co_await step("write_file", args.set("content", after))).failed;
  const Edit edit = edit_between(before, after);
  co_return !(co_await step("edit_file", args.set("old", edit.old_text).set("new", edit.new_text))).failed;
}

Task<> Steering::accept() {
  before_trial_.clear();
  co_return co_await hold();
}

Task<> Steering::doubt_part(bool is_in_doubt) {
  doubts_part_ = is_in_doubt;
  co_return co_await hold();
}

Task<> Steering::withdraw(bool whole_part) {
  if (whole_part) before_trial_ = before_part_;
  if (before_trial_.empty()) co_return {};
  co_await hold();
  for (const auto& [path, contents] : before_trial_) co_await tools.writer.withdraw(path, contents);
  co_return co_await accept();
}

Task<> Steering::hold() {
  effects::ListOf<effects::HeldFile> files;
  for (const auto& [path, contents] : doubts_part_ ? before_part_ : before_trial_) {
    files.push_back({.path = path, .bytes = encode_contents(contents)});
  }
  co_await model.host.perform(effects::Hold{std::move(files)});
  co_return {};
}

std::string Steering::instructions() const {
  const std::string& own = options.instructions();
  return concat({kRole, own.empty() ? "" : "\n", own, notes_});
}

Messages Steering::messages_for(std::string prompt) const {
  return {{Message::Role::system, instructions()}, {Message::Role::user, std::move(prompt)}};
}

Steering::Show Steering::as_answer() {
  return [this](std::string_view piece) {
    streamed += piece;
    model.host.emit(events::TextDelta{.text = piece});
  };
}

Steering::Show Steering::as_code(std::string path) {
  return [this, path = std::move(path)](std::string_view piece) {
    model.host.emit(events::CodeDelta{.path = path, .text = piece});
  };
}

Task<std::vector<Generation>> Steering::sample(std::string prompt, Request settings, Show show) {
  settings.messages = messages_for(std::move(prompt));
  if (model.streaming && show) {
    model.host.on_text = [&](std::string_view piece) {
      show(piece);
      return true;
    };
  }
  const bool has_prefill = !settings.prefill.empty();
  std::vector<Generation> replies = co_await model.sample(std::move(settings));
  Outcome& outcome = replies.back().outcome;
  if (has_prefill && outcome.code() == "prefill-rejected") {
    model.traits.prefill = false;
    co_return {};
  }
  outcome.take();
  co_return replies;
}

Task<Generation> Steering::ask(std::string prompt, Request settings, Show show) {
  co_return (co_await sample(std::move(prompt), std::move(settings), std::move(show))).front();
}

Task<std::string> Steering::choose(std::string prompt, std::string expression) {
  const Generation reply = co_await ask(std::move(prompt), {.grammar = Grammar().text(expression), .max_tokens = 40});
  co_return std::string(trim(reply.text));
}

}  // namespace pipit::coding
