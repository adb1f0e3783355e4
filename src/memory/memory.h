#pragma once

#include <map>
#include <string>
#include <vector>

#include "memory/advice/catalogue.h"
#include "memory/store/journal.h"

namespace pipit::memory {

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

  /// Leaves out what needs no embedding: examples that are already stored, and those that a later one replaces.
  void drop_known(std::vector<Entry>& entries) const;
  /// Whether an action is worth learning. One that leans on the request before it, or that the request forbade, is not.
  static bool is_worth_learning(const Entry& entry);
  enum class Added { added, replaced, skipped };
  Added add(Entry entry, std::span<const float> vector);
  bool remove(std::string_view prompt);
  void clear();

  // Learning.

  /// Keeps a text's token vectors for the next `add`, `study` or `recall`, until `drop_tokens`.
  void note_tokens(const std::string& text, Tokens tokens);
  void drop_tokens() { sentences_.clear(); }
  /// The tools whose examples have changed enough, or in a way that what was learned gets wrong.
  std::vector<std::string> stale_tools() const;
  /// The prompts that `study` would learn from.
  std::vector<std::string> lesson_prompts(const std::string& tool) const;
  void study(const std::string& tool);

  // Recalling.

  /// `vectors` are those of `Catalogue::texts_for(tools)`, one after another.
  void set_tools(std::vector<Tool> tools, std::span<const float> vectors);
  /// What to embed for a request: itself, and for one in another script, also itself without its Latin words.
  static std::vector<std::string> query_texts(const std::string& prompt);
  /// `query` has `prompt`, `threshold` and `previous`, and `vectors` are those of its `query_texts`.
  /// Returns `{examples, fits, advice}`.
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

  bool has_changes() const { return must_rewrite_ || store_.has_changes(); }
  /// Starts a save. Returns whether it replaces the store, as opposed to appending to it.
  bool begin_saving(uint64_t fresh_generation, bool whole);
  /// Empty after the last.
  std::string next_frame();
  const Journal& journal() const { return journal_; }

 private:
  Direction checked_direction(std::span<const float> vector) const;
  Direction direction_for(std::span<const float> vectors, size_t count) const;
  Sentence sentence_of(const std::string& text) const;
  std::vector<uint32_t> lesson_ids(const std::string& tool) const;
  bool skill_explains(const Entry& entry) const;
  void erase(uint32_t id);

  std::string embedder_;
  Store store_;
  Journal journal_;
  /// What is stored no longer leads to what is here.
  bool must_rewrite_ = false;
  Catalogue catalogue_;
  std::map<std::string, Sentence> sentences_;
  std::set<std::string> mistaken_tools_;
};

}  // namespace pipit::memory
