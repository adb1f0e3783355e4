#include "deciding/option_index.h"

#include <algorithm>

#include "language/likeness.h"
#include "schema/values.h"

namespace pipit::deciding {
namespace {

constexpr size_t kMostWordsKept = 512;

}  // namespace

std::string bare_text(const Json& value) { return value.is_string() ? as_text(value) : dump(value); }

Option make_option(Json value, std::string label, std::string detail) {
  Option option{std::move(value), std::move(label), std::move(detail)};
  option.label_words = plain_words(option.label);
  option.detail_words = plain_words(option.detail);
  return option;
}

OptionIndex::OptionIndex(Options options) : options_(std::move(options)) {
  for (const Option& option : options_) {
    for (const Word& word : option.label_words) holders_[word.text].push_back(&option);
    for (const Word& word : option.detail_words) holders_[word.text].push_back(&option);
  }
  if (are_few()) return;
  for (const Option& option : options_) {
    const auto rarest =
        std::ranges::min_element(option.label_words, {}, [&](const Word& word) { return holders(word.text).size(); });
    if (rarest != option.label_words.end()) named_by_.emplace(rarest->text, &option);
    // Ids often share a prefix, so the last word tells them apart best.
    Words value = plain_words(bare_text(option.value));
    if (!value.empty()) named_by_.emplace(std::move(value.back().text), &option);
  }
}

std::vector<const Option*> OptionIndex::every() const {
  std::vector<const Option*> all;
  all.reserve(options_.size());
  for (const Option& option : options_) all.push_back(&option);
  return all;
}

std::span<const Option* const> OptionIndex::holders(std::string_view term) const { return holders_.at(term); }

const std::vector<OptionIndex::Alike>& OptionIndex::terms_like(const std::string& word) const {
  if (alike_.size() >= kMostWordsKept) alike_.clear();
  const auto [entry, is_new] = alike_.try_emplace(word);
  if (!is_new) return entry->second;
  for (const auto& [term, holders] : holders_) {
    if (const float alike = likeness(term, word); alike > 0) entry->second.push_back({term, alike});
  }
  return entry->second;
}

std::vector<const Option*> OptionIndex::maybe_named_in(std::span<const Word> words) const {
  if (are_few()) return every();
  std::vector<const Option*> found;
  for (const Word& word : words) {
    for (auto [it, end] = named_by_.equal_range(word.text); it != end; ++it) found.push_back(it->second);
  }
  sort_options(found);
  return found;
}

void sort_options(std::vector<const Option*>& options) {
  std::ranges::sort(options);
  options.erase(std::ranges::unique(options).begin(), options.end());
}

}  // namespace pipit::deciding
