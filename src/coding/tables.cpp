#include "coding/tables.h"

#include <algorithm>

#include "base/text.h"

namespace pipit::coding {
namespace {

const Node* entries_of(const Part& part) {
  if (part.value == nullptr || part.function != nullptr || !part.owner.empty()) return nullptr;
  if (part.value->is("composite_literal")) return part.value->child("body");
  return part.value->is("dictionary|list|set|tuple|object|array") ? part.value : nullptr;
}

/// It adds something or quotes a word, which is no part of a signature.
bool may_want_entry(const Clause& clause) {
  return clause.is_owed() && !clause.removes && (clause.adds || contains_any(clause.text, " \"| '| `")) &&
         !contains_any(clause.text, "param|argument|option|flag|field");
}

}  // namespace

const Part* table_for(const Clause& clause, const Part& function, const SourceFile& file) {
  if (!may_want_entry(clause)) return nullptr;
  std::vector<const Part*> tables;
  for (const Part& part : file.parts) {
    if (has_name(function.text, part.name) && keys_of(part).size() > 1) tables.push_back(&part);
  }
  const Names words = stems_in(clause.text);
  const auto is_unnamed = [&](const Part* table) {
    return std::ranges::none_of(stems_in(table->name), [&](const std::string& stem) { return words.contains(stem); });
  };
  if (tables.size() > 1) std::erase_if(tables, is_unnamed);
  return tables.size() == 1 ? tables[0] : nullptr;
}

Names keys_of(const Part& table) {
  Names keys;
  if (entries_of(table) == nullptr) return keys;
  for (const Node* entry : entries_of(table)->children) {
    if (entry->is("comment")) continue;
    const std::string_view key = (entry->is("pair|keyed_element") ? entry->children.front() : entry)->text;
    keys.emplace(starts_with_any(key, "\"|'") ? key.substr(1, key.size() - 2) : key);
  }
  return keys;
}

Names keys_added(const Part& old, const Part& now, std::string_view clause) {
  Names added = keys_of(now);
  for (const Node* entry : entries_of(old)->children) {
    if (!now.text.contains(entry->text)) return {};
  }
  for (const std::string& key : keys_of(old)) added.erase(key);
  const auto is_spelt = [&](const std::string& key) {
    return !key.empty() && has_name(to_lower(clause), to_lower(key));
  };
  return std::ranges::all_of(added, is_spelt) ? added : Names();
}

}  // namespace pipit::coding
