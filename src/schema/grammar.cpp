// GBNF's own syntax. grammar_values.cpp turns schemas into it.
#include "schema/grammar.h"

#include <algorithm>
#include <set>
#include <span>

#include "base/text.h"

namespace pipit {
namespace {

/// A part of a sequence. Each character of a literal is a term of its own.
struct Term {
  enum class Kind { character, whole, alternatives };

  Kind kind;
  std::string_view text;

  auto operator<=>(const Term&) const = default;
};

using Terms = std::vector<Term>;

/// Beyond this many forks in a row, alternatives are listed whole: parsers of GBNF recurse into groups.
constexpr int kMaxForks = 24;

/// The end of the literal or character class that opens at `at`.
size_t quoted_end(std::string_view text, size_t at) {
  const char closer = text[at] == '"' ? '"' : ']';
  for (++at; at < text.size() && text[at] != closer; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at + 1, text.size());
}

/// The end of the term that starts at `at`, with any repetition after it.
size_t term_end(std::string_view text, size_t at) {
  for (int depth = 0; at < text.size() && (depth > 0 || !is_space(text[at]));) {
    depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    at = text[at] == '"' || text[at] == '[' ? quoted_end(text, at) : at + 1;
  }
  return at;
}

bool is_literal(std::string_view term) { return term.starts_with('"') && quoted_end(term, 0) == term.size(); }

void add_characters(std::string_view content, Terms& terms) {
  for (size_t at = 0; at < content.size();) {
    const size_t start = at;
    if (content[at] == '\\' && at + 1 < content.size()) {
      const char kind = content[at + 1];
      at += kind == 'x' ? 4 : kind == 'u' ? 6 : kind == 'U' ? 10 : 2;
    } else {
      next_character(content, at);
    }
    terms.push_back({Term::Kind::character, content.substr(start, at - start)});
  }
}

Terms terms_of(std::string_view expression) {
  Terms terms;
  for (size_t at = 0; at < expression.size(); ++at) {
    const size_t end = term_end(expression, at);
    const std::string_view term = expression.substr(at, end - at);
    if (term == "|") return {{Term::Kind::alternatives, expression}};
    if (is_literal(term)) {
      add_characters(term.substr(1, term.size() - 2), terms);
    } else if (!term.empty()) {
      terms.push_back({Term::Kind::whole, term});
    }
    at = end;
  }
  return terms;
}

std::string sequence(std::span<const Term> terms) {
  std::string text;
  bool in_literal = false;
  for (const Term& term : terms) {
    const bool is_character = term.kind == Term::Kind::character;
    if (!in_literal || !is_character) text.append(in_literal ? "\" " : text.empty() ? "" : " ");
    if (!in_literal && is_character) text += '"';
    if (term.kind == Term::Kind::alternatives) {
      text += concat({"(", term.text, ")"});
    } else {
      text += term.text;
    }
    in_literal = is_character;
  }
  return in_literal ? text + '"' : text;
}

/// Any of `options`, which are sorted, distinct, and agree on their first `shared` terms. Those are left out.
std::string merged(std::span<const Terms> options, size_t shared, int forks) {
  std::vector<std::string> branches;
  while (!options.empty()) {
    const Terms& first = options.front();
    size_t count = 1;
    while (forks < kMaxForks && shared < first.size() && count < options.size() &&
           options[count][shared] == first[shared]) {
      ++count;
    }
    const size_t common = std::ranges::mismatch(first, options[count - 1]).in1 - first.begin();
    std::string branch = sequence(std::span(first).subspan(shared, common - shared));
    if (count > 1) branch += " " + merged(options.first(count), common, forks + 1);
    branches.push_back(branch.empty() ? R"("")" : branch);
    options = options.subspan(count);
  }
  return concat({"(", join(branches, " | "), ")"});
}

}  // namespace

std::string Grammar::literal(std::string_view text) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string escaped = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20) {
      escaped += concat({"\\x", kHex.substr(byte / 16, 1), kHex.substr(byte % 16, 1)});
    } else {
      escaped.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
    }
  }
  return escaped + "\"";
}

std::string Grammar::choice(const std::vector<std::string>& expressions) {
  if (expressions.empty()) return literal("");
  std::set<Terms> sorted;
  for (const std::string& expression : expressions) sorted.insert(terms_of(expression));
  return merged(std::vector<Terms>(sorted.begin(), sorted.end()), 0, 0);
}

std::string Grammar::rule(const std::string& expression) {
  std::string& name = names_[expression];
  if (name.empty()) {
    name = new_name();
    define(name, expression);
  }
  return name;
}

std::string Grammar::any_string() {
  // A code that is a character, or a surrogate pair: never half of one.
  const std::string code = rule(R"(([0-9a-ce-fA-CE-F] [0-9a-fA-F] | [dD] [0-7] | )"
                                R"([dD] [89abAB] [0-9a-fA-F]{2} "\\u" [dD] [c-fC-F]) [0-9a-fA-F]{2})");
  const std::string character = rule(concat({R"([^"\\\x00-\x1F] | "\\" (["\\/bfnrt] | "u" )", code, ")"}));
  return rule(concat({R"("\"" )", character, R"(* "\"")"}));
}

std::string Grammar::text(const std::string& root) const { return concat({"root ::= ", root, "\n", definitions_}); }

std::string Grammar::new_name() { return "r" + std::to_string(++rule_count_); }

void Grammar::define(const std::string& name, const std::string& expression) {
  definitions_ += concat({name, " ::= ", expression, "\n"});
}

}  // namespace pipit
