// Text is copied from the message. The model, memory and the reader each say which words.
#include <algorithm>

#include "base/text.h"
#include "deciding/proposal.h"
#include "deciding/quotations.h"
#include "language/likeness.h"

namespace pipit::deciding {
namespace {

constexpr float kLeastGlue = 0.4F;

class TextProposer {
 public:
  TextProposer(const Hearing& hearing, const Parameter& parameter, Proposals& proposals)
      : hearing_(hearing),
        said_(hearing.request.said),
        parameter_(parameter),
        proposals_(proposals),
        first_(proposals.size()) {}

  void run() {
    for (const auto value : hearing_.reading().values()) {
      const Span span{static_cast<size_t>(to_int(value.begin())), static_cast<size_t>(to_int(value.end()))};
      if (value.argument() != parameter_.name || without_marks(said_.words_in(span)).empty()) continue;
      // A value neither runs from one message into the next, nor ends with its sentence's stop.
      const bool is_stopped =
          std::string_view(",.?!").contains(said_.words_in(span).back().text) && hearing_.expertise < 0.5;
      if (is_stopped || said_.part_at(span).age != said_.part_at({span.end - 1, span.end}).age) continue;
      // The examples may show a style, such as lower case.
      Proposal& proposal = copy(span);
      if (value.value().is_string()) proposal.value = value.value();
    }
    for (const Mention& mention : said_.mentions) {
      if (mention.mark >= Mark::except) continue;
      copy(mention.span);
      // The label of a "pizza timer" is "pizza".
      if (const Span core = said_.core_of(mention.span); !core.empty()) copy(core);
    }
    copy_dictation();
    copy_names();
    copy_set_apart();
    for (const Part& part : said_.parts) {
      const std::span<const Word> words = without_marks(said_.words_in(part.span));
      if (part.asked == parameter_.name && !words.empty()) copy(hull(words)).evidence.set("whole reply", 1);
    }
    std::vector<Span> copied;
    for (const Json& written : hearing_.written(parameter_)) copied.push_back(follow(bare_text(written)));
    for (size_t place = first_, end = proposals_.size(); place < end; ++place) trim_to_fit(proposals_[place].span);
    for (Proposal& proposal : std::span(proposals_).subspan(first_)) {
      for (const Span span : copied) proposal.evidence.raise("model overlap", agreement(span, proposal.span));
    }
  }

 private:
  static Span hull(std::span<const Word> words) { return {words.front().begin, words.back().end}; }

  static std::span<const Word> without_marks(std::span<const Word> words) {
    while (!words.empty() && words.back().shape == Shape::mark) words = words.first(words.size() - 1);
    return words;
  }

  /// Each run of words that may be dictated, though the reader would rather take some of them for things.
  void copy_dictation() {
    constexpr float kLeastDictated = 0.12F;
    const auto is_dictated = [&](const Word& word) { return said_.mark_of(word, Mark::text) > kLeastDictated; };
    for (const Part& part : said_.parts) {
      const std::span<const Word> words = said_.words_in(part.span);
      for (auto first = std::ranges::find_if(words, is_dictated); first != words.end();) {
        const auto end = std::find_if(first, words.end(),
                                      [&](const Word& it) { return it.shape != Shape::mark && !is_dictated(it); });
        copy(hull(without_marks({first, end})));
        first = std::find_if(end, words.end(), is_dictated);
      }
    }
  }

  /// The reader often takes one name for two, as in "House of Curries" and "dinner with Paul".
  void copy_names() {
    const Mention* before = nullptr;
    for (const Mention& mention : said_.mentions) {
      const bool is_name = mention.mark == Mark::thing || mention.mark == Mark::text;
      if (is_name && before != nullptr && said_.words_in({before->span.end, mention.span.begin}).size() <= 1 &&
          &said_.part_at(before->span) == &said_.part_at(mention.span)) {
        copy({before->span.begin, mention.span.end});
      }
      before = is_name ? &mention : nullptr;
    }
  }

  /// What quotation marks or a colon set apart.
  void copy_set_apart() {
    for (const Span quotation : find_quotations(said_.words)) copy(quotation);
    for (const Word& word : said_.words) {
      // The colon of a time has no space after it.
      if (word.text != ":" || (word.end - word.begin == 1 && said_.text[word.end] != ' ')) continue;
      const size_t start = word.end + 1;
      if (start >= said_.text.size()) continue;
      const std::span<const Word> rest =
          without_marks(said_.words_in({word.end, said_.part_at({start, start}).span.end}));
      if (!rest.empty()) copy(hull(rest));
    }
  }

  /// Also proposes the span without a date or a time at its edge that the tool has a place for, and with the rest of
  /// an address or a code that it cuts through.
  void trim_to_fit(Span span) {
    Span cut = span;
    for (const values::Value& value : said_.values) {
      const bool is_placed =
          value.kind == values::Value::Kind::moment && hearing_.profile.takes(Parameter::Type::moment);
      if (!is_placed || !value.span.overlaps(cut) || !is_meant(said_, value)) continue;
      const Span before{cut.begin, std::max(cut.begin, value.span.begin)};
      const Span after{std::min(cut.end, value.span.end), cut.end};
      cut = without_glue(before.end - before.begin >= after.end - after.begin ? before : after);
    }
    if (cut.empty()) return;
    const auto is_token = [&](size_t place) {
      return place < said_.text.size() && said_.text[place] > ' ' &&
             !std::string_view(",;!?'\"()[]").contains(said_.text[place]);
    };
    while (cut.begin > 0 && is_token(cut.begin - 1)) --cut.begin;
    while (is_token(cut.end)) ++cut.end;
    const std::span<const Word> words = without_marks(said_.words_in(cut));
    if (!words.empty() && hull(words) != span) copy(hull(words));
  }

  /// Without the words at its edges that only led to a date.
  Span without_glue(Span span) const {
    const auto is_glue = [&](const Word& word) {
      return word.shape == Shape::mark ||
             said_.mark_of(word, Mark::none) + said_.mark_of(word, Mark::when) > kLeastGlue;
    };
    std::span<const Word> words = said_.words_in(span);
    while (!words.empty() && is_glue(words.back())) words = words.first(words.size() - 1);
    while (!words.empty() && is_glue(words.front())) words = words.subspan(1);
    return words.empty() ? Span() : hull(words);
  }

  Proposal& copy(Span span) {
    for (Proposal& known : std::span(proposals_).subspan(first_)) {
      if (known.span == span && known.evidence.find("reworded") == nullptr) return known;
    }
    return proposals_.emplace_back(&parameter_, std::string(span.of(said_.text)), Origin::message, span);
  }

  /// The model's own "to" or "the" may happen to follow the words that it took.
  Span without_stray_end(Span span) const {
    const std::span<const Word> words = said_.words_in(span);
    return words.size() > 1 && said_.mark_of(words.back(), Mark::none) > 0.5F ? hull(words.first(words.size() - 1))
                                                                              : span;
  }

  bool are_said_in_order(const Words& words) const {
    auto next = said_.words.begin();
    return std::ranges::all_of(words, [&](const Word& word) {
      next = std::find_if(next, said_.words.end(), [&](const Word& it) { return it.text == word.text; });
      return next != said_.words.end();
    });
  }

  /// Proposes what the model wrote, as far as it was said. Returns the words that it came from.
  Span follow(const std::string& written) {
    if (const std::optional<Span> span = hearing_.shown.locate(written)) {
      // Marks at its edges belong to it when they were said, as in "C++" and "/tmp".
      const size_t place = said_.text.rfind(written, span->begin);
      const bool is_literal = place != std::string::npos && place + written.size() >= span->end;
      Proposal& proposal = copy(*span);
      if (is_literal && proposal.value == Json(std::string(span->of(said_.text)))) proposal.value = written;
      proposal.evidence.set("model same", 1);
      return *span;
    }
    const Words words = plain_words(written);
    std::vector<Span> uses;
    bool invents_digits = false;
    for (const Word& word : words) {
      const auto is_alike = [&](const Word& other) { return likeness(word.text, other.text) > 0; };
      const auto found = std::ranges::find_if(said_.words, is_alike);
      if (found != said_.words.end()) uses.push_back(*found);
      invents_digits |= found == said_.words.end() && word.shape == Shape::digits;
    }
    if (uses.empty()) return {};
    std::ranges::sort(uses, {}, &Span::begin);
    const Span span{uses.front().begin, uses.back().end};
    if (said_.words_in(span).size() <= words.size() + 2) copy(without_stray_end(span)).evidence.set("model near", 1);
    // A lookup may be given "Porto, Portugal" for "Porto". What is saved or sent holds only the user's own words.
    const bool may_add =
        hearing_.profile.changes < 0.5F && best_likeness(words[0].text, said_.words) == 1 && !invents_digits;
    if (!may_add && !are_said_in_order(words)) return span;
    Proposal& reworded = proposals_.emplace_back(&parameter_, written, Origin::message, span);
    reworded.evidence.set("model same", 1).set("reworded", 1 - share_among(words, said_.words));
    const bool follows_pattern = written.contains(",") && parameter_.meaning.contains(",");
    reworded.evidence.set("follows pattern", follows_pattern);
    return span;
  }

  const Hearing& hearing_;
  const Utterance& said_;
  const Parameter& parameter_;
  Proposals& proposals_;
  size_t first_;
};

}  // namespace

void propose_texts(const Hearing& hearing, const Parameter& parameter, Proposals& proposals) {
  TextProposer(hearing, parameter, proposals).run();
}

}  // namespace pipit::deciding
