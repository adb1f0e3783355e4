#pragma once

#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/text.h"
#include "random.h"

namespace pipit {

/// Reads GBNF, to generate from it and to match against it. Character classes cover ASCII only.
class Gbnf {
 public:
  explicit Gbnf(const std::string& text) {
    for (const std::string_view line : split(trim(text), '\n')) {
      const size_t sign = line.find(" ::= ");
      rest_ = line.substr(sign + 5);
      const bool is_new = rules_.emplace(line.substr(0, sign), alternatives()).second;
      if (!is_new || !rest_.empty()) throw std::runtime_error(concat({"Bad rule: ", line}));
    }
  }

  std::string generate(Choices& choices) const {
    std::string text;
    emit(rules_.at("root"), choices, text);
    return text;
  }

  bool accepts(std::string_view text) const { return advance(rules_.at("root"), text, {0}).contains(text.size()); }

 private:
  using Positions = std::set<size_t>;

  struct Node {
    enum Kind { literal, one_of_bytes, reference, sequence, choice, repeat } kind;
    std::string text;
    std::vector<Node> children;
    size_t fewest = 0;
    size_t most = 0;
  };

  static constexpr size_t kUnbounded = 1'000'000;
  /// Past this length, generation takes the short way out of recursive rules.
  static constexpr size_t kLongEnough = 400;

  bool take(char c) {
    const bool found = rest_.starts_with(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  std::string take_while(bool (*wanted)(char)) {
    std::string taken;
    while (!rest_.empty() && wanted(rest_[0])) taken += next();
    return taken;
  }

  char next() {
    const char c = rest_.at(0);
    rest_.remove_prefix(1);
    return c;
  }

  char character() {
    if (!take('\\')) return next();
    if (!take('x')) return next();
    return static_cast<char>(std::stoi(std::string{next(), next()}, nullptr, 16));
  }

  Node alternatives() {
    Node node{Node::choice};
    do {
      Node& terms = node.children.emplace_back(Node{Node::sequence});
      for (take_while(is_space); !rest_.empty() && rest_[0] != '|' && rest_[0] != ')'; take_while(is_space)) {
        terms.children.push_back(repeated(term()));
      }
    } while (take('|'));
    return node;
  }

  Node term() {
    Node node{Node::literal};
    if (take('(')) {
      node = alternatives();
      if (!take(')')) throw std::runtime_error("Unclosed group");
    } else if (take('"')) {
      while (!take('"')) node.text += character();
    } else if (take('[')) {
      node = byte_class();
    } else {
      node = {Node::reference, take_while([](char c) { return is_letter(c) || is_digit(c); })};
      if (node.text.empty()) throw std::runtime_error(concat({"Bad term: ", rest_}));
    }
    return node;
  }

  Node byte_class() {
    const bool is_negated = take('^');
    std::string listed;
    while (!take(']')) {
      const char low = character();
      const char high = !rest_.starts_with("-]") && take('-') ? character() : low;
      for (char c = low; c <= high; ++c) listed += c;
    }
    Node node{Node::one_of_bytes};
    for (char c = 0; c < 127; ++c) node.text.append((!listed.contains(c)) == is_negated ? 1 : 0, c);
    return node;
  }

  Node repeated(Node node) {
    if (take('?')) return {Node::repeat, "", {std::move(node)}, 0, 1};
    if (take('*')) return {Node::repeat, "", {std::move(node)}, 0, kUnbounded};
    if (!take('{')) return node;
    const size_t fewest = std::stoul(take_while(is_digit));
    const size_t most = take(',') ? std::stoul(take_while(is_digit)) : fewest;
    take('}');
    return {Node::repeat, "", {std::move(node)}, fewest, most};
  }

  void emit(const Node& node, Choices& choices, std::string& text) const {
    if (node.kind == Node::literal) text += node.text;
    if (node.kind == Node::one_of_bytes) text += node.text[choices.below(node.text.size())];
    if (node.kind == Node::reference) emit(rules_.at(node.text), choices, text);
    if (node.kind == Node::choice) emit(node.children[choices.below(node.children.size())], choices, text);
    for (size_t i = 0; node.kind == Node::sequence && i < node.children.size(); ++i)
      emit(node.children[i], choices, text);
    for (size_t i = 0; node.kind == Node::repeat && i < node.most; ++i) {
      if (i >= node.fewest && (text.size() > kLongEnough || choices.one_in(3))) break;
      emit(node.children[0], choices, text);
    }
  }

  /// Where a match of `node` can end, if it starts at any of `from`.
  Positions advance(const Node& node, std::string_view text, Positions from) const {
    if (from.empty()) return from;
    if (node.kind == Node::reference) return advance(rules_.at(node.text), text, from);
    Positions ends;
    for (const size_t at : from) {
      if (node.kind == Node::literal && text.substr(at).starts_with(node.text)) ends.insert(at + node.text.size());
      if (node.kind == Node::one_of_bytes && at < text.size() && node.text.contains(text.substr(at, 1)))
        ends.insert(at + 1);
    }
    for (const Node& child : node.children) {
      if (node.kind == Node::choice) ends.merge(advance(child, text, from));
      if (node.kind == Node::sequence) ends = from = advance(child, text, from);
    }
    for (size_t count = 0; node.kind == Node::repeat && count <= node.most && !from.empty(); ++count) {
      if (count >= node.fewest) ends.insert(from.begin(), from.end());
      from = advance(node.children[0], text, from);
    }
    return ends;
  }

  std::map<std::string, Node> rules_;
  std::string_view rest_;
};

}  // namespace pipit
