#include "deciding/labels.h"

#include <algorithm>
#include <cmath>

#include "deciding/quotations.h"
#include "effects/actions.h"
#include "language/vectors.h"

namespace pipit::deciding {
namespace {

// Where each group of the reader's columns starts.
constexpr size_t kStartsPart = 0;
constexpr size_t kStartsMark = 1;
constexpr size_t kForeign = 2;
constexpr size_t kKinds = 3;
constexpr size_t kEffects = kKinds + Kinds().of.size();
constexpr size_t kMarks = kEffects + Effects().of.size();
constexpr size_t kPast = kMarks + Marks().of.size();
constexpr size_t kGeneral = kPast + 1;
constexpr size_t kPurpose = kGeneral + 1;
constexpr Span kWhole{0, SIZE_MAX};

using Row = std::array<float, kPurpose + Purpose().of.size()>;

float chance(float odds) { return 1 / (1 + std::exp(-odds)); }

class Tokens {
 public:
  explicit Tokens(given::TokenLabels labels) {
    const Json::array_t& edges = items_of(labels.spans());
    for (const Json& scores : items_of(labels.scores())) {
      const size_t place = 2 * spans_.size();
      spans_.push_back({edges.at(place).get<size_t>(), edges.at(place + 1).get<size_t>()});
      Row& row = rows_.emplace_back();
      for (size_t i = 0; i < std::min(row.size(), scores.size()); ++i) row[i] = scores[i].get<float>();
    }
  }

  bool can_read() const { return !rows_.empty() && mean(kWhole)[kForeign] < 0; }

  Row mean(Span span) const {
    Row sum{};
    float count = 0;
    for (size_t token = first_in(span); token < rows_.size() && spans_[token].begin < span.end; ++token, ++count) {
      for (size_t i = 0; i < sum.size(); ++i) sum[i] += rows_[token][i];
    }
    for (float& score : sum) score /= std::max(count, 1.0F);
    return sum;
  }

  /// Whether a token that begins with this word says yes in the column.
  bool starts(const Word& word, size_t column) const {
    const size_t token = first_in(word);
    return token < rows_.size() && (token == 0 || spans_[token - 1].end <= word.begin) &&
           spans_[token].begin + 1 >= word.begin && spans_[token].begin < word.end && rows_[token][column] > 0;
  }

 private:
  size_t first_in(Span span) const {
    return std::ranges::upper_bound(spans_, span.begin, {}, &Span::end) - spans_.begin();
  }

  std::vector<Span> spans_;
  std::vector<Row> rows_;
};

template <typename Labels>
Labels one_of(const Row& row, size_t first) {
  Labels labels;
  std::copy_n(row.begin() + first, labels.of.size(), labels.of.begin());
  soften(labels.of);
  return labels;
}

Effects effects_in(const Row& row) {
  Effects effects;
  for (size_t i = 0; i < effects.of.size(); ++i) effects.of[i] = chance(row[kEffects + i]);
  return effects;
}

Purpose purpose_in(const Row& row) {
  Purpose purpose;
  std::copy_n(row.begin() + kPurpose, purpose.of.size(), purpose.of.begin());
  normalise(purpose.of);
  return purpose;
}

void find_parts(Utterance& said, const Tokens& tokens) {
  const Part whole = said.parts.front();
  said.parts.clear();
  const std::vector<Span> quotations = find_quotations(said.words);
  for (const Word& word : said.words) {
    const bool is_quoted = std::ranges::any_of(quotations, [&](Span it) { return it.holds(word); });
    if (said.parts.empty() || (word.shape != Shape::mark && !is_quoted && tokens.starts(word, kStartsPart))) {
      said.parts.emplace_back(whole).span = word;
    }
    said.parts.back().span.end = word.end;
  }
  for (Part& part : said.parts) {
    const Row row = tokens.mean(part.span);
    part.kinds = one_of<Kinds>(row, kKinds);
    // What a user types is no tool's description, however it sounds.
    part.kinds.of[static_cast<size_t>(Kind::order)] += std::exchange(part.kinds.of.back(), 0);
    part.effects = effects_in(row);
    part.purpose = purpose_in(row);
  }
}

void find_mentions(Utterance& said, const Tokens& tokens) {
  bool is_open = false;
  for (size_t i = 0; i < said.words.size(); ++i) {
    const Word& word = said.words[i];
    const Row row = tokens.mean(word);
    const auto marks = one_of<Marks>(row, kMarks);
    said.labels[i] = {marks, marks[Mark::thing] * chance(row[kGeneral])};
    const Mark mark = marks.likeliest();
    is_open = is_open && mark == said.mentions.back().mark && !tokens.starts(word, kStartsMark) &&
              said.part_at(word).span.holds(said.mentions.back().span);
    if (mark == Mark::none || word.shape == Shape::mark) continue;
    if (!std::exchange(is_open, true)) said.mentions.push_back({word, mark, 0});
    said.mentions.back().span.end = word.end;
  }
  for (Mention& mention : said.mentions) mention.probability = 1 - said.mark_of(mention.span, Mark::none);
  for (Part& part : said.parts) {
    const auto is_moment = [&](const Mention& it) { return it.mark == Mark::when && part.span.holds(it.span); };
    const auto moment = std::ranges::find_if(said.mentions, is_moment);
    part.past = chance(tokens.mean(moment == said.mentions.end() ? part.span : moment->span)[kPast]);
  }
}

}  // namespace

bool apply_labels(Utterance& utterance, const Json& labels) {
  const Tokens tokens{given::TokenLabels(labels)};
  if (!tokens.can_read() || utterance.words.empty()) return false;
  utterance.labeller = Utterance::Labeller::reader;
  find_parts(utterance, tokens);
  find_mentions(utterance, tokens);
  return true;
}

std::optional<Description> description_of(const Json& labels) {
  const Tokens tokens{given::TokenLabels(labels)};
  if (!tokens.can_read()) return std::nullopt;
  const Row row = tokens.mean(kWhole);
  return Description{effects_in(row), purpose_in(row)};
}

Task<std::optional<Description>> read_description(Sources& sources, std::string text) {
  const Json labels = co_await sources.read(std::vector(1, text));
  co_return labels.empty() ? std::nullopt : description_of(labels[0]);
}

void soften(std::span<float> scores) {
  if (scores.empty()) return;
  const float greatest = *std::ranges::max_element(scores);
  float sum = 0;
  for (float& score : scores) sum += score = std::exp(score - greatest);
  for (float& score : scores) score /= sum;
}

}  // namespace pipit::deciding
