#include <algorithm>
#include <map>

#include "agent/coding/rewrite.h"
#include "agent/coding/wording.h"
#include "base/text.h"
#include "coding/cues.h"
#include "coding/failure_digest.h"
#include "coding/test_guard.h"

namespace pipit::coding {
namespace {

constexpr int kMaxRepairs = 5;
constexpr int kTriesForNewCode = 3;
/// An edit, a test run, and the edit that may have to undo it.
constexpr int kStepsForRepair = 3;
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
    for (const std::string& path : co_await first_targets()) co_await write_first(path);
    if (!originals_.empty()) verdict_ = co_await steering_.test();
    for (int i = 0; i < kMaxRepairs && !verdict_.blamed.empty() && !steering_.halted(); ++i) {
      if (steering_.loop.steps_left() <= kStepsForRepair + static_cast<int>(originals_.size())) break;
      co_await repair();
    }

    if (start.report.ran() && verdict_.report.passes < start.report.passes && !verdict_.blamed.empty()) {
      for (const auto& [path, text] : originals_) {
        if (!text.empty()) co_await steering_.change(path, text, phrase(Phrase::backing_out, task_));
      }
      co_return say(Stop::tests_failed, Phrase::backed_out);
    }
    if (!verdict_.blamed.empty()) co_return say(Stop::tests_failed, Phrase::no_change_found);
    if (steering_.tools.recorder.state().empty()) co_return say(Stop::stuck, Phrase::no_change_found);
    co_return say(Stop::answer, verdict_.report.state == TestReport::State::passed ? Phrase::tests_pass : Phrase::done);
  }

 private:
  Ending say(Stop stop, Phrase what) const { return {stop, std::string(phrase(what, task_))}; }

  bool may_change(std::string_view path) const { return edits_tests_ || !is_test_file(path); }
  std::string text_at(std::string_view path) const {
    return focus_.find(path) != nullptr ? focus_.find(path)->text : "";
  }

  /// The likeliest file that is not a test. Each try makes a file less likely.
  const SourceFile* best_source() const {
    const SourceFile* best = nullptr;
    double best_score = -1;
    for (const SourceFile& file : focus_.files) {
      const auto tried = tries_.find(file.path);
      const double score = std::min(file.score, 4 * kStrongScore) / (tried == tries_.end() ? 1 : 1 + tried->second);
      const bool is_own_test = edits_tests_ && originals_.contains(file.path);
      if (score <= best_score || (is_test_file(file.path) && !is_own_test)) continue;
      best = &file;
      best_score = score;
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

  /// Has the model write the file, and applies what is new. Returns whether the file changed.
  Task<bool> attempt(std::string path, std::string failure) {
    const std::string before = text_at(path);
    seen_.insert(path + before);
    const std::string after = co_await rewrite(steering_, focus_, {path, std::move(failure), tries_[path]++});
    if (!seen_.insert(path + after).second || !co_await steering_.change(path, after)) co_return false;
    originals_.emplace(path, before);
    co_return true;
  }

  std::string syntax_error(const std::string& path) const {
    const auto& checked = steering_.tools.writer.syntax();
    return checked.contains(path) ? checked.at(path) : "";
  }

  Task<> write_first(std::string path) {
    // A file that exists and was not read, being ignored or binary, must not be taken for a new one.
    const Result<Place> place = co_await steering_.tools.project.locate(path);
    if (!place || (place->kind != Place::Kind::missing && focus_.find(path) == nullptr)) co_return {};
    for (int i = 0; i < kTriesForNewCode && !steering_.halted(); ++i) {
      if (!co_await attempt(path, steering_.digest(verdict_))) continue;
      if (syntax_error(path).empty()) break;
      co_await steering_.change(path, text_at(path), phrase(Phrase::backing_out, task_));
    }
    focus_ = co_await steering_.look(verdict_);
    co_return {};
  }

  Task<> repair() {
    focus_ = co_await steering_.look(verdict_);
    if (best_source() == nullptr) co_return {};
    const std::string path = best_source()->path;
    const std::string failure = steering_.digest(verdict_);
    if (!co_await attempt(path, failure)) co_return {};
    if (syntax_error(path).empty()) {
      Verdict now = co_await steering_.test();
      const bool stopped_crashing = shows_crash(failure) && !shows_crash(steering_.digest(now));
      const bool gained = now.report.passes > verdict_.report.passes || now.blamed.size() < verdict_.blamed.size();
      const bool broke_none = new_failures(verdict_.report, now.report).empty();
      if (now.blamed.empty() || (now.report.passes >= verdict_.report.passes && (broke_none || shows_crash(failure)) &&
                                 (gained || stopped_crashing))) {
        verdict_ = std::move(now);
        tries_.erase(path);
        co_return {};
      }
    }
    co_await steering_.change(path, text_at(path), phrase(Phrase::backing_out, task_));
    co_return {};
  }

  Steering& steering_;
  const std::string& task_;
  const bool edits_tests_;
  /// What the tests say of the best state so far, and its likeliest files.
  Verdict verdict_;
  Focus focus_;
  std::map<std::string, int> tries_;
  std::map<std::string, std::string> originals_;
  /// Each path with each text that it has had, so that none is tried twice.
  Names seen_;
};

}  // namespace

Task<Ending> steer_change(Steering& steering) { co_return co_await Change(steering).run(); }

}  // namespace pipit::coding
