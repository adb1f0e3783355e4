#include "coding/syntax/slips.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "coding/near_miss.h"
#include "coding/syntax/loose_ends.h"
#include "coding/syntax/structure.h"
#include "coding/words.h"

namespace pipit::coding {
namespace {

using Corrections = std::vector<Slip::Correction>;

/// The words of a group are written for one another. A word's later groups are the rarer mistakes.
constexpr std::string_view kConfusions[] = {
    "<,<=,>,>=",  "==,!=",      "===,!==",        "and,or",   "&&,||",     "in,not in", "is,is not", "+,-",
    "*,/",        "+=,-=,=",    "++,--",          "<<,>>",    "&,|,^",     "min,max",   "any,all",   "floor,ceil",
    "true,false", "True,False", "break,continue", "==,<=,>=", "===,<=,>=", "+,*",       "/,//,%"};
constexpr std::string_view kNames = "identifier|property_identifier|field_identifier";
constexpr std::string_view kNumbers = "integer|number|int_literal|integer_literal|float|float_literal";
constexpr std::string_view kStrings = "string|interpreted_string_literal|rune_literal|string_literal|char_literal";
constexpr std::string_view kMembers = "attribute|member_expression|selector_expression|field_expression";
constexpr std::string_view kCalls = "call|call_expression";
constexpr size_t kMaxCorrections = 16;
constexpr size_t kMaxLiteralBytes = 40;

void add(Corrections& corrections, std::string_view text, double prior) {
  const auto known = std::ranges::find(corrections, text, &Slip::Correction::text);
  if (known != corrections.end()) known->prior = std::max(known->prior, prior);
  if (known == corrections.end() && corrections.size() < kMaxCorrections)
    corrections.push_back({std::string(text), prior});
}

/// Adds texts that share a prior between them.
void add_all(Corrections& corrections, std::string_view own, std::vector<std::string> texts, double prior) {
  std::erase(texts, own);
  const size_t count = std::min(Names(texts.begin(), texts.end()).size(), kMaxCorrections);
  for (const std::string& text : texts) add(corrections, text, prior / static_cast<double>(count));
}

bool is_member(const Node& name) { return name.is_in(kMembers) && name.parent->children.back() == &name; }
bool is_called(const Node& name) { return (is_member(name) ? *name.parent : name).is_in(kCalls, "function"); }
std::string_view object_of(const Node& name) { return is_member(name) ? name.parent->children.front()->text : ""; }

bool is_inside(const Node& node, const Node* outer) {
  return outer != nullptr && node.text.data() >= outer->text.data() &&
         node.text.data() < outer->text.data() + outer->text.size();
}

bool is_condition(const Node& node) {
  if (node.is("parenthesized_expression|comparison_operator|boolean_operator|binary_expression") || !node.parent)
    return false;
  const Node& parent = *node.parent;
  const Node* joiner = parent.child("operator");
  return node.field == "condition" || (parent.is("parenthesized_expression") && parent.field == "condition") ||
         parent.is("if_clause") ||
         (joiner != nullptr && joiner != &node && is_listed("and,or,&&,||", joiner->text, ','));
}

class Finder {
 public:
  Finder(const SyntaxTree& tree, std::string_view evidence)
      : tree_(tree), evidence_(evidence), unread_(unread_in(tree.nodes.front())) {
    for (const Node& node : tree.nodes) {
      if (node.is(kNames)) names_.push_back(&node);
      if (is_literal(node)) literals_.push_back(&node);
      if (is_function(node)) unread_by_function_.emplace(&node, unread_in(node));
    }
  }

  void add_slips(const Node& node, std::vector<Slip>& slips) const {
    using enum Slip::Kind;
    const auto keep = [&](Slip::Kind kind, std::string_view text, Corrections corrections) {
      if (!corrections.empty()) slips.push_back({kind, &node, text, std::move(corrections)});
    };
    const bool is_negation = node.is("not_operator|unary_expression") && starts_with_any(node.text, "not |!");
    if (is_negation) {
      keep(condition, node.text, {{std::string(node.children.back()->text), 1}});
    } else if (is_condition(node)) {
      keep(condition, node.text, {{concat({grammar_of(tree_.path) == "python" ? "not " : "!", node.text}), 1}});
    }
    Corrections corrections;
    const std::string_view word = node.text.substr(0, node.text.find(';'));
    if (node.children.empty() && !node.enclosing(kStrings)) add_confusions(word, corrections);
    if (node.is(kNames)) add_names(node, corrections);
    if (is_literal(node)) add_literals(node, corrections);
    keep(kind_of(node), is_literal(node) ? node.text : word, std::move(corrections));
    if (node.is("argument_list|arguments") && node.children.size() == 2 && !node.text.contains("\n")) {
      const std::string_view inner = node.text.substr(1);
      keep(name, inner, {{concat({node.children[1]->text, ", ", node.children[0]->text, ")"}), 0.1}});
    }
  }

 private:
  static bool is_literal(const Node& node) {
    return (node.is(kNumbers) || node.is(kStrings)) && node.text.size() <= kMaxLiteralBytes &&
           !node.is_in("expression_statement");
  }

  static Slip::Kind kind_of(const Node& node) {
    if (node.is(kNames)) return Slip::Kind::name;
    if (is_literal(node) || node.is("true|false|boolean_literal")) return Slip::Kind::constant;
    const bool compares = is_listed("<,<=,>,>=,==,!=,===,!==,and,or,&&,||,in,not in,is,is not", node.text, ',');
    return compares ? Slip::Kind::condition : Slip::Kind::arithmetic;
  }

  bool is_top_level(std::string_view name) const {
    const auto is_outside = [&](const Node* it) { return it->text == name && function_around(*it) == nullptr; };
    return std::ranges::any_of(names_, is_outside) && !tree_.bytes.contains(concat({".", name}));
  }

  static void add_confusions(std::string_view word, Corrections& corrections) {
    double prior = 1;
    for (const std::string_view group : kConfusions) {
      if (!is_listed(group, word, ',')) continue;
      const std::vector<std::string_view> words = split(group, ',');
      add_all(corrections, word, {words.begin(), words.end()}, prior);
      prior /= 4;
    }
  }

  /// The function's other names of its kind, the file's others on the same object, and names that are spelt nearly
  /// alike.
  void add_names(const Node& name, Corrections& corrections) const {
    constexpr double kMisspelt = 0.3;
    const Node* function = function_around(name);
    if (name.is_in("parameters|formal_parameters|parameter_declaration|parameter") ||
        name.is_in("variable_declarator", "name") || is_function(*name.parent))
      return;
    std::map<std::string_view, int> uses;
    std::vector<std::string> near;
    std::vector<std::string> far;
    for (const Node* other : names_) {
      const bool is_alike = is_member(*other) == is_member(name) && is_called(*other) == is_called(name);
      if (is_inside(*other, function) && other->parent != function) {
        ++uses[other->text];
        if (is_alike) near.emplace_back(other->text);
      } else if (is_alike && (is_member(name) ? object_of(*other) == object_of(name) : is_called(name))) {
        far.emplace_back(other->text);
      }
    }
    // A name that the function has only here is likelier to be wrong, and one that it never reads, to be missing.
    for (const std::string_view other : names_in(evidence_)) {
      const bool is_near = uses[name.text] < 2 && other != name.text && distance_between(other, name.text) <= kMisspelt;
      if (is_near && has_name(tree_.bytes, other)) add(corrections, other, 0.2);
    }
    if (!is_member(name)) {
      Names unread = function == nullptr ? Names() : unread_by_function_.at(function);
      for (const std::string& other : unread_) {
        if (!uses.contains(other) && is_top_level(other)) unread.insert(other);
      }
      add_all(corrections, name.text, {unread.begin(), unread.end()}, 1);
    }
    add_all(corrections, name.text, near, 0.5);
    add_all(corrections, name.text, far, 0.1);
  }

  void add_literals(const Node& literal, Corrections& corrections) const {
    const std::string_view own = literal.text;
    constexpr size_t kMaxDigits = 9;
    if (own.size() <= kMaxDigits && std::ranges::all_of(own, is_digit)) {
      const auto number = static_cast<int>(leading_number(own));
      std::vector<std::string> near;
      for (const int other : {number - 1, number + 1, number / 2, number * 2, 0, 1})
        near.push_back(std::to_string(other));
      add_all(corrections, own, near, 0.8);
    }
    if (literal.is(kStrings) && own.size() > 2) add(corrections, concat({tail(own, 1), tail(own, 1)}), 0.2);
    std::vector<std::string> near;
    std::vector<std::string> far;
    for (const Node* other : literals_) {
      if (other->type != literal.type) continue;
      const bool is_quoted =
          other->text.size() > 2 && evidence_.contains(other->text.substr(1, other->text.size() - 2));
      (is_inside(*other, function_around(literal)) || is_quoted ? near : far).emplace_back(other->text);
    }
    add_all(corrections, own, literal.is(kStrings) ? quoted_in_evidence(tail(own, 1)) : numbers_in_evidence(), 0.3);
    add_all(corrections, own, near, 0.3);
    add_all(corrections, own, far, 0.1);
  }

  std::vector<std::string> quoted_in_evidence(std::string_view quote) const {
    std::vector<std::string> texts;
    const std::string plain = replace_all(evidence_, "\"", "'");
    for (const std::string_view line : lines_of(plain)) {
      const std::vector<std::string_view> pieces = split(line, '\'');
      for (size_t i = 1; i + 1 < pieces.size() && texts.size() < kMaxCorrections / 2; i += 2) {
        if (pieces[i].size() <= kMaxLiteralBytes) texts.push_back(concat({quote, pieces[i], quote}));
      }
    }
    return texts;
  }

  std::vector<std::string> numbers_in_evidence() const {
    std::vector<std::string> texts;
    for (size_t at = 1; at < evidence_.size() && texts.size() < kMaxCorrections / 4; ++at) {
      if (!is_digit(evidence_[at]) || !std::string_view(" ([").contains(evidence_.substr(at - 1, 1))) continue;
      const std::string_view number = evidence_.substr(at, evidence_.find_first_not_of("0123456789.", at) - at);
      texts.emplace_back(number.substr(0, number.find_last_not_of('.') + 1));
    }
    return texts;
  }

  const SyntaxTree& tree_;
  std::string_view evidence_;
  /// In the whole file, such as an import that nothing uses.
  Names unread_;
  std::map<const Node*, Names> unread_by_function_;
  std::vector<const Node*> names_;
  std::vector<const Node*> literals_;
};

}  // namespace

bool Slip::reads_name() const {
  return kind == Kind::name && node->is(kNames) && !is_written(is_member(*node) ? *node->parent : *node);
}

bool Slip::may_become(std::string_view name, const SyntaxTree& tree) const {
  const auto is_same = [&](const Node& other) { return other.is(kNames) && other.text == name; };
  // A language's own functions and methods need not be in the file.
  const bool may_exist =
      kind != Kind::name || is_member(*node) || is_called(*node) || std::ranges::any_of(tree.nodes, is_same);
  return may_exist && !name.empty() && name != text && !std::ranges::contains(corrections, name, &Correction::text);
}

std::vector<Slip> slips_in(const SyntaxTree& tree, Chunk lines, std::string_view evidence) {
  const Finder finder(tree, evidence);
  std::vector<Slip> slips;
  for (const Node& node : tree.nodes) {
    const size_t line = tree.line_at(tree.offset_of(node));
    if (node.parent != nullptr && line >= lines.start && line < lines.end) finder.add_slips(node, slips);
  }
  return slips;
}

}  // namespace pipit::coding
