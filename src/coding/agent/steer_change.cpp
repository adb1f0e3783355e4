#include <algorithm>
#include <map>

#include "base/text.h"
#include "coding/agent/fixes.h"
#include "coding/agent/rewrite.h"
#include "coding/agent/wording.h"
#include "coding/clauses.h"
#include "coding/cues.h"
#include "coding/evidence.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"

namespace pipit::coding {
namespace {

/// Replies that change nothing cost no step, so this bounds the model's work.
constexpr int kMaxRepairs = 16;
constexpr int kTriesForNewCode = 3;
/// An edit and a test run.
constexpr int kStepsForTry = 2;
constexpr size_t kMaxChoices = 20;

/// Where the tests of a source file are, or would go.
std::string test_file_for(std::string_view source, const Focus& focus) {
  std::string folder(folder_of(source));
  for (const std::string& path : focus.paths) {
    if (!is_test_file(path) || language_of(path) != language_of(source)) continue;
    if (contains(file_name(path), stem_of(source))) return path;
    folder = folder_of(path);
  }
  const bool python = language_of(source) == Language::python;
  return concat({folder, folder.empty() ? "" : "/", python ? "test_" : "", stem_of(source), python ? "." : ".test.",
                 extension_of(source)});
}

struct Suspect {
  const SourceFile* file = nullptr;
  const Part* part = nullptr;
  int* tries = nullptr;
};

/// Whether the tests show a step forward.
bool is_progress(const Verdict& before, const Verdict& now, bool crashed, bool crashes) {
  if (now.blamed.empty()) return now.lost.size() <= before.lost.size();
  // Tests that a crash kept from running may turn out to fail.
  const bool broke_some = !crashed && !new_failures(before.report.failing(), now.report.failing()).empty();
  if (now.report.passes() < before.report.passes() || broke_some) return false;
  return now.report.passes() > before.report.passes() || now.blamed.size() < before.blamed.size() ||
         (crashed && !crashes);
}

/// Makes the change that a task asks for, and then repairs what the tests find.
class Change {
 public:
  Change(Steering& steering, TaskPart part)
      : steering_(steering), part_(std::move(part)), task_(steering.task), wants_tests_(asks_to_edit_tests(task_)) {}

  Task<Ending> run() {
    verdict_ = co_await steering_.test();
    const Verdict start = verdict_;
    const std::string state_at_start = steering_.tools.recorder.state();
    focus_ = co_await steering_.look(verdict_);
    const bool has_lead = !paths_named(task_, focus_.paths).empty() || best_score() >= kStrongScore;
    if (start.report.ran() && start.blamed.empty() && is_about_failing_tests(task_) && !has_lead && !wants_tests_) {
      co_return say(Stop::answer, Phrase::nothing_to_fix);
    }
    bool complete = true;
    for (const std::string& path : co_await first_targets()) complete = co_await write_first(path) && complete;
    if (!written_.empty()) {
      verdict_ = co_await steering_.test();
      if (!verdict_.blamed.empty()) focus_ = co_await steering_.look(verdict_);
    }
    const std::vector<std::string> broken = new_failures(start.report.failing(), verdict_.report.failing());
    const bool is_worse =
        verdict_.report.passes() < start.report.passes() ||
        (start.report.state == TestReport::State::passed && start.report.passes() == 0 && verdict_.report.failed());
    // Leave to change tests is no remedy for a crash, nor for the loss of what they test.
    const bool may_expect_old = !steering_.tools.writer.may_change_tests() && !asks_to_remove(task_) &&
                                !shows_crash(steering_.digest(verdict_));
    // Tests that the change broke are a verdict on it, and stand until a repair answers them.
    co_await steering_.doubt_part(is_worse);
    for (int i = 0; i < kMaxRepairs && !verdict_.blamed.empty() && can_try(); ++i) co_await repair();

    // A repair may have won the tests back by taking the change out again.
    const bool is_cured =
        verdict_.blamed.empty() || (start.report.passes() > 0 && verdict_.report.passes() >= start.report.passes());
    if (is_worse && (!is_cured || steering_.tools.recorder.state() == state_at_start ||
                     !(co_await account_for(steering_.tools, part_)).is_begun)) {
      co_await steering_.withdraw(true);
      co_await steering_.doubt_part(false);
      co_return Ending{Stop::tests_failed, concat({backed_out(broken, task_), may_expect_old ? "\n" : "",
                                                   may_expect_old ? phrase(Phrase::tests_may_be_old, task_) : ""})};
    }
    co_await steering_.doubt_part(false);
    if (!verdict_.blamed.empty()) co_return say(Stop::tests_failed, Phrase::no_change_found);
    if (!complete || (written_.empty() && !has_repaired_)) {
      co_return steering_.tools.writer.refused_tests().empty() ? say(Stop::stuck, Phrase::no_change_found)
                                                               : Ending{Stop::denied, ""};
    }
    if (!verdict_.is_proved || verdict_.report.failed()) co_return say(Stop::answer, Phrase::untested);
    const bool is_covered = !start.blamed.empty() || verdict_.report.passes() > start.report.passes();
    co_return say(Stop::answer, is_covered ? Phrase::tests_pass : Phrase::not_covered);
  }

 private:
  Ending say(Stop stop, Phrase what) const { return {stop, std::string(phrase(what, task_))}; }

  /// Whether the task is about the file. The writer decides what is allowed.
  bool may_change(std::string_view path) const {
    const auto spares_it = [&](std::string_view clause) {
      return has_name(clause, file_name(path)) && is_prohibition(unlinked(clause));
    };
    if (std::ranges::any_of(clauses_of(task_), spares_it)) return false;
    return wants_tests_ || !is_test_file(path) || contains(task_, file_name(path));
  }
  std::string text_at(std::string_view path) const {
    return focus_.find(path) != nullptr ? focus_.find(path)->text : "";
  }

  const SourceFile* best_source() const {
    const auto found = std::ranges::find_if(
        focus_.files, [&](const SourceFile& file) { return !is_test_file(file.path) && may_change(file.path); });
    return found == focus_.files.end() ? nullptr : &*found;
  }

  /// The likeliest part to be behind the failure. Each try makes a part less likely.
  Suspect next_suspect(bool crashed) {
    Suspect best;
    double best_score = 0;
    for (const SourceFile& file : focus_.files) {
      if (language_of(file.path) == Language::other || (!is_test_file(file.path) && !may_change(file.path))) continue;
      // A test that this task wrote may be mended until it runs, and never until it agrees with the code.
      if (is_test_file(file.path) && !(crashed && written_.contains(file.path))) continue;
      // What is known of the file as a whole counts for a little.
      const double lead = 1 + std::min(file.score, 4 * kStrongScore) / 8;
      for (const Part& part : file.parts) {
        int& tries = tries_[concat({file.path, "\n", part.owner, ".", part.name})];
        const double score = (part.score + lead) / (1 + tries * tries / 3.0);
        if (score > best_score) best = {&file, &part, &tries};
        best_score = std::max(score, best_score);
      }
    }
    return best;
  }
  double best_score() const { return best_source() == nullptr ? 0 : best_source()->score; }

  /// The files to write before the tests have a say: new ones first, since the others may import them.
  Task<std::vector<std::string>> first_targets() {
    std::vector<std::string> targets;
    const std::vector<NamedPath> named = paths_named(steering_.request, focus_.paths);
    for (const bool exists : {false, true}) {
      for (const NamedPath& path : named) {
        const bool tests_will_lead = exists && !verdict_.blamed.empty() && !is_test_file(path.path);
        if (path.exists == exists && !path.is_reference && !tests_will_lead && may_change(path.path))
          targets.push_back(path.path);
      }
    }
    if (wants_tests_ && std::ranges::none_of(targets, is_test_file) && best_source() != nullptr) {
      targets.push_back(test_file_for(best_source()->path, focus_));
    }
    if (targets.empty() && verdict_.blamed.empty()) {
      targets.push_back(best_score() >= kStrongScore ? best_source()->path : co_await choose_file());
    }
    co_return targets;
  }

  /// Asks the model, which can name only a likely file or a well-formed new one.
  Task<std::string> choose_file() {
    std::vector<std::string> paths;
    std::vector<std::string> choices;
    for (const SourceFile& file : focus_.files) {
      if (!may_change(file.path) || paths.size() == kMaxChoices) continue;
      std::string& line = paths.emplace_back(file.path + ":");
      for (size_t i = 0; i < std::min<size_t>(file.parts.size(), 6); ++i) line += " " + file.parts[i].name;
      choices.push_back(Grammar::literal(file.path));
    }
    choices.emplace_back(R"([a-z] [a-z0-9_]{1,24} (".py" | ".js"))");
    const std::string prompt = concat({"The project's files:\n", join(paths, "\n"), "\n\nTask: ", steering_.request,
                                       "\n\nWhich file should be changed or created? Reply with its path."});
    co_return co_await steering_.choose(prompt, Grammar::choice(choices));
  }

  bool can_try() const { return !steering_.halted() && steering_.loop.steps_left() > kStepsForTry; }
  bool is_refused(std::string_view path) const { return steering_.tools.writer.refused_tests().contains(path); }

  /// Gives the file this text on trial, unless it has had it before. Returns whether it did. One that is not
  /// well-formed is taken back at once.
  Task<bool> attempt(std::string path, std::string after) {
    seen_.insert(path + text_at(path));
    if (!seen_.insert(path + after).second) co_return false;
    if (co_await steering_.change(path, text_at(path), after) && is_well_formed(path)) co_return true;
    co_await steering_.withdraw();
    co_return false;
  }

  bool is_well_formed(const std::string& path) const {
    const auto& errors = steering_.tools.writer.syntax();
    return !errors.contains(path) || errors.at(path).empty();
  }

  /// Returns false when a new file could not be written. One that exists may need no change.
  Task<bool> write_first(std::string path) {
    // A file that exists and was not read, being ignored or binary, must not be taken for a new one.
    const Result<Place> place = co_await steering_.tools.project.locate(path);
    const bool is_new = focus_.find(path) == nullptr;
    if (!place || (is_new && place->kind != Place::Kind::missing)) co_return false;
    const int most_tries = is_new || written_.empty() ? kTriesForNewCode : 1;
    for (int tries = 0; tries < most_tries && !steering_.halted() && !is_refused(path); ++tries) {
      const std::string after = co_await rewrite(steering_, focus_, {path, steering_.digest(verdict_), tries});
      if (!co_await attempt(path, after)) continue;
      co_await steering_.accept();
      written_.insert(path);
      focus_ = co_await steering_.look(verdict_);
      co_return true;
    }
    co_return !is_new && !is_refused(path);
  }

  Task<> repair() {
    const std::string failure = steering_.digest(verdict_);
    const bool crashed = shows_crash(failure);
    const auto [file, part, tries] = next_suspect(crashed);
    if (file == nullptr) co_return {};
    const std::string path = file->path;
    const Names undefined = undefined_in(failure);
    for (const SourceFile& other : focus_.files) {
      if (!may_change(other.path) || !can_try()) continue;
      const std::string importing = with_imports(focus_, other.path, other.text, undefined);
      if (co_await try_out(other.path, importing, crashed)) co_return {};
    }
    // A crash may need a new definition, and so the whole file. So may a task that says what to write.
    const bool is_unattempted = !is_about_failing_tests(task_) && written_.empty() && *tries == 0;
    const bool alone =
        (!crashed || *tries % 2 == 1) && !is_unattempted && !is_test_file(path) && can_fix_alone(steering_, *part);
    const int round = (*tries)++;
    std::vector<std::string> texts;
    if (alone) {
      texts = co_await propose_fixes(steering_, focus_, *file, *part, failure, round);
    } else {
      texts.push_back(co_await rewrite(steering_, focus_, {path, failure, tries_[path]++}));
    }
    for (std::string& text : texts) {
      if (!can_try() || co_await try_out(path, std::move(text), crashed)) break;
    }
    co_return {};
  }

  /// Keeps the text if the tests do better with it. The focus is then another.
  Task<bool> try_out(std::string path, std::string text, bool crashed) {
    if (!co_await attempt(std::move(path), std::move(text))) co_return false;
    Verdict now = co_await steering_.test();
    if (!now.report.ran() || !is_progress(verdict_, now, crashed, shows_crash(steering_.digest(now)))) {
      co_await steering_.withdraw();
      co_return false;
    }
    co_await steering_.accept();
    has_repaired_ = true;
    verdict_ = std::move(now);
    tries_.clear();
    if (!verdict_.blamed.empty()) focus_ = co_await steering_.look(verdict_);
    co_return true;
  }

  Steering& steering_;
  const TaskPart part_;
  const std::string& task_;
  const bool wants_tests_;
  /// What the tests say of the best state so far, and its likeliest files.
  Verdict verdict_;
  Focus focus_;
  std::map<std::string, int> tries_;
  /// The files that were written for the task before the tests had a say.
  Names written_;
  bool has_repaired_ = false;
  /// Each path with each text that it has had, so that none is tried twice.
  Names seen_;
};

}  // namespace

Task<Ending> steer_change(Steering& steering, TaskPart part) {
  co_return co_await Change(steering, std::move(part)).run();
}

}  // namespace pipit::coding
