#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "parser/literal.h"
#include "parser/reply.h"

namespace pipit::parser {

inline constexpr size_t kMaxCalls = 128;
inline constexpr std::string_view kTooLongHint = "Your reply is longer than 8 MiB. Send a shorter one.";
inline constexpr std::string_view kTooManyHint = "Your reply has more than 128 calls. Send fewer.";

/// A call as it was written, before its tool is looked up and its arguments are checked.
struct Draft {
  std::string name;
  Arguments arguments;
};

/// A stretch of a reply that is, or may be, one or more calls.
struct Attempt {
  enum class Form {
    /// A marker says that this is a call, wherever it stands.
    tagged,
    /// JSON that has the members of a call.
    json,
    /// `name(...)`.
    function,
    /// `[name(...)]` or `[name, {...}]`.
    list,
    /// JSON that is no call.
    data,
  };

  Form form = Form::tagged;
  size_t begin = 0;
  /// It stands at the attempt's end, or at its fault.
  Cursor in;
  std::vector<Draft> drafts;
  std::string thought;
  bool has_bare_word = false;
  /// For data, its value.
  Json data;
};

/// The offered tools, by name.
class Toolbox {
 public:
  explicit Toolbox(Tools tools) : tools_(tools) {}

  Tools all() const { return tools_; }
  /// The tool with this name, which may stand in a namespace that models add, such as `functions.`.
  const Tool* find(std::string_view name) const;
  /// As `find`, or else the only tool of which this is another spelling, or the part after a dot.
  const Tool* resolve(std::string_view name) const;

 private:
  const Tool* exact(std::string_view name) const;

  Tools tools_;
  // Made on first use: most replies never need them.
  mutable std::map<std::string_view, const Tool*> by_name_;
  mutable std::map<std::string, const Tool*> by_spelling_;
};

/// What is known of the text around a position.
struct Surroundings {
  /// Nothing before this belongs to the attempt.
  size_t floor = 0;
  /// Where the answer's first word or value stands.
  size_t opening = 0;
  bool allows_untagged = true;
  bool allows_text_form = true;
  bool in_fence = false;
  /// The reply began with `Thought:`.
  bool has_thought = false;
  bool cut_off = false;
};

/// Whether `read_attempt` can find anything at this character.
inline bool may_mark_attempt(char c) { return c == '[' || c == '<' || c == '{' || c == '(' || c == ':' || c == '`'; }

/// The attempt that the character at `at` gives away, if any. It may begin earlier, as `name(` does.
std::optional<Attempt> read_attempt(std::string_view text, size_t at, const Toolbox& tools, const Surroundings& around);

/// Looks up each tool, repairs and checks its arguments, and makes the reply a call or broken.
Reply settle(std::vector<Attempt>& attempts, const Toolbox& tools, const ParseOptions& options);

Reply broken_reply(std::string_view hint);

}  // namespace pipit::parser
