#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "memory/store/entry.h"
#include "memory/store/index.h"

namespace pipit::memory {

/// One tool's examples, and what was learned from them.
struct Shelf {
  /// The oldest first.
  std::vector<uint32_t> ids;
  /// A `Skill` as bytes, or nothing.
  std::string skill;
  /// Additions and removals that the skill does not reflect.
  uint32_t changes = 0;
  bool skill_saved = true;
};

/// Examples with their index. It tracks what changed, and turns that into records that another store can apply.
class Store {
 public:
  static constexpr size_t kMaxDimensions = 8192;

  const std::string& embedder() const { return embedder_; }
  /// Zero until the first example.
  size_t dimensions() const { return index_ ? index_->dimensions() : 0; }
  size_t size() const { return by_prompt_.size(); }
  size_t count(const std::string& tool) const;
  /// The ids of a tool's latest taught examples, and then of its latest learned ones.
  std::vector<uint32_t> latest(const std::string& tool, size_t most) const;
  /// By id. Removed ones keep their places.
  const std::vector<Entry>& entries() const { return entries_; }
  const std::map<std::string, Shelf>& shelves() const { return shelves_; }
  std::optional<uint32_t> find(std::string_view prompt) const;
  DirectionView direction(uint32_t id) const { return index_->direction(id); }
  std::vector<Hit> nearest(DirectionView query, size_t count) const;

  /// Tells apart the snapshot that it was made from. Zero when there is none.
  uint64_t base() const { return base_; }
  /// The entries before this id came with that snapshot.
  size_t base_end() const { return base_end_; }
  /// Takes all that it holds now as coming from this snapshot.
  void set_base(uint64_t base);

  /// Comes before the first example.
  void set_embedder(std::string id, size_t dimensions);
  /// No other example may have its prompt.
  void insert(Entry entry, DirectionView direction);
  void remove(uint32_t id);
  void set_skill(const std::string& tool, std::string skill);

  bool has_changes() const;
  /// The next records to save, about a megabyte at most. Empty when all are taken.
  std::string take_changes();
  /// Applies what another store's `take_changes` gave. Throws "store-damaged".
  void apply(std::string_view records);
  /// Counts everything as changed, for writing the store anew. Drops removed examples, when they are many.
  void start_over();
  /// About how many bytes that would write.
  size_t bytes_needed() const;

 private:
  /// Format 1 had shorter entries, and skills of a form that is no longer read. A store may hold both formats' records.
  enum class Record : uint8_t { embedder = 1, first_entry, links, removal, first_skill, entry, skill, base };

  void shelve(Entry entry);
  void unshelve(uint32_t id);
  void mark_links(uint32_t id);
  bool write_next(Writer& out);
  bool write_next_skill(Writer& out);
  void read_record(Reader& in);
  Entry read_entry(Record record, Reader& in) const;
  uint32_t read_id(Reader& in) const;

  std::string embedder_;
  std::unique_ptr<Index> index_;
  std::vector<Entry> entries_;
  std::unordered_multimap<uint64_t, uint32_t> by_prompt_;
  std::map<std::string, Shelf> shelves_;
  size_t text_bytes_ = 0;
  uint64_t base_ = 0;
  uint32_t base_end_ = 0;

  bool embedder_saved_ = true;
  size_t entries_saved_ = 0;
  std::vector<uint32_t> unsaved_links_;
  std::vector<bool> links_are_unsaved_;
  std::vector<uint32_t> unsaved_removals_;
};

}  // namespace pipit::memory
