#include "schema/pattern.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/text.h"
#include "schema/pattern_syntax.h"

namespace pipit {
namespace {

using Kind = PatternNode::Kind;
/// One flag for each place in a text: before each character, and at the end.
using Places = std::vector<bool>;

constexpr size_t kBaseSteps = 20'000'000;
constexpr size_t kStepsPerByte = 50;
constexpr size_t kStepsToAskHost = 40;
constexpr size_t kMaxStates = 1'000'000;
constexpr size_t kMaxSetsKept = 1024;

PatternEngine engine = nullptr;

/// The host's answers about a set: for all of ASCII, and for the latest other character.
struct Membership {
  std::array<std::optional<bool>, 129> known;
  char32_t latest_other = 0;
};

/// Runs Thompson's automaton for a pattern over one text. A lookaround is a pass of its own, which finds every place
/// where it holds.
class Matcher {
 public:
  explicit Matcher(const std::string& text) : limit_(kBaseSteps + kStepsPerByte * text.size()) {
    for (size_t at = 0; at < text.size();) text_.push_back(next_character(text, at));
    if (memberships().size() > kMaxSetsKept) memberships().clear();
  }

  std::optional<bool> finds(const PatternNode& pattern) {
    const Places ends = ends_of(pattern, false);
    if (is_spent()) return std::nullopt;
    return std::find(ends.begin(), ends.end(), true) != ends.end();
  }

  size_t steps() const { return steps_; }

 private:
  /// With no node, it leads to both `next` and `other`.
  struct State {
    const PatternNode* node;
    size_t next;
    size_t other = 0;
    Membership* membership = nullptr;
    /// One more than the place at which it was last reached.
    size_t seen = 0;
  };
  struct Automaton {
    bool is_backward;
    /// The first one accepts.
    std::vector<State> states = {{nullptr, 0}};

    size_t add(State state) {
      states.push_back(state);
      return states.size() - 1;
    }
  };

  static std::map<std::string, Membership>& memberships() {
    static std::map<std::string, Membership> all;
    return all;
  }

  bool is_spent() const { return steps_ > limit_; }

  /// Adds the states that match `node` and then go to `next`. Returns the first.
  size_t build(Automaton& automaton, const PatternNode& node, size_t next) {
    steps_ = automaton.states.size() > kMaxStates ? limit_ + 1 : steps_ + 1;
    if (is_spent()) return next;
    const std::vector<PatternNode>& parts = node.parts;
    if (node.kind == Kind::repeat) return build_repeat(automaton, node, next);
    if (node.kind == Kind::sequence) {
      for (size_t i = 0; i < parts.size(); ++i) {
        next = build(automaton, parts[automaton.is_backward ? i : parts.size() - 1 - i], next);
      }
      return next;
    }
    if (node.kind == Kind::choice) {
      size_t first = build(automaton, parts[0], next);
      for (size_t i = 1; i < parts.size(); ++i)
        first = automaton.add({nullptr, first, build(automaton, parts[i], next)});
      return first;
    }
    if ((node.kind == Kind::ahead || node.kind == Kind::behind) && !lookarounds_.contains(&node)) {
      lookarounds_[&node] = ends_of(parts[0], node.kind == Kind::ahead);
    }
    return automaton.add({&node, next, 0, node.kind == Kind::set ? &memberships()[node.source] : nullptr});
  }

  /// Counts beyond the text's length make no difference, so a generous bound costs nothing.
  size_t build_repeat(Automaton& automaton, const PatternNode& node, size_t next) {
    const PatternNode& part = node.parts[0];
    size_t first = next;
    if (node.most > text_.size()) {
      first = automaton.add({nullptr, next});
      const size_t again = build(automaton, part, first);
      automaton.states[first].other = again;
    } else {
      for (size_t i = node.least; i < node.most && !is_spent(); ++i) {
        first = automaton.add({nullptr, next, build(automaton, part, first)});
      }
    }
    for (size_t i = 0; i < std::min(node.least, text_.size() + 1) && !is_spent(); ++i)
      first = build(automaton, part, first);
    return first;
  }

  /// The places at which a match ends, wherever it began. Going backward, those are where it begins in the text.
  Places ends_of(const PatternNode& pattern, bool is_backward) {
    Automaton automaton{is_backward};
    const size_t first = build(automaton, pattern, 0);
    Places ends(text_.size() + 1);
    std::vector<size_t> reached;
    std::vector<size_t> moved;
    for (size_t done = 0; done <= text_.size() && !is_spent(); ++done) {
      const size_t place = is_backward ? text_.size() - done : done;
      for (reached.push_back(first); !reached.empty(); ++steps_) {
        const size_t index = reached.back();
        reached.pop_back();
        State& state = automaton.states[index];
        if (state.seen == place + 1) continue;
        state.seen = place + 1;
        if (index == 0) {
          ends[place] = true;
        } else if (state.node == nullptr) {
          reached.push_back(state.next);
          reached.push_back(state.other);
        } else if (state.node->kind > Kind::set) {
          if (holds(*state.node, place)) reached.push_back(state.next);
        } else if (done < text_.size() && accepts(state, text_[is_backward ? place - 1 : place])) {
          moved.push_back(state.next);
        }
      }
      reached.swap(moved);
    }
    return ends;
  }

  bool holds(const PatternNode& assertion, size_t place) {
    if (assertion.kind == Kind::start) return place == 0;
    if (assertion.kind == Kind::end) return place == text_.size();
    if (assertion.kind != Kind::word_edge) return lookarounds_[&assertion][place] != assertion.is_negated;
    return ((place > 0 && is_in_word(place - 1)) != is_in_word(place)) != assertion.is_negated;
  }

  bool is_in_word(size_t index) const {
    const char c = index < text_.size() && text_[index] < 0x80 ? static_cast<char>(text_[index]) : ' ';
    return is_letter(c) || is_digit(c) || c == '_';
  }

  bool accepts(const State& state, char32_t character) {
    if (state.membership == nullptr) return character == state.node->character;
    auto& [known, latest_other] = *state.membership;
    const bool is_other = character >= known.size() - 1;
    std::optional<bool>& answer = is_other ? known.back() : known[character];
    if (!answer || (is_other && latest_other != character)) {
      std::string text;
      append_character(text, character);
      // A set that is valid only without the "u" flag sees some characters as two.
      answer = engine(concat({"^", state.node->source, "+$"}), text).value_or(false);
      if (is_other) latest_other = character;
      steps_ += kStepsToAskHost;
    }
    return *answer;
  }

  std::vector<char32_t> text_;
  size_t limit_;
  size_t steps_ = 0;
  std::map<const PatternNode*, Places> lookarounds_;
};

}  // namespace

void set_pattern_engine(PatternEngine host) { engine = host; }

std::string pattern_expectation(const std::string& pattern) {
  if (engine == nullptr || !engine(pattern, "").has_value()) return "a JavaScript regular expression";
  const Result<PatternNode> parsed = parse_pattern(pattern);
  return parsed ? "" : concat({"a regular expression without ", parsed.failure().message});
}

std::optional<bool> match_pattern(const std::string& pattern, const std::string& text, size_t& steps) {
  const Result<PatternNode> parsed = parse_pattern(pattern);
  if (engine == nullptr || !parsed) return std::nullopt;
  Matcher matcher(text);
  const std::optional<bool> found = matcher.finds(*parsed);
  steps += matcher.steps();
  return found;
}

std::optional<bool> match_pattern(const std::string& pattern, const std::string& text) {
  size_t steps = 0;
  return match_pattern(pattern, text, steps);
}

}  // namespace pipit
