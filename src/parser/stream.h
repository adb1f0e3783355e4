#pragma once

#include <string>
#include <string_view>

#include "parser/attempt.h"

namespace pipit {

/// Follows a reply as it arrives, in time linear in its length.
class ReplyStream {
 public:
  /// What is now safe to show. Text that may turn out to be a call is held back, and so is the last word,
  /// which may be a tool's name. If the reply is chat, the rest of `Reply::text` is still to be shown at its end.
  struct Shown {
    std::string text;
    std::string reasoning;
  };

  /// The tools must outlive the stream.
  explicit ReplyStream(Tools tools);

  Shown push(std::string_view piece);

  /// Whether the reply began with a JSON object, and that object has closed.
  bool has_whole_object() const;

 private:
  enum class Mode { opening, answer, reasoning, thought_line, held };

  void follow_object(std::string_view piece);
  // Each reads on from `scanned_`, and returns false when it needs more text.
  bool open();
  bool scan_answer(Shown& shown);
  bool scan_mark(Shown& shown);
  bool scan_reasoning(Shown& shown);
  /// Where the text stops being certain to be prose.
  size_t safe_end(size_t end) const;
  void release(size_t end, std::string& into);

  parser::Toolbox tools_;
  bool has_wide_names_ = false;
  std::string text_;
  Mode mode_ = Mode::opening;
  std::string_view closer_;
  parser::Surroundings around_;
  size_t scanned_ = 0;
  size_t shown_ = 0;
  /// An unfinished value is read again only once the text is this long, which keeps the work linear.
  size_t retry_at_ = 0;
  size_t unreadable_until_ = 0;
  bool has_shown_text_ = false;

  enum class Brace { before, inside, in_string, escaped, closed, absent };
  Brace brace_ = Brace::before;
  size_t depth_ = 0;
};

}  // namespace pipit
