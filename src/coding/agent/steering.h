#pragma once

#include <map>
#include <optional>
#include <string>

#include "agent/loop.h"
#include "agent/model.h"
#include "coding/excerpt.h"
#include "coding/task_parts.h"
#include "coding/toolbox.h"

namespace pipit::coding {

// A small model can write a fix and cannot steer towards one. So here the runtime takes the steps, through the same
// loop, tools and guards as a model would, and asks the model only for code or for words.

using Texts = std::vector<std::string>;

/// What every steered kind of task works with.
class Steering {
 public:
  /// `options` is the run's input. It and the conversation's `history` must outlive this.
  Steering(Loop& loop, Model& model, CodingTools& tools, given::CodingInput options, const std::vector<Turn>& history);

  /// Does each part of the task in turn, up to `finish`. Those that it could not do are added to `unfinished`.
  Task<Ending> run(std::vector<TaskPart> parts, std::vector<std::string>& unfinished);

  /// Takes a step of the runtime's own. It is refused once the run is `halted`.
  Task<Observation> step(std::string_view tool, Json args, std::string_view thought = {});
  /// Why no more steps can be taken, if so. It has no text when the loop's own limit is the reason.
  const std::optional<Ending>& halted() const { return halted_; }

  /// Runs the tests as a step, unless there are none or the files are unchanged since they ran.
  Task<Verdict> test();
  /// `covered` are the files that the failing test runs, if that is known.
  Task<Focus> look(const Verdict& verdict, Names covered = {});
  /// `Tester::probe`. A refusal halts the run.
  Task<TestReport> probe(std::string test, const TestReport& usual, bool wants_coverage = false);

  struct Try {
    std::string path;
    std::string before;
    std::string after;
    std::string_view strategy;
    /// A test to run first, and alone. If it fails, the others are not run.
    std::string first_test;
  };
  /// What the tests say of a text, which the file has only while they run. That takes no step. The report has not
  /// `ran` when the first test fails, or the text could not be written.
  Task<Verdict> try_out(Try attempt, const TestReport& usual);
  /// Whether this part of the task has tries left, and time for them.
  bool can_try() const;
  /// Reads a file as a step, the first time, so that the user sees what the model does.
  Task<> show(std::string path, const Excerpt& excerpt);
  /// Turns a file's text from `before` into `after`, with the smallest edit. Returns whether that was done.
  /// The change is on trial: the host takes it back if the run is stopped or fails before `accept`.
  Task<bool> change(std::string path, std::string before, std::string after);
  /// Puts a file on trial before a step changes it. Returns its bytes, or nothing if it cannot be changed.
  Task<std::optional<Contents>> put_on_trial(std::string path);
  /// Keeps the changes that are on trial.
  Task<> accept();
  /// While a part is in doubt, a run that is stopped or fails takes back all that was done for it.
  Task<> doubt_part(bool is_in_doubt);
  /// Takes back the changes on trial, or with `whole_part` all that was done for this part of the task. That takes no
  /// step.
  Task<> withdraw(bool whole_part = false);

  using Show = std::function<void(std::string_view piece)>;
  Show as_answer();
  Show as_code(std::string path);

  /// One turn with the model, which gives `request.samples` replies. The first streams to `show`, if there is
  /// one. There are none when a prefill was refused, and `model.traits.prefill` is then off.
  Task<std::vector<Generation>> sample(std::string prompt, Request request, Show show = {});
  /// The same for one reply with no prefill.
  Task<Generation> ask(std::string prompt, Request request, Show show = {});
  Messages messages_for(std::string prompt) const;
  /// The one of these words, or GBNF expressions, that the model chooses.
  Task<std::string> choose(std::string prompt, std::string expression);

  std::string instructions() const;
  /// What the tests printed about the first failure to cure.
  std::string digest(const Verdict& verdict) const;

  Loop& loop;
  Model& model;
  CodingTools& tools;
  given::CodingInput options;
  const std::vector<Turn>& history;
  /// The part of the task that is being done, and its text.
  TaskPart part;
  std::string task;
  /// That, with what the model should know for it.
  std::string request;
  /// The clauses of this part for which no change was found, though one was for others.
  Texts passed_over;
  /// The most of one file that the model is shown.
  const size_t excerpt_bytes;
  /// For one part of the task.
  const int max_tries;
  /// The answer, as far as it has gone out in events.
  std::string streamed;
  /// The answer ended at the token limit.
  bool cut_off = false;

 private:
  using Files = std::map<std::string, Contents>;

  Task<Ending> do_part();
  Task<Ending> commit();
  /// Whether the file still has this text. If so it is on trial.
  Task<bool> prepare_change(std::string path, std::string before);
  /// Tells the host what to put back if the run goes no further.
  Task<> hold();

  std::optional<Ending> halted_;
  /// What files held before the changes that are on trial, and before this part of the task.
  Files before_trial_;
  Files before_part_;
  bool doubts_part_ = false;
  int tries_ = 0;
  double tried_milliseconds_ = 0;
  Names shown_;
  /// From AGENTS.md.
  std::string notes_;
  bool searched_ = false;
};

/// Reads `maxTries`.
int read_max_tries(given::CodingInput options);

/// Code between fences, under its path.
std::string fenced(std::string_view path, std::string_view code);
/// The opening fence for this code, with its language.
std::string fence_for(std::string_view path, std::string_view code);

/// Answers a question, or makes a plan, from the likeliest parts of the project.
Task<Ending> steer_answer(Steering& steering);
/// Makes a change, or cures failing tests.
Task<Ending> steer_change(Steering& steering);
/// Deletes or moves one file, with no model.
Task<Ending> steer_file_order(Steering& steering);
/// Renames an identifier wherever scopes and imports lead, with no model.
Task<Ending> steer_rename(Steering& steering);

}  // namespace pipit::coding
