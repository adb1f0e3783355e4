#include "coding/agent/steering.h"

#include <algorithm>

#include "base/text.h"
#include "coding/agent/wording.h"
#include "coding/clauses.h"
#include "coding/cues.h"
#include "coding/evidence.h"
#include "coding/failure_digest.h"
#include "coding/orders.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

/// Reading and rewriting more than this takes a small model too long, and it starts to lose its place.
constexpr size_t kExcerptBytes = 1400;
constexpr size_t kDigestBytes = 600;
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
  while (contains(code, fence)) fence += '`';
  if (language == Language::python) return fence + "python";
  return concat({fence, language == Language::javascript && contains(extension_of(path), "js") ? "javascript"
                                                                                               : extension_of(path)});
}

std::string fenced(std::string_view path, std::string_view code) {
  const std::string fence = fence_for(path, code);
  return concat({path, ":\n", fence, "\n", code, code.ends_with('\n') ? "" : "\n",
                 fence.substr(0, fence.rfind('`') + 1), "\n\n"});
}

Steering::Steering(Loop& loop, Model& model, CodingTools& tools, const Json& options, const std::vector<Turn>& history)
    : loop(loop),
      model(model),
      tools(tools),
      options(options),
      history(history),
      excerpt_bytes(model.traits.context_size == 0 ? kExcerptBytes
                                                   : std::min(kExcerptBytes, model.traits.context_size / 2)) {}

Task<Ending> Steering::run(std::vector<TaskPart> parts, std::vector<std::string>& unfinished) {
  notes_ = co_await tools.notes.take_for("", excerpt_bytes);
  // A small model acts on whatever it is shown, so it sees the last request only when the task points back to it.
  const bool follows_up = !history.empty() && refers_back(parts[0].order);
  const std::string context =
      paragraphs({text_of(options, "context"), follows_up ? concat({"Before this: ", history.back().prompt}) : ""});
  if (!tools.offers("edit_file")) {
    task = text_of(options, "task");
    request = paragraphs({context, join(texts_of(options, "requests"), "\n"), task});
    const Ending answer = co_await steer_answer(*this);
    co_return halted_.value_or(answer);
  }
  // A plan's steps cannot be told apart by the part that they are for, so they go only with a task of one change.
  const bool is_planned = options.contains("requests");
  const bool shows_plan = is_planned && parts.size() == 1 && parts[0].kind == TaskPart::Kind::change;
  const std::string_view plan = shows_plan ? text_of(options, "task") : std::string_view();
  Ending whole{Stop::answer, ""};
  bool is_whole = true;
  for (size_t i = 0; i < parts.size(); ++i) {
    const TaskPart part = parts[i];
    task = part.text;
    request = paragraphs({context, i > 0 && refers_back(part.order) ? parts[i - 1].text : "", task, plan});
    // A commit would say that the work is whole.
    const bool is_left_out = halted_ || (part.kind == TaskPart::Kind::commit && !is_whole);
    Ending ending = is_left_out ? Ending{Stop::stuck, ""} : co_await do_part(part);
    ending = halted_.value_or(ending);
    const size_t known = unfinished.size();
    const bool has_failed = ending.stop != Stop::answer;
    const bool was_only_answered = part.kind == TaskPart::Kind::talk && before_part_.empty();
    if (has_failed) unfinished.push_back(part.order);
    for (std::string& order : orders_in(parts, i)) {
      const bool is_undone =
          has_failed ? !contains(part.order, order)
                     : was_only_answered || (part.kind == TaskPart::Kind::fix_tests && is_beyond_repair(order));
      if (is_undone) unfinished.push_back(std::move(order));
    }
    is_whole = is_whole && unfinished.size() == known;
    if (!has_failed) {
      // What was passed over may be an order of its own, which the split missed.
      auto next = parts.begin() + static_cast<ptrdiff_t>(i) + 1;
      for (const Gap& gap : (co_await account_for(tools, part)).gaps) {
        const bool is_retried = gap.is_owed && gap.clause != unlinked(part.text) && asks_to_change(gap.clause);
        if (is_retried) next = parts.insert(next, {TaskPart::Kind::change, gap.clause, gap.clause}) + 1;
        is_whole = is_whole && (is_retried || !gap.is_owed);
      }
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

Task<Ending> Steering::do_part(TaskPart part) {
  before_part_.clear();
  if (part.kind == TaskPart::Kind::commit) co_return co_await commit();
  if (part.kind == TaskPart::Kind::file) co_return co_await steer_file_order(*this, part);
  if (part.kind == TaskPart::Kind::rename) co_return co_await steer_rename(*this, part);
  if (part.kind == TaskPart::Kind::talk && !co_await wants_change(part)) {
    Ending answer = co_await steer_answer(*this);
    if (answer.stop == Stop::answer) answer.text = paragraphs({answer.text, phrase(Phrase::taken_as_talk, task)});
    co_return answer;
  }
  const Ending ending = co_await steer_change(*this, part);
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

Task<bool> Steering::wants_change(TaskPart part) {
  if (is_question(part.order) || is_prohibition(part.order)) co_return false;
  // A greeting concerns no file, and must not become one.
  const Focus focus = co_await look({});
  co_return !paths_named(task, focus.paths).empty() || (!focus.files.empty() && focus.files[0].score >= kStrongScore);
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
  co_return tester.current() == nullptr ? Verdict() : tester.judge(*tester.current(), task);
}

std::string Steering::digest(const Verdict& verdict) const {
  if (verdict.blamed.empty()) return {};
  const std::string root = text_of(options, "project") + "/";
  const std::string output = replace_all(replace_all(verdict.report.output, "file://", ""), root, "");
  return digest_failure(output, verdict.blamed.front(), kDigestBytes);
}

Task<Focus> Steering::look(const Verdict& verdict) {
  Clues clues{request, digest(verdict), verdict.blamed};
  if (tools.offers("search_code") && verdict.blamed.empty() && !std::exchange(searched_, true)) {
    co_await step("search_code", Object().set("query", task));
  }
  clues.hits = tools.hits;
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

Task<bool> Steering::change(std::string path, std::string before, std::string after) {
  const std::optional<Contents> contents = co_await put_on_trial(path);
  // Someone may have saved the file while the model was writing.
  if (!contents || plain_text(co_await tools.project.shown(contents->value_or(""))) != before) co_return false;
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
  const std::string& own = text_of(options, "instructions");
  return concat({kRole, own.empty() ? "" : "\n", own, notes_});
}

Task<Generation> Steering::ask(std::string prompt, Request settings, Json event) {
  settings.messages = {{Message::Role::system, instructions()}, {Message::Role::user, std::move(prompt)}};
  if (model.streaming && !event.is_null()) {
    model.host.on_text = [&](std::string_view piece) {
      if (text_of(event, "type") == "text-delta") streamed += piece;
      event["text"] = piece;
      model.host.emit(event);
      return true;
    };
  }
  Generation generation = co_await model.attempt(std::move(settings));
  if (generation.outcome.code() == "prefill-rejected" && std::exchange(model.traits.prefill, false))
    co_return generation;
  generation.outcome.take();
  co_return generation;
}

Task<std::string> Steering::choose(std::string prompt, std::string expression) {
  const Generation reply = co_await ask(std::move(prompt), {.grammar = Grammar().text(expression), .max_tokens = 40});
  co_return std::string(trim(reply.text));
}

}  // namespace pipit::coding
