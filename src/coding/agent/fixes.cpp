#include "coding/agent/fixes.h"

#include <map>

#include "base/text.h"
#include "coding/agent/code_request.h"
#include "coding/cues.h"
#include "coding/lost_lines.h"
#include "coding/merge.h"
#include "coding/near_miss.h"

namespace pipit::coding {
namespace {

using Texts = std::vector<std::string>;

constexpr size_t kSurroundingBytes = 300;
/// A longer function does more than its name and one test can tell.
constexpr size_t kMaxAfreshBytes = 300;
constexpr size_t kMaxLinesAsked = 16;
/// A line that differs by more is another way to write the function, which would not fit the lines after it.
constexpr double kMaxLineDistance = 0.6;
constexpr size_t kMaxProposals = 2;

/// What a definition starts with whatever its body: its signature and its docstring.
std::string_view signature_of(std::string_view code) {
  size_t end = std::min(code.find(":\n"), code.find("{\n"));
  if (end == std::string_view::npos) return {};
  end += 2;
  constexpr std::string_view kQuotes = R"(""")";
  if (trim(code.substr(end)).starts_with(kQuotes)) {
    end = code.find('\n', code.find(kQuotes, code.find(kQuotes, end) + kQuotes.size())) + 1;
  }
  return code.substr(0, end);
}

class Fixer {
 public:
  Fixer(Steering& steering, const Focus& focus, const SourceFile& file, const Part& part)
      : steering_(steering),
        focus_(focus),
        file_(file),
        part_(part),
        lines_(lines_of(file.text)),
        code_(text_of_lines(lines_, part.lines.start, part.lines.end)),
        signature_(signature_of(code_)),
        excerpt_(excerpt_around(file, part, kSurroundingBytes)) {}

  Task<Texts> propose(std::string failure, int round) {
    co_await steering_.show(file_.path, excerpt_);
    if (steering_.halted()) co_return {};
    const bool can_hide = !signature_.empty();
    if (round == 1 && can_hide && steering_.model.traits.prefill) co_return co_await line_by_line();
    if (round == 2) co_return swaps();
    const bool afresh = round % 2 == 1 && can_hide && code_.size() - signature_.size() <= kMaxAfreshBytes;
    const int seed = round == 0 || (afresh && round <= 3) ? 0 : round;
    Texts texts(1, co_await whole(afresh ? prompt_without_body() : prompt_with_bug(failure), seed));
    // A model that finds the bug often goes on to restyle the rest, which nobody asked for.
    if (std::string least = with_first_correction(file_.text, texts[0]); !least.empty()) {
      texts.insert(texts.begin(), std::move(least));
    }
    co_return texts;
  }

 private:
  std::string task_line() const {
    const bool says_nothing = is_about_failing_tests(steering_.task) && !has_name(steering_.task, part_.name);
    return says_nothing ? "" : concat({"Task: ", steering_.request, "\n\n"});
  }

  std::string prompt_with_bug(std::string_view failure) const {
    return concat({fenced(file_.path, excerpt_.text), describe_failure(focus_, file_.path, failure), task_line(),
                   "Fix the bug in `", part_.name, "`."});
  }

  std::string prompt_without_body() const {
    const std::string shown = replace_all(excerpt_.text, part_.text, "");
    return concat({trim(shown).empty() ? "" : fenced(file_.path, shown), "This test must pass:\n```\n", focus_.setup,
                   focus_.tests, "```\n\n", task_line(), "Write `", part_.name, "`."});
  }

  std::string file_with(std::string_view code) const {
    return concat(
        {text_of_lines(lines_, 0, part_.lines.start), code, text_of_lines(lines_, part_.lines.end, lines_.size())});
  }

  Task<std::string> whole(std::string prompt, int seed) {
    const Blocks reply =
        outline(co_await ask_for_code(steering_, {std::move(prompt), file_.path, code_, signature_, seed}));
    if (const std::string* alone = definition_in(reply, part_.name, code_)) {
      co_return stops_early(code_, *alone) ? file_.text : file_with(*alone);
    }
    // With no prefill to follow, a method comes inside its class or at the margin.
    co_return merge_code(file_.text, text_of_blocks(reply), {file_.path, "", "", excerpt_.text});
  }

  /// The model goes on from each line's lead. Where it nearly agrees with the file, the difference may be the bug.
  Task<Texts> line_by_line() {
    const Lines lines = lines_of(code_);
    const size_t first = lines_of(signature_).size();
    const std::string prompt = prompt_without_body();
    std::multimap<double, std::string> by_distance;
    for (size_t i = first; i < std::min(lines.size(), first + kMaxLinesAsked); ++i) {
      const std::string_view lead = lead_of(lines[i]);
      if (trim(lead).empty() || lines[i].size() < lead.size() + 2) continue;
      const std::string start = concat({text_of_lines(lines, 0, i), lead});
      const std::string_view rest = lines[i].substr(lead.size());
      const std::string own = co_await ask_for_line(steering_, {prompt, file_.path, concat({rest, "\n"}), start});
      const double distance = distance_between(lines[i], concat({lead, own}));
      const bool opens_alike = contains_any(tail(own, 1), ":|{") == contains_any(tail(rest, 1), ":|{");
      if (own.empty() || distance == 0 || distance > kMaxLineDistance || !opens_alike) continue;
      by_distance.emplace(distance, file_with(concat({start, own, "\n", text_of_lines(lines, i + 1, lines.size())})));
    }
    Texts texts;
    for (const auto& [distance, text] : by_distance) {
      if (texts.size() < kMaxProposals) texts.push_back(text);
    }
    co_return texts;
  }

  /// Only a test can tell `>` from `>=`. A swap that passes is likelier to be right than a function written afresh.
  Texts swaps() const {
    Texts texts = with_swapped_operators(std::string_view(code_).substr(signature_.size()));
    texts.resize(std::min(texts.size(), kMaxProposals));
    for (std::string& text : texts) text = file_with(concat({signature_, text}));
    return texts;
  }

  Steering& steering_;
  const Focus& focus_;
  const SourceFile& file_;
  const Part& part_;
  const Lines lines_;
  const std::string code_;
  const std::string_view signature_;
  const Excerpt excerpt_;
};

}  // namespace

bool can_fix_alone(const Steering& steering, const Part& part) {
  return !part.name.empty() && part.text.size() <= steering.excerpt_bytes;
}

Task<Texts> propose_fixes(Steering& steering, const Focus& focus, const SourceFile& file, const Part& part,
                          std::string failure, int round) {
  Fixer fixer(steering, focus, file, part);
  co_return co_await fixer.propose(std::move(failure), round);
}

}  // namespace pipit::coding
