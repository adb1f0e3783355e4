#include "prompt/notation.h"

#include <algorithm>

#include "base/text.h"

namespace pipit {
namespace {

/// A character as it stands in a class of GBNF.
std::string in_class(std::string_view character) {
  return concat({std::string_view("]\\").contains(character) ? "\\" : "", character});
}

/// Any text in which `tag` does not occur.
std::string text_without(Grammar& grammar, std::string_view tag) {
  if (tag.empty()) return Grammar::literal("");
  // What may follow a `<` up to the next one, from the tag's last character back.
  std::string run;
  for (size_t end = tag.size(); end > 1;) {
    const size_t start = head(tag, end - 1).size();
    const std::string_view character = tag.substr(start, end - start);
    const std::string goes_on = run.empty() ? "" : concat({" | ", Grammar::literal(character), " ", run});
    run = concat({"([^<", in_class(character), "] [^<]*", goes_on, ")?"});
    end = start;
  }
  return grammar.rule(concat({R"([^<]* ("<" )", run, ")*"}));
}

std::string member_expression(Grammar& grammar, const Notation& notation, const Schema& schema,
                              const Schema::Property& property, std::string_view end) {
  std::vector<std::string> options;
  for (const Json* part : schema.parts(*property.node)) {
    for (const Json& listed : items_of(member(*part, "enum"))) {
      options.push_back(Grammar::literal(notation.write_member(property.name, listed)));
    }
  }
  if (!options.empty()) return Grammar::choice(options);

  const auto add = [&](const Notation::Around& around, const std::string& value) {
    const std::string key = Grammar::literal(concat({notation.before_key, property.name, around.before}));
    options.push_back(concat({key, " ", value, " ", Grammar::literal(around.after)}));
  };
  Types types = schema.types(*property.node);
  if (notation.text && (types & kStringType) != 0) {
    add(*notation.text, text_without(grammar, first_tag(notation.text->after)));
    types &= ~kStringType;
  }
  // JSON here would bar the model's own quotes, and leave it an empty list as its likeliest choice.
  const bool is_free = !notation.nests_json && (types & (kArrayType | kObjectType)) != 0;
  if (is_free) add(notation.value, text_without(grammar, first_tag(end)));
  if (!is_free && types != 0) add(notation.value, grammar.value(schema, *property.node));
  // Templates are Python, and print these.
  if ((types & kBooleanType) != 0) add(notation.value, R"(("True" | "False"))");
  return Grammar::choice(options);
}

}  // namespace

std::string Notation::write(const Json& args) const {
  if (is_json) return spaced(args);
  std::vector<std::string> members;
  for (const auto& [name, given] : members_of(args)) members.push_back(write_member(name, given));
  return join(members, separator);
}

std::string Notation::write_member(std::string_view name, const Json& given) const {
  if (text && given.is_string()) return concat({before_key, name, text->before, as_text(given), text->after});
  return concat({before_key, name, value.before, spaced(given), value.after});
}

std::string Notation::write_key(std::string_view name) const {
  const std::string_view shared = head(value.before, shared_start(value.before, text.value_or(value).before));
  // A space belongs to the token after it.
  return concat({before_key, name, shared.substr(0, shared.find_last_not_of(' ') + 1)});
}

std::string Notation::write_open_value(const Json& given) const {
  std::string written = write_member("", given).substr(write_key("").size());
  const size_t quote = given.is_string() ? 1 : 0;
  written.resize(written.size() - (text && given.is_string() ? text->after.size() : quote + value.after.size()));
  return written;
}

std::string Notation::expression(Grammar& grammar, const Schema& schema, std::string_view end) const {
  const Json& root = schema.json();
  const std::vector<Schema::Property> properties = schema.parameters();
  // What has no fixed list of names is left to checking.
  if (root.contains("anyOf") || root.contains("oneOf") || (properties.empty() && !root.contains("properties"))) {
    return text_without(grammar, first_tag(end));
  }
  std::vector<std::string> required;
  std::vector<std::string> optional;
  for (const Schema::Property& property : properties) {
    (property.required ? required : optional).push_back(member_expression(grammar, *this, schema, property, end));
  }
  const std::string between = concat({" ", Grammar::literal(separator), " "});
  if (optional.empty()) return join(required, between);
  const std::string any = grammar.rule(Grammar::choice(optional));
  const std::string more = concat({grammar.rule(between + any), "{0,", std::to_string(optional.size()), "}"});
  return required.empty() ? concat({"(", any, " ", more, ")?"}) : concat({join(required, between), " ", more});
}

std::string_view first_tag(std::string_view text) {
  text.remove_prefix(std::min(text.find('<'), text.size()));
  return text.substr(0, text.find('>') + 1);
}

size_t shared_start(std::string_view a, std::string_view b) {
  return head(a, std::ranges::mismatch(a, b).in1 - a.begin()).size();
}

std::string spaced(const Json& value) {
  std::string text;
  bool in_string = false;
  bool escaped = false;
  for (const char c : dump(value)) {
    text += c;
    if (c == '"' && !escaped) in_string = !in_string;
    escaped = in_string && c == '\\' && !escaped;
    if (!in_string && (c == ',' || c == ':')) text += ' ';
  }
  return text;
}

}  // namespace pipit
