#include "memory/store/store.h"

#include <algorithm>
#include <utility>

#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

constexpr size_t kFrameBytes = 1 << 20;
/// What an example takes beyond its text and vector, mostly for links.
constexpr size_t kEntryOverhead = 128;

size_t text_size(const Entry& entry) {
  return entry.prompt.size() + entry.tool.size() + entry.args.size() + entry.now.size() + entry.time_zone.size() +
         entry.corrects.size();
}

uint32_t pop(std::vector<uint32_t>& ids) {
  const uint32_t id = ids.back();
  ids.pop_back();
  return id;
}

}  // namespace

size_t Store::count(const std::string& tool) const {
  const auto shelf = shelves_.find(tool);
  return shelf == shelves_.end() ? 0 : shelf->second.ids.size();
}

std::vector<uint32_t> Store::latest(const std::string& tool, size_t most) const {
  const auto shelf = shelves_.find(tool);
  if (shelf == shelves_.end()) return {};
  const std::vector<uint32_t>& all = shelf->second.ids;
  std::vector<uint32_t> ids;
  for (const bool learned : {false, true}) {
    for (size_t i = all.size(); i-- > 0 && ids.size() < most;) {
      if (entries_[all[i]].learned == learned) ids.push_back(all[i]);
    }
  }
  return ids;
}

std::optional<uint32_t> Store::find(std::string_view prompt) const {
  for (auto [at, end] = by_prompt_.equal_range(hash_bytes(prompt)); at != end; ++at) {
    if (entries_[at->second].prompt == prompt) return at->second;
  }
  return std::nullopt;
}

std::vector<Hit> Store::nearest(DirectionView query, size_t count) const {
  return index_ ? index_->nearest(query, count) : std::vector<Hit>();
}

void Store::set_base(uint64_t base) {
  base_ = base;
  base_end_ = static_cast<uint32_t>(entries_.size());
}

void Store::set_embedder(std::string id, size_t dimensions) {
  embedder_ = std::move(id);
  index_ = std::make_unique<Index>(dimensions);
  embedder_saved_ = false;
}

void Store::insert(Entry entry, DirectionView direction) {
  const std::vector<uint32_t> changed = index_->add(direction);
  shelve(std::move(entry));
  for (const uint32_t id : changed) mark_links(id);
}

void Store::remove(uint32_t id) {
  unshelve(id);
  // One that is not saved yet will be written as removed.
  if (id < entries_saved_) unsaved_removals_.push_back(id);
}

void Store::set_skill(const std::string& tool, std::string skill) {
  Shelf& shelf = shelves_.at(tool);
  shelf.skill = std::move(skill);
  shelf.changes = 0;
  shelf.skill_saved = false;
}

void Store::shelve(Entry entry) {
  const auto id = static_cast<uint32_t>(entries_.size());
  if (entry.prompt.empty()) {
    index_->remove(id);
  } else {
    by_prompt_.emplace(hash_bytes(entry.prompt), id);
    Shelf& shelf = shelves_[entry.tool];
    shelf.ids.push_back(id);
    ++shelf.changes;
    text_bytes_ += text_size(entry);
  }
  entries_.push_back(std::move(entry));
  links_are_unsaved_.push_back(false);
}

void Store::unshelve(uint32_t id) {
  Entry& entry = entries_[id];
  auto at = by_prompt_.equal_range(hash_bytes(entry.prompt)).first;
  while (at->second != id) ++at;
  by_prompt_.erase(at);
  Shelf& shelf = shelves_.at(entry.tool);
  shelf.ids.erase(std::ranges::lower_bound(shelf.ids, id));
  ++shelf.changes;
  if (shelf.ids.empty()) shelves_.erase(entry.tool);
  text_bytes_ -= text_size(entry);
  index_->remove(id);
  entry = {};
}

void Store::mark_links(uint32_t id) {
  if (!links_are_unsaved_[id]) unsaved_links_.push_back(id);
  links_are_unsaved_[id] = true;
}

bool Store::has_changes() const {
  return entries_saved_ < entries_.size() || !unsaved_removals_.empty() ||
         std::ranges::any_of(shelves_, [](const auto& shelf) { return !shelf.second.skill_saved; });
}

std::string Store::take_changes() {
  Writer out;
  while (out.bytes.size() < kFrameBytes && write_next(out)) continue;
  return std::move(out.bytes);
}

// Each kind of record relies on the kinds before it.
bool Store::write_next(Writer& out) {
  if (!embedder_saved_) {
    out.put(Record::embedder);
    out.text(embedder_);
    out.count(dimensions());
    if (base_ != 0) {
      out.put(Record::base);
      out.put(base_);
      out.put(base_end_);
    }
    embedder_saved_ = true;
  } else if (entries_saved_ < entries_.size()) {
    const Entry& entry = entries_[entries_saved_];
    out.put(Record::entry);
    for (const std::string* text : {&entry.prompt, &entry.tool, &entry.args}) out.text(*text);
    out.put<uint8_t>(entry.learned ? 1 : 0);
    for (const std::string* text : {&entry.now, &entry.time_zone, &entry.corrects}) out.text(*text);
    index_->write_node(entries_saved_++, out);
  } else if (!unsaved_removals_.empty()) {
    out.put(Record::removal);
    out.put(pop(unsaved_removals_));
  } else if (!unsaved_links_.empty()) {
    const uint32_t id = pop(unsaved_links_);
    links_are_unsaved_[id] = false;
    out.put(Record::links);
    out.put(id);
    index_->write_links(id, out);
  } else {
    return write_next_skill(out);
  }
  return true;
}

bool Store::write_next_skill(Writer& out) {
  for (auto& [tool, shelf] : shelves_) {
    if (std::exchange(shelf.skill_saved, true)) continue;
    out.put(Record::skill);
    out.text(tool);
    out.put(shelf.changes);
    out.text(shelf.skill);
    return true;
  }
  return false;
}

void Store::apply(std::string_view records) {
  for (Reader in(records); !in.done();) read_record(in);
  embedder_saved_ = true;
  entries_saved_ = entries_.size();
}

uint32_t Store::read_id(Reader& in) const {
  const auto id = in.get<uint32_t>();
  if (id >= entries_.size()) damaged("a record names an example that is not there");
  return id;
}

Entry Store::read_entry(Record record, Reader& in) const {
  Entry entry = {std::string(in.text()), std::string(in.text()), std::string(in.text()), in.get<uint8_t>() != 0};
  if (record == Record::entry) {
    for (std::string* text : {&entry.now, &entry.time_zone, &entry.corrects}) *text = in.text();
  } else if (const std::optional<uint32_t> id = find(entry.prompt); id && !entries_[*id].learned) {
    // Format 1 did not mark corrections, but the example that one replaced is removed only after it.
    if (!overrules(entries_[*id], entry)) entry.corrects = call_text(entries_[*id]);
  }
  return entry;
}

void Store::read_record(Reader& in) {
  const auto record = in.get<Record>();
  if ((record == Record::embedder) == (index_ != nullptr)) damaged("it does not name exactly one embedder");
  switch (record) {
    case Record::embedder: {
      const std::string id(in.text());
      const auto dimensions = in.get<uint32_t>();
      if (dimensions == 0 || dimensions > kMaxDimensions) damaged("its vectors have an impossible size");
      return set_embedder(id, dimensions);
    }
    case Record::base:
      base_ = in.get<uint64_t>();
      base_end_ = in.get<uint32_t>();
      return;
    case Record::first_entry:
    case Record::entry: {
      Entry entry = read_entry(record, in);
      index_->read_node(in);
      return shelve(std::move(entry));
    }
    case Record::links: return index_->read_links(read_id(in), in);
    case Record::removal: {
      const uint32_t id = read_id(in);
      if (entries_[id].prompt.empty()) damaged("an example is removed twice");
      return unshelve(id);
    }
    case Record::first_skill:
    case Record::skill: {
      const auto shelf = shelves_.find(std::string(in.text()));
      if (shelf == shelves_.end()) damaged("a record names a tool that has no examples");
      shelf->second.changes = in.get<uint32_t>();
      const std::string_view skill = in.text();
      shelf->second.skill = record == Record::skill ? skill : "";
      return;
    }
  }
  damaged("a record is of no known kind");
}

void Store::start_over() {
  if (entries_.size() > size() + size() / 4) {
    Store kept;
    if (size() > 0) kept.set_embedder(embedder_, dimensions());
    kept.base_ = base_;
    for (uint32_t id = 0; id < entries_.size(); ++id) {
      if (!entries_[id].prompt.empty()) kept.insert(entries_[id], direction(id));
      if (id < base_end_) kept.set_base(base_);
    }
    for (auto& [tool, shelf] : kept.shelves_) {
      shelf.skill = std::move(shelves_.at(tool).skill);
      shelf.changes = shelves_.at(tool).changes;
    }
    *this = std::move(kept);
  }
  embedder_saved_ = index_ == nullptr;
  entries_saved_ = 0;
  unsaved_removals_.clear();
  for (uint32_t id = 0; id < entries_.size(); ++id) mark_links(id);
  for (auto& [tool, shelf] : shelves_) shelf.skill_saved = false;
}

size_t Store::bytes_needed() const {
  size_t bytes = text_bytes_ + size() * (dimensions() * sizeof(int16_t) + kEntryOverhead);
  for (const auto& [tool, shelf] : shelves_) bytes += shelf.skill.size();
  return bytes;
}

}  // namespace pipit::memory
