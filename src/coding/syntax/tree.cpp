#include "coding/syntax/tree.h"

#include <algorithm>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/paths.h"
#include "coding/syntax/newer_syntax.h"
#include "coding/words.h"
#include "effects/coding.h"

namespace pipit::coding {
namespace {

using Parsed = OutcomeOf<effects::Parse::Gives>;

effects::Parse parse_request(std::string_view grammar, std::string_view bytes, bool wants_nodes) {
  return {{.grammar = grammar, .bytes = to_byte_string(bytes), .errors_only = !wants_nodes}};
}

Task<Parsed> parse(Host& host, std::string_view grammar, std::string_view bytes, bool wants_nodes) {
  Parsed parsed = co_await host.attempt(parse_request(grammar, bytes, wants_nodes));
  if (parsed.failed() || !parsed->has_errors()) co_return parsed;
  const std::string older = in_older_syntax(grammar, bytes);
  if (older == bytes) co_return parsed;
  co_return co_await host.attempt(parse_request(grammar, older, wants_nodes));
}

}  // namespace

bool Node::is(std::string_view types) const { return is_listed(types, type); }

bool Node::is_in(std::string_view types, std::string_view as_field) const {
  return parent != nullptr && parent->is(types) && (as_field.empty() || field == as_field);
}

const Node* Node::child(std::string_view in_field) const {
  const auto found = std::ranges::find(children, in_field, &Node::field);
  return found == children.end() ? nullptr : *found;
}

const Node* Node::enclosing(std::string_view types) const {
  const Node* node = parent;
  while (node != nullptr && !node->is(types)) node = node->parent;
  return node;
}

size_t SyntaxTree::line_at(size_t offset) const {
  return std::ranges::upper_bound(line_starts, offset) - line_starts.begin() - 1;
}

std::string SyntaxTree::place_of(const Node& node) const {
  return concat({path, ":", std::to_string(1 + line_at(offset_of(node)))});
}

std::string_view grammar_of(std::string_view path) {
  constexpr std::string_view kGrammars[][2] = {{"py|pyi", "python"},
                                               {"js|mjs|cjs|jsx", "javascript"},
                                               {"ts|mts|cts", "typescript"},
                                               {"tsx", "tsx"},
                                               {"go", "go"},
                                               {"rs", "rust"}};
  for (const auto& [extensions, grammar] : kGrammars) {
    if (is_listed(extensions, extension_of(path))) return grammar;
  }
  return {};
}

Task<Result<std::shared_ptr<const SyntaxTree>>> parse_file(Host& host, std::string path, std::string bytes) {
  const auto parsed = co_await parse(host, grammar_of(path), bytes, true);
  if (parsed.failed()) co_return Failure{concat({path, " could not be parsed: ", parsed.message()})};
  const auto tree = std::make_shared<SyntaxTree>();
  *tree = {std::move(path), std::move(bytes), {}, parsed->has_errors(), parsed->words()};
  tree->line_starts.push_back(0);
  for (size_t at = 0; at < tree->bytes.size(); ++at) {
    if (tree->bytes[at] == '\n') tree->line_starts.push_back(at + 1);
  }
  // `ParsedFile` in bindings/coding/parse.ts has the layout.
  constexpr size_t kNumbersPerNode = 5;
  const Json& numbers = parsed->nodes();
  tree->nodes.resize(numbers.size() / kNumbersPerNode);
  for (size_t i = 0; i < tree->nodes.size(); ++i) {
    const auto number = [&](size_t which) { return numbers[i * kNumbersPerNode + which].get<size_t>(); };
    Node& node = tree->nodes[i];
    node.type = tree->words[number(0)];
    node.field = tree->words[number(1)];
    node.text = std::string_view(tree->bytes).substr(number(2), number(3) - number(2));
    if (i == 0) continue;
    node.parent = &tree->nodes[number(4)];
    if (!node.is("comment|line_comment|block_comment")) tree->nodes[number(4)].children.push_back(&node);
  }
  co_return std::shared_ptr<const SyntaxTree>(tree);
}

Failure cannot_follow(const SyntaxTree& tree) {
  // A token that is only missing leaves no such node.
  const auto error = std::ranges::find(tree.nodes, std::string_view("ERROR"), &Node::type);
  return {concat({tree.path, " has a syntax error, or syntax that is too new, ",
                  error == tree.nodes.end() ? "" : concat({"at ", tree.place_of(*error), ", "}),
                  "so its names cannot be followed."})};
}

Task<bool> may_parse(Host& host, std::string path, std::string bytes) {
  if (grammar_of(path).empty()) co_return true;
  const auto parsed = co_await parse(host, grammar_of(path), bytes, false);
  co_return !parsed->has_errors();
}

}  // namespace pipit::coding
