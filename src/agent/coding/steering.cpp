#include "agent/coding/steering.h"

#include <algorithm>

#include "base/text.h"
#include "coding/cues.h"
#include "coding/failure_digest.h"

namespace pipit::coding {
namespace {

/// Reading and rewriting more than this takes a small model too long, and it starts to lose its place.
constexpr size_t kExcerptBytes = 1400;
constexpr size_t kDigestBytes = 600;
constexpr std::string_view kRole = "You are a careful programmer.";

std::string with_context(const Json& options) {
  const std::string& context = text_of(options, "context");
  return concat({context, context.empty() ? "" : "\n\n", text_of(options, "task")});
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

Steering::Steering(Loop& loop, Model& model, CodingTools& tools, const Json& options)
    : loop(loop),
      model(model),
      tools(tools),
      options(options),
      task(text_of(options, "task")),
      request(with_context(options)),
      excerpt_bytes(model.traits.context_size == 0 ? kExcerptBytes
                                                   : std::min(kExcerptBytes, model.traits.context_size / 2)) {}

Task<Ending> Steering::run() {
  std::optional<Ending> ending;
  const bool commits = tools.offers("git_commit") && asks_to_commit(task);
  if (commits && !contains_any(fold_case(task), " and |then | и |并|然后")) {
    ending = Ending{Stop::answer, ""};
  } else if (!tools.offers("edit_file") || !co_await wants_change()) {
    ending = co_await steer_answer(*this);
  } else if (asks_to_rename(task)) {
    ending = co_await steer_rename(*this);
  }
  if (!ending) ending = co_await steer_change(*this);
  if (commits && ending->stop == Stop::answer) {
    // A task that only asks for a commit says nothing of what is in it.
    co_await tools.recorder.journal.load();
    const std::vector<JournalRun>& runs = tools.recorder.journal.runs;
    const std::string_view subject = runs.empty() ? task : runs.back().task;
    const Observation commit =
        co_await step("git_commit", Object().set("message", abbreviate(split(trim(subject), '\n')[0], 72)));
    ending = Ending{commit.failed ? Stop::tool_error : Stop::answer,
                    std::string(trim(concat({ending->text, " ", commit.text})))};
  }
  co_return halted_.value_or(*ending);
}

Task<bool> Steering::wants_change() {
  if (is_question(task)) co_return false;
  if (asks_to_change(task) || asks_to_rename(task) || is_about_failing_tests(task)) co_return true;
  // A greeting concerns no file, and must not become one.
  const Focus focus = co_await look({});
  if (paths_named(task, focus.paths).empty() && (focus.files.empty() || focus.files[0].score < kStrongScore))
    co_return false;
  const std::string prompt =
      concat({"A user wrote this about their code:\n\n", task, "\n\nIs it a question or a request?"});
  co_return co_await choose(prompt, R"("It is a " ("question" | "request"))") == "It is a request";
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
  co_return tester.current() == nullptr ? Verdict() : tester.judge(*tester.current());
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
  Object args;
  args.set("path", path);
  if (!excerpt.is_whole) args.set("start_line", excerpt.lines.start + 1).set("end_line", excerpt.lines.end);
  co_await step("read_file", args);
  co_return {};
}

Task<bool> Steering::change(std::string path, std::string after, std::string_view thought) {
  const Result<File> file = co_await tools.project.read(path);
  const std::string before = file ? plain_text(file->bytes) : "";
  Object args;
  args.set("path", path);
  if (trim(before).empty()) co_return !(co_await step("write_file", args.set("content", after), thought)).failed;
  const Edit edit = edit_between(before, after);
  co_return !(co_await step("edit_file", args.set("old", edit.old_text).set("new", edit.new_text), thought)).failed;
}

std::string Steering::instructions() const {
  const std::string& own = text_of(options, "instructions");
  return concat({kRole, own.empty() ? "" : "\n", own});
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
