#include "agent/small/mentions.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace pipit::small {
namespace {

using memory::Word;

/// More than any small model's context holds.
constexpr size_t kMaxWords = 20000;
constexpr size_t kMaxSpanWords = 150;

bool is_near(double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(b); }

std::string inside_json_string(std::string_view text) {
  const std::string json = dump(std::string(text));
  return Grammar::literal(std::string_view(json).substr(1, json.size() - 2));
}

}  // namespace

bool are_akin(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  return a == b || (a.size() >= (b.size() > a.size() + 1 ? 4 : 3) && is_letter(a.front()) && b.starts_with(a));
}

std::vector<std::string> content_terms(std::string_view text) {
  std::vector<std::string> terms = memory::terms_of(text);
  // Glue is listed as it is written, and a stem may have lost an ending.
  std::erase_if(terms, [](const std::string& term) {
    return ((memory::kinds_of(term) | memory::kinds_of(term + "e") | memory::kinds_of(term + "s")) &
            (memory::kGlue | memory::kAsks)) != 0;
  });
  return terms;
}

void Mentions::add(std::string_view text) {
  // A sentence reads only so many words.
  constexpr size_t kPieceBytes = 2048;
  size_t position = text_.size();
  text_ += concat({text, "\n"});
  while (position < text_.size() && words_.size() < kMaxWords) {
    const std::string_view piece = head(std::string_view(text_).substr(position), kPieceBytes);
    memory::Sentence sentence(piece);
    const size_t read = sentence.is_cut ? sentence.words.back().end : piece.size();
    const int first_clause = words_.empty() ? 0 : words_.back().clause + 1;
    for (Word& word : sentence.words) {
      word.begin += position;
      word.end += position;
      word.clause += first_clause;
      words_.push_back(std::move(word));
    }
    position += std::max<size_t>(read, 1);
  }
}

bool Mentions::has_term(std::string_view term) const {
  return std::ranges::any_of(words_, [&](const Word& word) { return are_akin(word.term, term); });
}

double Mentions::share_of(std::string_view text) const {
  std::vector<std::string> terms = content_terms(text);
  if (terms.empty()) terms = memory::terms_of(text);
  if (terms.empty()) return !text.empty() && contains(text_, text) ? 1 : 0;
  const auto said = std::ranges::count_if(terms, [&](std::string_view term) {
    // A date has "04" for "4th".
    const std::string_view bare = term.substr(std::min(term.find_first_not_of('0'), term.size() - 1));
    return has_term(term) || has_term(bare);
  });
  return static_cast<double>(said) / static_cast<double>(terms.size());
}

bool Mentions::has_number(double number) const {
  return std::ranges::any_of(words_, [&](const Word& word) {
    if (!word.number) return false;
    const double said = std::abs(*word.number);
    // As it stands, as the fraction that a percentage is, or as a length of time in another unit.
    return is_near(number, said) || is_near(number * 100, said) ||
           (word.seconds > 0 && (is_near(number, word.seconds) || is_near(number * 60, word.seconds)));
  });
}

bool Mentions::supports(const Json& value) const {
  if (value.is_string()) return share_of(as_text(value)) >= 0.5;
  // In "1.5,2.5" the comma hides both numbers from the reader of words.
  if (value.is_number_float() && contains(text_, dump(value))) return true;
  if (value.is_number()) return has_number(std::abs(value.get<double>()));
  if (!value.is_structured() || value.empty()) return false;
  const auto supported =
      static_cast<size_t>(std::count_if(value.begin(), value.end(), [&](const Json& part) { return supports(part); }));
  return value.is_object() ? supported > 0 : 2 * supported >= value.size();
}

int Mentions::count(const Json& value) const {
  if (value.is_number()) return static_cast<int>(std::ranges::count(numbers(), value.get<double>()));
  const std::vector<std::string> terms = value.is_string() ? content_terms(as_text(value)) : std::vector<std::string>();
  return terms.empty() ? 0 : static_cast<int>(std::ranges::count(words_, terms.front(), &Word::term));
}

std::vector<double> Mentions::numbers() const {
  std::vector<double> said;
  for (const Word& word : words_) {
    if (word.number) said.push_back(*word.number);
  }
  return said;
}

int Mentions::polarity(std::string_view name) const {
  constexpr size_t kReach = 3;
  const std::vector<std::string> terms = content_terms(name);
  for (size_t i = 0; i < words_.size(); ++i) {
    for (const std::string& term : terms) {
      const bool is_opposite = memory::are_opposite(words_[i].term, term);
      if (!is_opposite && !are_akin(words_[i].term, term)) continue;
      bool is_off = is_opposite;
      for (size_t before = i - std::min(i, kReach); before < i; ++before) {
        if (words_[before].clause == words_[i].clause && words_[before].is(memory::kNegates)) is_off = !is_off;
      }
      const bool is_switched_off = std::ranges::any_of(words_, [&](const Word& word) {
        return word.clause == words_[i].clause && word.term != words_[i].term &&
               (word.term == "off" || memory::are_opposite(word.term, "enabl"));
      });
      return is_off || is_switched_off ? -1 : 1;
    }
  }
  return 0;
}

std::string Mentions::span_grammar(Grammar& grammar) const {
  if (words_.empty() || words_.size() > kMaxSpanWords) return {};
  const std::string_view text = text_;
  std::vector<std::string> starts;
  std::string rest;
  for (size_t i = words_.size(); i-- > 0;) {
    const Word& word = words_[i];
    std::string run = inside_json_string(text.substr(word.begin, word.end - word.begin));
    if (!rest.empty()) {
      const std::string gap = inside_json_string(text.substr(word.end, words_[i + 1].begin - word.end));
      run += concat({" (", gap, " ", rest, ")?"});
    }
    rest = grammar.rule(run);
    starts.push_back(rest);
  }
  return concat({R"("\"" ()", join(starts, " | "), R"() "\"")"});
}

}  // namespace pipit::small
