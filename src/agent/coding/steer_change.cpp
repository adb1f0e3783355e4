#include <algorithm>
#include <map>

#include "agent/coding/fixes.h"
#include "agent/coding/rewrite.h"
#include "agent/coding/wording.h"
#include "base/text.h"
#include "coding/cues.h"
#include "coding/failure_digest.h"
#include "coding/imports.h"

namespace pipit::coding {
namespace {

/// Replies that change nothing cost no step, so this bounds the model's work.
constexpr int kMaxRepairs = 16;
constexpr int kTriesForNewCode = 3;
/// An edit, a test run, and the edit that may have to undo it.
constexpr int kStepsForTry = 3;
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
  if (now.blamed.empty()) return true;
  // Tests that a crash kept from running may turn out to fail.
  const bool broke_some = !crashed && !new_failures(before.report, now.report).empty();
  if (now.report.passes < before.report.passes || broke_some) return false;
  return now.report.passes > before.report.passes || now.blamed.size() < before.blamed.size() || (crashed && !crashes);
}

/// Makes the change that a task asks for, and then repairs what the tests find.
class Change {
 public:
  explicit Change(Steering& steering)
      : steering_(steering),
        task_(steering.task),
        edits_tests_(asks_to_edit_tests(task_) || flag_of(steering.options, "editTests")) {}

  Task<Ending> run() {
    verdict_ = co_await steering_.test();
    const Verdict start = verdict_;
    focus_ = co_await steering_.look(verdict_);
    const bool has_lead = !paths_named(task_, focus_.paths).empty() || best_score() >= kStrongScore;
    if (start.report.ran() && start.blamed.empty() && is_about_failing_tests(task_) && !has_lead && !edits_tests_) {
      co_return say(Stop::answer, Phrase::nothing_to_fix);
    }
    bool complete = true;
    for (const std::string& path : co_await first_targets()) complete = co_await write_first(path) && complete;
    if (!originals_.empty()) {
      verdict_ = co_await steering_.test();
      if (!verdict_.blamed.empty()) focus_ = co_await steering_.look(verdict_);
    }
    for (int i = 0; i < kMaxRepairs && !verdict_.blamed.empty() && can_try(); ++i) co_await repair();
    co_await back_out();

    if (start.report.ran() && verdict_.report.passes < start.report.passes && !verdict_.blamed.empty()) {
      for (const auto& [path, text] : originals_) {
        if (!text.empty()) co_await steering_.change(path, text, phrase(Phrase::backing_out, task_));
      }
      co_return say(Stop::tests_failed, Phrase::backed_out);
    }
    if (!verdict_.blamed.empty()) co_return say(Stop::tests_failed, Phrase::no_change_found);
    if (!complete || steering_.tools.recorder.state().empty()) co_return say(Stop::stuck, Phrase::no_change_found);
    if (verdict_.report.state != TestReport::State::passed) co_return say(Stop::answer, Phrase::done);
    const bool is_covered = !start.blamed.empty() || verdict_.report.passes > start.report.passes;
    co_return say(Stop::answer, is_covered ? Phrase::tests_pass : Phrase::not_covered);
  }

 private:
  Ending say(Stop stop, Phrase what) const { return {stop, std::string(phrase(what, task_))}; }

  bool may_change(std::string_view path) const { return edits_tests_ || !is_test_file(path); }
  std::string text_at(std::string_view path) const {
    return focus_.find(path) != nullptr ? focus_.find(path)->text : "";
  }

  const SourceFile* best_source() const {
    const auto found =
        std::ranges::find_if(focus_.files, [](const SourceFile& file) { return !is_test_file(file.path); });
    return found == focus_.files.end() ? nullptr : &*found;
  }

  /// The likeliest part to be behind the failure. Each try makes a part less likely.
  Suspect next_suspect() {
    Suspect best;
    double best_score = 0;
    for (const SourceFile& file : focus_.files) {
      if (language_of(file.path) == Language::other) continue;
      if (is_test_file(file.path) && !(edits_tests_ && originals_.contains(file.path))) continue;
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
    if (asks_to_edit_tests(task_) && std::ranges::none_of(targets, is_test_file) && best_source() != nullptr) {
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

  bool can_try() const {
    const size_t reserved = originals_.size() + (unproven_.empty() ? 0 : 1);
    return !steering_.halted() && steering_.loop.steps_left() > kStepsForTry + static_cast<int>(reserved);
  }

  /// Gives the file this text, unless it has had it before. Returns whether it did, and the text is well-formed.
  /// It takes the place of an earlier attempt on the same file, which saves the step of undoing that.
  Task<bool> attempt(std::string path, std::string after) {
    seen_.insert(path + text_at(path));
    if (!seen_.insert(path + after).second) co_return false;
    if (unproven_ != path) co_await back_out();
    if (!co_await steering_.change(path, after)) co_return false;
    unproven_ = path;
    co_return is_well_formed(path);
  }

  Task<> back_out() {
    const std::string path = std::exchange(unproven_, "");
    if (!path.empty()) co_await steering_.change(path, text_at(path), phrase(Phrase::backing_out, task_));
    co_return {};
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
    const int most_tries = is_new || originals_.empty() ? kTriesForNewCode : 1;
    for (int tries = 0; tries < most_tries && !steering_.halted(); ++tries) {
      const std::string after = co_await rewrite(steering_, focus_, {path, steering_.digest(verdict_), tries});
      if (!co_await attempt(path, after)) continue;
      unproven_.clear();
      originals_.emplace(path, text_at(path));
      focus_ = co_await steering_.look(verdict_);
      co_return true;
    }
    co_await back_out();
    co_return !is_new;
  }

  Task<> repair() {
    const auto [file, part, tries] = next_suspect();
    if (file == nullptr) co_return {};
    const std::string path = file->path;
    const std::string failure = steering_.digest(verdict_);
    const bool crashed = shows_crash(failure);
    const Names undefined = undefined_in(failure);
    for (const SourceFile& other : focus_.files) {
      if (!may_change(other.path) || !can_try()) continue;
      const std::string importing = with_imports(focus_, other.path, other.text, undefined);
      if (co_await try_out(other.path, importing, crashed)) co_return {};
    }
    // A crash may need a new definition, and so the whole file. So may a task that says what to write.
    const bool is_unattempted = !is_about_failing_tests(task_) && originals_.empty() && *tries == 0;
    const bool alone = (!crashed || *tries % 2 == 1) && !is_unattempted && can_fix_alone(steering_, *part);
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
    if (!now.report.ran() || !is_progress(verdict_, now, crashed, shows_crash(steering_.digest(now)))) co_return false;
    unproven_.clear();
    verdict_ = std::move(now);
    tries_.clear();
    if (!verdict_.blamed.empty()) focus_ = co_await steering_.look(verdict_);
    co_return true;
  }

  Steering& steering_;
  const std::string& task_;
  const bool edits_tests_;
  /// What the tests say of the best state so far, and its likeliest files.
  Verdict verdict_;
  Focus focus_;
  std::map<std::string, int> tries_;
  /// What the files held before they were first written for the task.
  std::map<std::string, std::string> originals_;
  /// The file that holds an attempt which is still to be undone.
  std::string unproven_;
  /// Each path with each text that it has had, so that none is tried twice.
  Names seen_;
};

}  // namespace

Task<Ending> steer_change(Steering& steering) { co_return co_await Change(steering).run(); }

}  // namespace pipit::coding
