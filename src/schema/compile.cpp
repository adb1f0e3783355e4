#include "schema/compile.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "base/text.h"
#include "schema/keywords.h"
#include "schema/pattern.h"
#include "schema/values.h"

namespace pipit {
namespace {

constexpr size_t kMaxNodes = 50'000;
/// How many schemas may apply to one value, each through the last.
constexpr int kMaxChain = 32;

bool is_schema(const Json& value) { return value.is_object() || value.is_boolean(); }
bool is_texts(const Json& value) {
  return value.is_array() && std::ranges::all_of(items_of(value), [](const Json& item) { return item.is_string(); });
}
bool negates(std::string_view name) {
  return name == "not" || name == "if" || name == "oneOf" || name == "maxContains";
}
bool is_types(const Json& value) {
  return type_named(value) != 0 || (!items_of(value).empty() && std::ranges::all_of(items_of(value), type_named));
}

/// What the value should have been, or nothing when it is well formed.
std::string expectation(KeywordValue kind, const Json& value) {
  using enum KeywordValue;
  switch (kind) {
    case flag: return value.is_boolean() ? "" : "true or false";
    case text: return value.is_string() ? "" : "a string";
    case texts: return is_texts(value) ? "" : "a list of property names";
    case list: return value.is_array() ? "" : "a list";
    case count: return type_of(value) == kIntegerType && value.get<double>() >= 0 ? "" : "a whole number, 0 or more";
    case number: return value.is_number() ? "" : "a number";
    case positive: return value.is_number() && value.get<double>() > 0 ? "" : "a number above 0";
    case exclusive_bound: return value.is_number() || value.is_boolean() ? "" : "a number";
    case types: return is_types(value) ? "" : "string, number, integer, boolean, array, object or null";
    case pattern: return value.is_string() ? pattern_expectation(as_text(value)) : "a string";
    case schema_list: return items_of(value).empty() ? "a list of one or more schemas" : "";
    case schema_map:
    case pattern_map:
    case dependencies: return value.is_object() ? "" : "an object";
    default: return "";
  }
}

/// The schemas in a keyword's value, each with the step of a JSON pointer that leads to it.
std::vector<std::pair<std::string, const Json*>> subschemas(KeywordValue kind, const Json& value) {
  using enum KeywordValue;
  std::vector<std::pair<std::string, const Json*>> found;
  if (kind == schema || (kind == items && !value.is_array())) {
    found.emplace_back("", &value);
  } else if (kind == schema_list || kind == items) {
    for (const Json& item : items_of(value)) found.emplace_back("/" + std::to_string(found.size()), &item);
  } else if (kind == schema_map || kind == pattern_map || kind == dependencies) {
    for (const auto& [name, item] : members_of(value)) {
      if (kind != dependencies || !is_texts(item)) found.emplace_back("/" + name, &item);
    }
  }
  return found;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
    decoded += escaped ? static_cast<char>(byte) : text[i];
    i += escaped ? 2 : 0;
  }
  return decoded;
}

const Json* follow_pointer(const Json* node, std::string_view pointer) {
  if (pointer.empty()) return node;
  for (const std::string_view step : split(pointer.substr(1), '/')) {
    if (node == nullptr) break;
    size_t index = 0;
    const char* end = step.data() + step.size();
    const auto number = std::from_chars(step.data(), step.data() + step.size(), index);
    const bool is_item = number.ec == std::errc() && number.ptr == end && index < items_of(*node).size();
    node = is_item ? &items_of(*node)[index] : find_member(*node, replace_all(replace_all(step, "~1", "/"), "~0", "~"));
  }
  return node;
}

class Compiler {
 public:
  Compiler(const Json& document, bool refuses_negation) : refuses_negation_(refuses_negation) {
    named_[""] = &document;
    visit(document, "#", "");
    // Resolving can add to the list, when a reference points inside an annotation.
    for (size_t i = 0; i < pending_.size() && !flaw; ++i) resolve(Pending(pending_[i]));
    for (const Pending& reference : pending_) {
      if (!flaw && chain_length(*reference.node, 0) > kMaxChain) {
        refuse({reference.node, "$ref", reference.place,
                "\"$ref\" leads back to itself, or through more than 32 schemas, for one value"});
      }
    }
  }

  std::optional<Flaw> flaw;
  References references;

 private:
  struct Pending {
    const Json* node;
    std::string place;
    /// The nearest `$id` around it.
    std::string base;
  };

  void refuse(Flaw found) {
    if (!flaw) flaw = std::move(found);
  }

  void visit(const Json& node, const std::string& place, std::string base) {
    if (!is_schema(node)) refuse({&node, "", place, concat({"a schema must be an object, not ", show(node)})});
    if (!visited_.insert(&node).second) return;
    if (visited_.size() > kMaxNodes) refuse({named(""), "", "#", "a schema may have at most 50,000 parts"});
    if (flaw) return;

    const std::string& id = text_of(node, "$id");
    if (!id.empty() && id[0] != '#') named_[base = id.substr(0, id.find('#'))] = &node;
    if (id.starts_with('#') && id.size() > 1) named_[base + id] = &node;
    if (const std::string& anchor = text_of(node, "$anchor"); !anchor.empty()) named_[base + "#" + anchor] = &node;
    if (member(node, "$ref").is_string()) pending_.push_back({&node, place, base});
    for (const auto& [name, value] : members_of(node)) visit_keyword(node, name, value, place, base);
  }

  void visit_keyword(const Json& node, const std::string& name, const Json& value, const std::string& place,
                     const std::string& base) {
    const auto refuse_keyword = [&](std::initializer_list<std::string_view> words) {
      refuse({&node, name, place, concat(words)});
    };
    const Keyword* keyword = find_keyword(name);
    if (keyword == nullptr || (refuses_negation_ && negates(name))) {
      refuse_keyword({quote(name), " is not a keyword that Pipit can check. Correct it, remove it, or start it ",
                      R"(with "x-" to make it a note. Arguments belong under "properties")"});
      return;
    }
    if (const std::string expected = expectation(keyword->value, value); !expected.empty()) {
      refuse_keyword({quote(name), " must be ", expected, ", not ", show(value)});
    }
    for (const auto& [step, child] : subschemas(keyword->value, value)) {
      const std::string expected =
          keyword->value == KeywordValue::pattern_map ? pattern_expectation(step.substr(1)) : "";
      if (!expected.empty()) refuse_keyword({quote(step.substr(1)), " must be ", expected});
      visit(*child, concat({place, "/", name, step}), base);
    }
  }

  const Json* named(const std::string& name) const {
    const auto found = named_.find(name);
    return found == named_.end() ? nullptr : found->second;
  }

  void resolve(const Pending& reference) {
    const std::string& uri = text_of(*reference.node, "$ref");
    const size_t hash = std::min(uri.find('#'), uri.size());
    const std::string base = hash == 0 ? reference.base : uri.substr(0, hash);
    const std::string fragment = percent_decoded(std::string_view(uri).substr(std::min(hash + 1, uri.size())));
    const bool is_pointer = fragment.empty() || fragment[0] == '/';
    const Json* target = is_pointer ? follow_pointer(named(base), fragment) : named(concat({base, "#", fragment}));
    if (target == nullptr || !is_schema(*target)) {
      refuse({reference.node, "$ref", reference.place,
              concat({"\"$ref\" ", quote(uri), " names no schema in this document. ",
                      R"(Put it under "$defs" and refer to "#/$defs/NAME")"})});
      return;
    }
    references[reference.node] = target;
    // A pointer can reach a part that no keyword leads to, and that part must be checked too.
    visit(*target, uri, base);
  }

  /// The longest chain of schemas that apply to one value, starting here. A loop exceeds the limit.
  int chain_length(const Json& node, int depth) {
    if (depth > kMaxChain) return depth;
    const auto [known, is_new] = chain_lengths_.try_emplace(&node, kMaxChain);
    if (!is_new) return known->second;
    int longest = 0;
    if (const auto found = references.find(&node); found != references.end()) {
      longest = chain_length(*found->second, depth + 1);
    }
    for (const auto& [name, value] : members_of(node)) {
      const Keyword& keyword = *find_keyword(name);
      if (!keyword.in_place) continue;
      for (const auto& child : subschemas(keyword.value, value)) {
        longest = std::max(longest, chain_length(*child.second, depth + 1));
      }
    }
    return known->second = longest + 1;
  }

  bool refuses_negation_;
  std::map<std::string, const Json*> named_;
  std::vector<Pending> pending_;
  std::set<const Json*> visited_;
  std::map<const Json*, int> chain_lengths_;
};

}  // namespace

Result<References> compile_schema(const Json& document) {
  Compiler compiler(document, false);
  if (!compiler.flaw) return std::move(compiler.references);
  return Failure{concat({"At ", abbreviate(compiler.flaw->place, 200), ": ", compiler.flaw->problem, "."})};
}

std::optional<Flaw> find_flaw(const Json& document, bool refuses_negation) {
  return Compiler(document, refuses_negation).flaw;
}

}  // namespace pipit
