#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "memory/learn/lattice.h"
#include "memory/text/sentence.h"

namespace pipit::memory {

using Counts = std::unordered_map<uint32_t, uint32_t>;

/// Hashes of each word with its label, or with none, and of each whole value with its label.
Counts sightings_in(const Sentence& sentence, std::span<const Segment> segments);

/// The hash by which `sightings_in` counts a term outside every value.
uint32_t outside_key(std::string_view term);

/// What the tagger sees in a sentence.
struct Features {
  /// A fact about a word's spelling or its neighbours. It has a weight for each label.
  struct Sparse {
    uint32_t key;
    /// Where its weights start. Zero when it has none.
    uint32_t row;
    uint8_t word;
    Scores::Role role;
    /// How fast its weights learn.
    float pace;
  };

  /// Facts that have one weight for all labels, and so carry over to a label with one example.
  enum Tie : uint8_t {
    kSeenAsThis,
    kSeenAsOther,
    kSeenOutside,
    kCapital,
    kShortAtEdge,
    kDoubtful,
    kSeenAsValue,
    kTies
  };
  struct Tied {
    Tie tie;
    Scores::Role role;
    /// Its word and label, as a place in `Scores::roles`.
    uint16_t place;
  };

  /// `seen` counts the sightings in all examples. Those in `own` are left out, so that an example in training looks
  /// as new as a request will.
  Features(const Sentence& source, const Openings& openings, size_t labels, const Counts& seen, const Counts& own);

  Lattice lattice() const { return {sentence->words.size(), labels, *openings, known}; }

  const Sentence* sentence;
  const Openings* openings;
  size_t labels;
  std::vector<Sparse> sparse;
  std::vector<Tied> tied;
  std::vector<Labels> known;
  /// What `Exemplars::leads` gave.
  std::vector<float> leads;
};

}  // namespace pipit::memory
