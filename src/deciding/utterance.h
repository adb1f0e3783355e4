#pragma once

#include <array>
#include <numeric>
#include <span>

#include "language/vectors.h"
#include "language/words.h"
#include "values/value.h"

namespace pipit::deciding {

// The three enums are in the order of the reader's columns. training/README.md defines each member.

/// What a part of a message is.
enum class Kind {
  order,
  lookup,
  supposition,
  refusal,
  remark,
  report,
  detail,
  correction,
  follow_up,
  yes,
  no,
  chat,
  description
};
/// What an action does.
enum class Effect { add, remove, set, up, down, on, off, send, done, other, read };
/// What some words are to a call.
enum class Mark { none, thing, when, amount, text, except, back, all, condition };

/// A probability for each member of an enum.
template <typename Label, Label Last>
struct Chances {
  float operator[](Label label) const { return of[static_cast<size_t>(label)]; }
  Label likeliest() const { return static_cast<Label>(std::max_element(of.begin(), of.end()) - of.begin()); }

  std::array<float, static_cast<size_t>(Last) + 1> of{};
};
using Kinds = Chances<Kind, Kind::description>;
using Effects = Chances<Effect, Effect::read>;
using Marks = Chances<Mark, Mark::condition>;

/// From -1, for what stops, lessens or takes away, to 1, for what starts, raises or adds.
float valence_of(const Effects& effects);
/// From 0 to 1, how far two make the same kind of change.
float shared_effects(const Effects& a, const Effects& b);

/// What a request or a tool is for, as a unit vector. A request's points the same way as that of its tool.
struct Purpose {
  float cosine(const Purpose& other) const { return dot(of.data(), other.of.data(), of.size()); }

  std::array<float, 96> of{};
};

/// What the reader says of a tool's description.
struct Description {
  Effects effects;
  Purpose purpose;
};

/// What the reader says of one word.
struct WordLabels {
  Marks marks;
  /// That it is a noun which no argument would hold, as "lights" is in "the kitchen lights".
  float general = 0;
};

struct Part {
  /// That it asks for something by itself.
  float requests() const { return kinds[Kind::order] + kinds[Kind::lookup] + kinds[Kind::report]; }
  /// That it only makes sense after what came before.
  float leans() const { return kinds[Kind::detail] + kinds[Kind::correction] + kinds[Kind::follow_up]; }

  /// From -1, when it asks for less or earlier, to 1, when it asks for more or later.
  float shift() const { return kinds[Kind::order] * (effects[Effect::up] - effects[Effect::down]); }

  Span span;
  Kinds kinds;
  Effects effects;
  Purpose purpose;
  /// That it is about the past.
  float past = 0;
  values::Clock clock;
  /// How many messages ago it was said.
  int age = 0;
  /// The parameter that we had just asked for.
  std::string asked;
};

/// Words that a call has to account for.
struct Mention {
  Span span;
  Mark mark;
  float probability;
};

/// A message as it was read, or parts of several messages joined into one request.
struct Utterance {
  /// Who said what the parts are. Only the reader gives effects, marks and mentions.
  enum class Labeller { nobody, model, reader };

  bool has_marks() const { return labeller == Labeller::reader; }
  std::span<const Word> words_in(Span span) const;
  /// The span with this many more words on each side.
  Span widened(Span span, size_t before, size_t after) const;
  const Part& part_at(Span span) const;
  /// The part that says what is wanted.
  const Part& head() const;
  /// The mean probability of a mark over the span's words. Zero without marks.
  float mark_of(Span span, Mark mark) const;
  /// The same for `WordLabels::general`.
  float generality_of(Span span) const;
  /// The span without the general words at its edges. It is empty when it has no others.
  Span core_of(Span span) const;
  /// The greatest probability of a mark among the words of the latest message.
  float latest_mark(Mark mark) const;
  /// The greatest probability of a kind among the parts of the latest message.
  float latest_kind(Kind kind) const;
  /// The text of the latest message.
  std::string latest_text() const;
  /// The mention that overlaps the span most, or null.
  const Mention* mention_at(Span span) const;

  /// Adds a part of another utterance, with all that was read in it.
  void append(const Utterance& other, const Part& part);

  std::string text;
  Labeller labeller = Labeller::nobody;
  Words words;
  /// One for each word.
  std::vector<WordLabels> labels;
  std::vector<Part> parts;
  std::vector<Mention> mentions;
  std::vector<values::Value> values;
};

}  // namespace pipit::deciding
