#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "effects/memory_output.h"
#include "memory/propose/ranking.h"
#include "memory/store/journal.h"

namespace pipit::memory {

/// An example on its way into a memory.
struct Addition {
  Entry entry;
  /// A correction always wins. Otherwise it is a seed, which does not undo a correction of itself.
  bool is_correction = false;
};

/// Examples, what was learned from them, and the bytes that store both. The host embeds, reads and writes.
class Memory {
 public:
  static constexpr size_t kMaxExamples = 500000;

  /// `embedder` is the id of the one that every vector given here comes from.
  explicit Memory(std::string embedder) : embedder_(std::move(embedder)) {}

  size_t size() const { return store_.size(); }
  /// The oldest first.
  std::vector<Entry> entries() const;

  // Adding.

  /// Leaves out what needs no embedding: what is already stored or was corrected, and what a later example replaces.
  /// An example that comes alone is a correction, and so is one that contradicts an earlier list given to this object.
  std::vector<Addition> prepare(std::vector<Entry> entries, bool is_alone);
  enum class Added { added, replaced, skipped };
  Added add(Addition addition, std::span<const float> vector);
  bool remove(std::string_view prompt);
  void clear();

  // Learning.

  /// Keeps a text's token vectors and values for the next `add`, `study` or `recall`, until `drop_notes`.
  void note_tokens(const std::string& text, Tokens tokens) { note(text).sentence.set_tokens(tokens); }
  /// `is_dated` says that the clock is the example's own.
  void note_values(const std::string& text, const std::vector<values::Value>& values, values::Clock clock,
                   bool is_dated);
  void drop_notes() { notes_.clear(); }
  /// Whether some tool has examples and nothing learned from them, as in a store of an earlier format.
  bool has_unstudied() const;
  /// The tools whose examples have changed enough, or in a way that what was learned gets wrong.
  std::vector<std::string> stale_tools() const;
  /// The examples that a tool's skill is learned from.
  std::vector<Entry> lessons(const std::string& tool) const;
  /// The skill that they teach, as bytes. It needs only their notes, so another thread's memory can do it.
  std::string study(const std::vector<Entry>& lessons) const;
  void set_skill(const std::string& tool, std::string skill);

  // Recalling.

  /// `vectors` are those of `Catalogue::texts_for(tools)`, one after another.
  void set_tools(std::vector<Tool> tools, std::span<const float> vectors);
  /// What to embed for a request: itself, and for one in another script, also itself without its Latin words.
  static std::vector<std::string> query_texts(const std::string& prompt);
  /// `query` has `prompt`, `threshold` and `read`, and `vectors` are those of its `query_texts`.
  /// Returns `Recollection` in bindings/memory/types.ts.
  Json recall(const Json& query, std::span<const float> vectors);

  // Storing.

  /// Where to read a store with this header from, to catch up with it.
  uint64_t read_start(const Journal::Header& header) const;
  /// Then come the bytes from there to the header's end, in pieces, and `end_reading`.
  void begin_reading(const Journal::Header& header);
  void read(std::string_view piece);
  void end_reading(const Journal::Header& header);
  /// Whether the examples were embedded by another embedder. They must then be cleared and added again.
  bool is_foreign() const { return size() > 0 && store_.embedder() != embedder_; }
  /// Adds an example of such a store again, without looking for duplicates.
  void restore(Entry entry, std::span<const float> vector);
  /// Drops everything, so that the next reading starts from the top. For when reading or saving failed.
  void forget();

  /// Gives it a snapshot that its examples lie on top of, wherever they are stored.
  void set_base(std::string snapshot);
  /// Whether the store was made from another snapshot, or from none. It must then be rebased.
  bool is_off_base() const { return !base_.empty() && store_.base() != base_id_; }
  /// Replaces all that it holds by the snapshot. Returns what was added on top of the last one, to be added again.
  std::vector<Entry> rebase();

  bool has_changes() const { return must_rewrite_ || store_.has_changes(); }
  /// Starts a save. Returns whether it replaces the store, as opposed to appending to it.
  /// A `whole` one is a snapshot, whose bytes are the same whenever its contents are.
  bool begin_saving(uint64_t fresh_generation, bool whole);
  /// Empty after the last.
  std::string next_frame();
  const Journal& journal() const { return journal_; }

 private:
  Direction checked_direction(std::span<const float> vector) const;
  Direction direction_for(std::span<const float> vectors, size_t count) const;
  effects::ListOf<results::RecollectionExamplesItem> nearest_examples(const Query& query, double threshold) const;
  bool contradicts_list(const Entry& entry);
  Lesson& note(const std::string& text);
  Lesson lesson_of(const Entry& entry) const;
  bool skill_explains(const Entry& entry) const;
  void erase(uint32_t id);

  std::string embedder_;
  Store store_;
  Journal journal_;
  /// What is stored no longer leads to what is here.
  bool must_rewrite_ = false;
  bool is_snapshotting_ = false;
  std::string base_;
  uint64_t base_id_ = 0;
  Catalogue catalogue_;
  std::map<std::string, Lesson> notes_;
  /// By the hash of a prompt, that of the call which lists have given it. Zero once they have differed.
  std::unordered_map<uint64_t, uint64_t> listed_calls_;
  std::set<std::string> mistaken_tools_;
};

}  // namespace pipit::memory
