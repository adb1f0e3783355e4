#include "memory/learn/options.h"

#include <algorithm>

#include "base/text.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

constexpr int kMaxAlternativeDepth = 3;

/// Lists the node's values. Returns false when it takes others too.
bool list_values(const Schema& schema, const Json& node, std::vector<Json>& values, int depth = 0) {
  if ((schema.types(node) & ~kNullType) == 0) return true;
  for (const Json* part : schema.parts(node)) {
    const size_t listed = values.size();
    if (const Json* only = find_member(*part, "const")) values.push_back(*only);
    for (const Json& value : items_of(member(*part, "enum"))) {
      if (!value.is_null()) values.push_back(value);
    }
    if (values.size() > listed) return true;
    const auto& alternatives = items_of(member(*part, part->contains("anyOf") ? "anyOf" : "oneOf"));
    if (alternatives.empty() || depth == kMaxAlternativeDepth) continue;
    return std::ranges::all_of(alternatives,
                               [&](const Json& it) { return list_values(schema, it, values, depth + 1); });
  }
  if ((schema.types(node) & ~kNullType) != kBooleanType) return false;
  for (const bool value : {true, false}) values.emplace_back(value);
  return true;
}

/// The words of a sentence that no other argument copies.
WordSet free_words(const Sentence& sentence, const Json& args, const std::string& name) {
  WordSet free;
  for (size_t word = 0; word < sentence.words.size(); ++word)
    free.set(word, !sentence.is_mark(word) && sentence.words[word].shape != Shape::digits);
  for (const auto& [other, value] : members_of(args)) {
    if (other == name || !value.is_string()) continue;
    const std::vector<Phrase> found = find_text(sentence, as_text(value));
    if (!found.empty()) free &= ~words_of(found[0]);
  }
  return free;
}

}  // namespace

Options::Options(const Schema& schema, const Json& node) {
  const Json* listing = &node;
  for (const Json* part : schema.parts(node)) {
    if (member(*part, "items").is_object()) listing = &member(*part, "items");
  }
  is_list_ = listing != &node;
  if (!list_values(schema, *listing, values_)) values_.clear();
  for (const Json& value : values_)
    spellings_.push_back(stems_of(value.is_string() ? as_text(value) : value.is_number() ? dump(value) : ""));
}

bool Options::operator==(const Options& other) const { return values_ == other.values_; }

std::vector<Phrase> Options::find(const Sentence& sentence, size_t option) const {
  const Json& value = values_[option];
  std::vector<Phrase> found;
  for (const Said& said : sentence.said) {
    if (value.is_number() && said.is_quantity() && !said.value.is_doubtful && said.value.number == value.get<double>())
      found.push_back(said);
  }
  if (found.empty()) found = find_stems(sentence, spellings_[option]);
  // The grade "A" and the state "IN" are not the words "a" and "in".
  if (value.is_string() && as_text(value).size() <= 2 && to_lower(as_text(value)) != as_text(value))
    std::erase_if(found, [&](Phrase it) { return sentence.words[it.first].shape == Shape::lower; });
  return found;
}

std::vector<Mention> Options::spelled_in(const Sentence& sentence) const {
  std::vector<Mention> mentions;
  for (size_t option = 0; option < size(); ++option) {
    for (const Phrase phrase : find(sentence, option)) mentions.push_back({phrase, option});
  }
  std::erase_if(mentions, [all = mentions](const Mention& mention) {
    return std::ranges::any_of(all, [&](const Mention& other) {
      return Phrase(other) != Phrase(mention) && other.first <= mention.first && other.end >= mention.end;
    });
  });
  return mentions;
}

void Options::sight(const Sentence& sentence, const Json& args, const std::string& name,
                    std::vector<Sighting>& sightings) const {
  const Json& value = member(args, name);
  const size_t option = std::ranges::find_if(values_, [&](const Json& it) { return it == value; }) - values_.begin();
  if (option == size() && !value.is_null()) return;
  Sighting& sighting = sightings.emplace_back(Sighting{&sentence, option, {}, free_words(sentence, args, name)});
  if (option == size()) return;
  for (const Phrase phrase : find(sentence, option)) sighting.spelled |= words_of(phrase);
}

}  // namespace pipit::memory
