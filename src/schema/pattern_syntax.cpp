#include "schema/pattern_syntax.h"

#include <algorithm>

#include "base/text.h"

namespace pipit {
namespace {

using Kind = PatternNode::Kind;

constexpr int kMaxNesting = 64;
/// More than any text has characters.
constexpr size_t kMaxCount = 100'000'000;
constexpr std::string_view kHex = "0123456789abcdefABCDEF";

class PatternParser {
 public:
  explicit PatternParser(std::string_view pattern) : rest_(pattern) {}

  Result<PatternNode> run() {
    PatternNode whole = choice(0);
    if (!rest_.empty()) refuse("unbalanced brackets");
    if (!problem_.empty()) return Failure{problem_};
    return whole;
  }

 private:
  void refuse(std::string_view problem) {
    if (problem_.empty()) problem_ = problem;
    rest_ = {};
  }

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  /// Takes from `least` to `most` of these bytes, or else none.
  bool take_run(std::string_view bytes, size_t least, size_t most) {
    const std::string_view ahead = rest_.substr(0, most);
    const size_t length = std::min(ahead.find_first_not_of(bytes), ahead.size());
    if (length >= least) rest_.remove_prefix(length);
    return length >= least;
  }

  void take_through(char last) { rest_.remove_prefix(std::min(rest_.find(last), rest_.size() - 1) + 1); }

  char32_t take_character() {
    size_t length = 0;
    const char32_t character = rest_.empty() ? 0 : next_character(rest_, length);
    rest_.remove_prefix(length);
    return character;
  }

  bool take_count(size_t& count) {
    if (rest_.empty() || !is_digit(rest_[0])) return false;
    for (count = 0; !rest_.empty() && is_digit(rest_[0]);)
      count = std::min(count * 10 + (take_character() - '0'), kMaxCount);
    return true;
  }

  PatternNode choice(int depth) {
    PatternNode node{Kind::choice};
    do {
      PatternNode& sequence = node.parts.emplace_back(PatternNode{Kind::sequence});
      while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') sequence.parts.push_back(repeated(atom(depth)));
    } while (take("|"));
    return node;
  }

  PatternNode repeated(PatternNode part) {
    PatternNode node{.kind = Kind::repeat, .most = PatternNode::kUnbounded};
    if (take("+")) {
      node.least = 1;
    } else if (take("?")) {
      node.most = 1;
    } else if (!take("*") && !take_bounds(node)) {
      return part;
    }
    // Laziness changes which match is found, but not whether there is one.
    take("?");
    node.parts.push_back(std::move(part));
    return node;
  }

  /// A brace that begins no bounds is a plain character.
  bool take_bounds(PatternNode& node) {
    const std::string_view before = rest_;
    if (take("{") && take_count(node.least)) {
      if (take(",")) {
        take_count(node.most);
      } else {
        node.most = node.least;
      }
      if (take("}")) return true;
    }
    rest_ = before;
    return false;
  }

  PatternNode atom(int depth) {
    if (take("^")) return {Kind::start};
    if (take("$")) return {Kind::end};
    if (take("\\b")) return {Kind::word_edge};
    if (take("\\B")) return {.kind = Kind::word_edge, .is_negated = true};
    if (take("(")) return group(depth + 1);
    const std::string_view before = rest_;
    if (take("[")) {
      while (!rest_.empty() && !take("]")) {
        take("\\");
        take_character();
      }
    } else if (take("\\")) {
      take_escape();
    } else if (!take(".")) {
      return {.kind = Kind::character, .character = take_character()};
    }
    return {.kind = Kind::set, .source = std::string(before.substr(0, before.size() - rest_.size()))};
  }

  void take_escape() {
    if (take_run("123456789", 1, 1) || take("k<")) {
      refuse("a backreference");
    } else if (rest_.starts_with("p{") || rest_.starts_with("P{") || rest_.starts_with("u{")) {
      take_through('}');
    } else if (take("u")) {
      const std::string code = to_lower(rest_.substr(0, 2));
      const bool is_half = take_run(kHex, 4, 4) && code >= "d8" && code <= "db";
      if (is_half && take("\\u")) take_run(kHex, 4, 4);
    } else if (take("x")) {
      take_run(kHex, 2, 2);
    } else if (take("0")) {
      take_run("01234567", 0, 2);
    } else {
      take("c");
      take_character();
    }
  }

  PatternNode group(int depth) {
    PatternNode node{Kind::sequence};
    node.is_negated = rest_.starts_with("?!") || rest_.starts_with("?<!");
    if (take("?=") || take("?!")) {
      node.kind = Kind::ahead;
    } else if (take("?<=") || take("?<!")) {
      node.kind = Kind::behind;
    } else if (rest_.starts_with("?<")) {
      take_through('>');
    } else if (!take("?:") && take("?")) {
      refuse("inline flags");
    }
    if (depth > kMaxNesting) refuse("groups nested over 64 deep");
    node.parts.push_back(choice(depth));
    if (!take(")")) refuse("unbalanced brackets");
    return node;
  }

  std::string_view rest_;
  std::string problem_;
};

}  // namespace

Result<PatternNode> parse_pattern(std::string_view pattern) { return PatternParser(pattern).run(); }

}  // namespace pipit
