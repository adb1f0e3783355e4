#include "deciding/text_evidence.h"

#include <algorithm>

#include "deciding/quotations.h"

namespace pipit::deciding {
namespace {

bool is_text(const Proposal& proposal) { return proposal.parameter->type == Parameter::Type::text; }

class Cutter {
 public:
  Cutter(const Utterance& said, const Proposals& proposals)
      : said_(said), quotations_(find_quotations(said.words)), claims_(said.words.size()) {
    for (const Proposal& proposal : proposals) {
      if (is_text(proposal)) continue;
      std::vector<Span> spans = proposal.also;
      spans.push_back(proposal.span);
      for (const Span span : spans) {
        for (const Word& word : said.words_in(span)) {
          claims_[place_of(word)] = std::max(claims_[place_of(word)], static_cast<float>(proposal.probability));
        }
      }
    }
  }

  void weigh(Proposal& proposal) const {
    const std::span<const Word> words = said_.words_in(proposal.span);
    if (words.empty()) return;
    const size_t first = place_of(words.front());
    const size_t end = first + words.size();
    weigh_edges(proposal, first, end);
    if (said_.has_marks()) weigh_content(proposal, first, end);
  }

 private:
  size_t place_of(const Word& word) const { return &word - said_.words.data(); }
  bool is_mark(size_t place) const { return place < said_.words.size() && said_.words[place].shape == Shape::mark; }
  float claim_on(size_t place) const { return place < claims_.size() ? claims_[place] : 0; }

  /// That some text should hold the word.
  float content_of(size_t place) const {
    if (place >= said_.words.size() || is_mark(place)) return 0;
    const WordLabels& word = said_.labels[place];
    return (word.marks[Mark::thing] - word.general / 2 + word.marks[Mark::text]) * (1 - claims_[place]);
  }

  /// Whether a mark with no space beside it ties the word before it to the next, as in an address or a code.
  bool ties(size_t mark) const {
    if (mark == 0 || !is_mark(mark) || mark + 1 >= said_.words.size() || is_mark(mark + 1)) return false;
    const Word& word = said_.words[mark];
    return word.end - word.begin == 1 && said_.words[mark - 1].end == word.begin &&
           word.end == said_.words[mark + 1].begin;
  }

  void weigh_edges(Proposal& proposal, size_t first, size_t end) const {
    Evidence& evidence = proposal.evidence;
    const std::span<const Word> rest = said_.words_in({proposal.span.end, said_.part_at(proposal.span).span.end});
    const auto is_held = [&](Span quotation) { return quotation.overlaps(proposal.span); };
    const auto quotation = std::ranges::find_if(quotations_, is_held);
    if (quotation != quotations_.end()) evidence.set("quoted", agreement(*quotation, proposal.span));
    evidence.set("claimed", *std::max_element(&claims_[first], claims_.data() + end));
    evidence.set("starts part", said_.part_at(proposal.span).span.begin == proposal.span.begin);
    evidence.set("ends part", std::ranges::all_of(rest, [](const Word& it) { return it.shape == Shape::mark; }));
    evidence.set("ends at value", std::max(claim_on(end), claim_on(end + 1)));
    evidence.set("follows value", claim_on(first - 1)).set("ends at mark", is_mark(end));
    evidence.set("follows colon", first > 0 && said_.words[first - 1].text == ":");
    evidence.set("splits token", ties(first - 1) || ties(end));
    evidence.set("holds mark", 0);
    for (size_t place = first; place < end; ++place) evidence.raise("holds mark", is_mark(place) && !ties(place));
  }

  void weigh_content(Proposal& proposal, size_t first, size_t end) const {
    float own = 0;
    float all = 0;
    float balance = 0;
    const int age = said_.part_at(proposal.span).age;
    for (size_t place = 0; place < said_.words.size(); ++place) {
      if (is_mark(place) || said_.part_at(said_.words[place]).age != age) continue;
      all += content_of(place);
      if (place < first || place >= end) continue;
      own += content_of(place);
      balance += 2 * content_of(place) - 1;
    }
    Evidence& evidence = proposal.evidence;
    evidence.set("content before", content_of(first - 1)).set("content after", content_of(end));
    evidence.set("content first", content_of(first)).set("content last", content_of(end - 1));
    evidence.set("content share", own / std::max(all, 1.0F)).set("content balance", balance);
  }

  const Utterance& said_;
  std::vector<Span> quotations_;
  /// For each word, the probability that a value which is no text takes it.
  std::vector<float> claims_;
};

}  // namespace

void weigh_cuts(const Hearing& hearing, Proposals& proposals) {
  const Cutter cutter(hearing.request.said, proposals);
  const auto texts = std::ranges::count(hearing.profile.parameters, Parameter::Type::text, &Parameter::type);
  for (Proposal& proposal : proposals) {
    if (!is_text(proposal)) continue;
    proposal.evidence.set("text parameters", texts);
    cutter.weigh(proposal);
  }
  for (Proposal& proposal : proposals) {
    if (proposal.evidence.find("content balance") == nullptr) continue;
    const float balance = proposal.evidence.get("content balance");
    proposal.evidence.set("other cuts", 0);
    for (const Proposal& other : proposals) {
      if (other.parameter != proposal.parameter || other.span == proposal.span) continue;
      if (!other.span.overlaps(proposal.span)) continue;
      proposal.evidence.lower("cut lead", balance - other.evidence.get("content balance"));
      proposal.evidence.set("other cuts", proposal.evidence.get("other cuts") + 1);
    }
  }
}

}  // namespace pipit::deciding
