#include "memory/memory.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "effects/memory.h"
#include "memory/propose/proposals.h"
#include "memory/store/examples.h"
#include "memory/text/script.h"
#include "schema/values.h"

namespace pipit::memory {
namespace {

constexpr size_t kRecalled = 5;
constexpr double kDuplicateScore = 0.95;
constexpr size_t kDuplicatesSearched = 16;
/// A tool's arguments are learned from this many examples at most, so that learning takes bounded time.
constexpr size_t kMaxLessons = 300;
/// A tool is studied again when one in this many of its examples has changed.
constexpr size_t kStaleShare = 8;
/// A store is written anew when more than half of it, and more than this, is out of date.
constexpr size_t kLeastWaste = 4 << 20;

/// Whether an addition gives way to a correction of the same call.
bool is_overruled(const Entry& stored, const Addition& addition) {
  return !addition.is_correction && overrules(stored, addition.entry);
}

/// `stored` has the addition's prompt.
bool changes_nothing(const Entry& stored, const Addition& addition) {
  const Entry& entry = addition.entry;
  if (entry.learned != stored.learned) return entry.learned;
  return is_overruled(stored, addition) ||
         (same_call(stored, entry) && stored.now == entry.now && stored.time_zone == entry.time_zone);
}

/// The seed's call that stays overruled when the addition takes the place of `stored`.
std::string overruled_after(const Entry& stored, const Addition& addition) {
  if (stored.learned || !addition.entry.corrects.empty()) return addition.entry.corrects;
  if (same_call(stored, addition.entry)) return stored.corrects;
  if (!addition.is_correction || overrules(stored, addition.entry)) return "";
  return stored.corrects.empty() ? call_text(stored) : stored.corrects;
}

void require_end(const Journal& journal, const Journal::Header& header) {
  if (journal.position().end == header.end) return;
  damaged(
      concat({"its data stops at byte ", std::to_string(journal.position().end), " of ", std::to_string(header.end)}));
}

}  // namespace

std::vector<Entry> Memory::entries() const {
  std::vector<Entry> live;
  for (const Entry& entry : store_.entries()) {
    if (!entry.prompt.empty()) live.push_back(entry);
  }
  return live;
}

bool Memory::contradicts_list(const Entry& entry) {
  const uint64_t call = hash_bytes(canonical(args_of(entry)), hash_bytes(entry.tool));
  uint64_t& listed = listed_calls_.try_emplace(hash_bytes(entry.prompt), call).first->second;
  if (listed != call) listed = 0;
  return listed == 0;
}

std::vector<Addition> Memory::prepare(std::vector<Entry> entries, bool is_alone) {
  std::map<std::string, int, std::less<>> last;
  for (size_t i = 0; i < entries.size(); ++i) {
    int& place = last.try_emplace(entries[i].prompt, i).first->second;
    if (!entries[i].learned || entries[place].learned) place = static_cast<int>(i);
  }
  std::vector<Addition> additions;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (last[entries[i].prompt] != static_cast<int>(i)) continue;
    const bool is_correction = !entries[i].learned && (is_alone || contradicts_list(entries[i]));
    Addition addition = {std::move(entries[i]), is_correction};
    const std::optional<uint32_t> id = store_.find(addition.entry.prompt);
    if (!id || !changes_nothing(store_.entries()[*id], addition)) additions.push_back(std::move(addition));
  }
  return additions;
}

Direction Memory::checked_direction(std::span<const float> vector) const {
  const size_t expected =
      size() > 0 ? store_.dimensions() : std::clamp<size_t>(vector.size(), 1, Store::kMaxDimensions);
  if (vector.size() == expected) return direction_of(vector);
  fail("embedder-failed", concat({"The embedder ", quote(embedder_), " gave a vector of ",
                                  std::to_string(vector.size()), " numbers, where this memory takes ",
                                  std::to_string(expected), ". Give each embedding model an id of its own."}));
}

Memory::Added Memory::add(Addition addition, std::span<const float> vector) {
  Entry& entry = addition.entry;
  const Direction direction = checked_direction(vector);
  std::optional<uint32_t> replaced = store_.find(entry.prompt);
  if (replaced) {
    const Entry& stored = store_.entries()[*replaced];
    if (changes_nothing(stored, addition)) return Added::skipped;
    entry.corrects = overruled_after(stored, addition);
  } else if (size() > 0) {
    for (const Hit& hit : store_.nearest(direction, kDuplicatesSearched)) {
      const Entry& stored = store_.entries()[hit.id];
      if (score(direction, store_.direction(hit.id)) < kDuplicateScore) break;
      if (is_overruled(stored, addition)) return Added::skipped;
      if (!same_call(stored, entry)) continue;
      if (entry.learned || !stored.learned) return Added::skipped;
      // A taught example takes the place of a learned one, which any later run could replace.
      replaced = hit.id;
    }
  }
  if (replaced) erase(*replaced);
  if (!entry.learned && !skill_explains(entry)) mistaken_tools_.insert(entry.tool);
  if (!entry.learned) catalogue_.forget_skills();
  restore(std::move(entry), vector);
  return replaced ? Added::replaced : Added::added;
}

void Memory::restore(Entry entry, std::span<const float> vector) {
  const Direction direction = checked_direction(vector);
  if (size() >= kMaxExamples) fail("limit", "A memory holds at most 500,000 examples. Remove some, or use several.");
  if (store_.dimensions() != vector.size() || store_.embedder() != embedder_) {
    if (store_.dimensions() > 0) clear();
    store_.set_embedder(embedder_, vector.size());
  }
  store_.insert(std::move(entry), direction);
}

void Memory::erase(uint32_t id) {
  mistaken_tools_.insert(store_.entries()[id].tool);
  store_.remove(id);
  catalogue_.forget_skills();
}

bool Memory::remove(std::string_view prompt) {
  const std::optional<uint32_t> id = store_.find(prompt);
  if (id) erase(*id);
  return id.has_value();
}

void Memory::clear() {
  store_ = {};
  must_rewrite_ = true;
  catalogue_.forget_skills();
}

Lesson& Memory::note(const std::string& text) { return notes_.try_emplace(text, Lesson{Sentence(text)}).first->second; }

void Memory::note_values(const std::string& text, const std::vector<values::Value>& values, values::Clock clock,
                         bool is_dated) {
  Lesson& noted = note(text);
  noted.sentence.set_values(values);
  noted.clock = std::move(clock);
  noted.is_dated = is_dated;
}

Lesson Memory::lesson_of(const Entry& entry) const {
  const auto noted = notes_.find(entry.prompt);
  Lesson lesson = noted == notes_.end() ? Lesson{Sentence(entry.prompt)} : noted->second;
  lesson.args = args_of(entry);
  lesson.is_taught = !entry.learned;
  return lesson;
}

bool Memory::skill_explains(const Entry& entry) const {
  const auto shelf = store_.shelves().find(entry.tool);
  if (shelf == store_.shelves().end() || mistaken_tools_.contains(entry.tool) || entry.tool.empty()) return false;
  return notes_.contains(entry.prompt) && Skill::read(shelf->second.skill).explains(lesson_of(entry));
}

bool Memory::has_unstudied() const {
  return std::ranges::any_of(store_.shelves(),
                             [](const auto& it) { return !it.first.empty() && it.second.skill.empty(); });
}

std::vector<std::string> Memory::stale_tools() const {
  std::vector<std::string> tools;
  for (const auto& [tool, shelf] : store_.shelves()) {
    const bool is_stale = shelf.changes * kStaleShare >= std::min(shelf.ids.size(), 4 * kMaxLessons);
    if (!tool.empty() && (is_stale || shelf.skill.empty() || mistaken_tools_.contains(tool))) tools.push_back(tool);
  }
  return tools;
}

std::vector<Entry> Memory::lessons(const std::string& tool) const {
  std::vector<Entry> entries;
  for (const uint32_t id : store_.latest(tool, kMaxLessons)) entries.push_back(store_.entries()[id]);
  return entries;
}

std::string Memory::study(const std::vector<Entry>& lessons) const {
  std::vector<Lesson> whole;
  for (const Entry& entry : lessons) {
    Lesson lesson = lesson_of(entry);
    if (!lesson.sentence.is_cut) whole.push_back(std::move(lesson));
  }
  return Skill::study(whole).write();
}

void Memory::set_skill(const std::string& tool, std::string skill) {
  store_.set_skill(tool, std::move(skill));
  mistaken_tools_.erase(tool);
  catalogue_.forget_skills();
}

void Memory::set_tools(std::vector<Tool> tools, std::span<const float> vectors) {
  const size_t count = Catalogue::texts_for(tools).size();
  std::vector<Direction> directions;
  directions.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    directions.push_back(checked_direction(vectors.subspan(i * (vectors.size() / count), vectors.size() / count)));
  }
  catalogue_.set_tools(std::move(tools), std::move(directions));
}

std::vector<std::string> Memory::query_texts(const std::string& prompt) {
  if (!is_other_script(prompt) || std::ranges::none_of(prompt, is_letter)) return {prompt};
  return {prompt, without_latin(prompt)};
}

// Beside examples in another script, the Latin words of a request are names and titles. They would outweigh what it
// asks for, so the request without them counts as much.
Direction Memory::direction_for(std::span<const float> vectors, size_t count) const {
  const size_t size = vectors.size() / count;
  Direction whole = checked_direction(vectors.first(size));
  if (count == 1 || store_.size() == 0) return whole;
  const auto shares_script = [&](const Hit& hit) { return is_other_script(store_.entries()[hit.id].prompt); };
  if (std::ranges::any_of(store_.nearest(whole, kRecalled), shares_script)) return whole;
  const Direction rest = checked_direction(vectors.subspan(size));
  std::vector<float> sum(size);
  for (size_t i = 0; i < size; ++i) sum[i] = static_cast<float>(whole[i] + rest[i]);
  return direction_of(sum);
}

// A learned example is what one user said, so no other may see it.
effects::ListOf<results::RecollectionExamplesItem> Memory::nearest_examples(const Query& query,
                                                                            double threshold) const {
  effects::ListOf<results::RecollectionExamplesItem> examples;
  for (const Hit& hit : query.hits) {
    const Entry& entry = store_.entries()[hit.id];
    const double similarity = score(query.direction, store_.direction(hit.id));
    if (similarity < threshold || examples.json.size() == kRecalled) break;
    if (entry.learned) continue;
    examples.push_back({.prompt = entry.prompt,
                        .tool = effects::unless_empty(entry.tool),
                        .args = effects::Any(args_of(entry)),
                        .score = similarity,
                        .now = effects::unless_empty(entry.now),
                        .time_zone = effects::unless_empty(entry.time_zone)});
  }
  return examples;
}

Json Memory::recall(const Json& input, std::span<const float> vectors) {
  const given::MemoryRecallInput request(input);
  const std::string& prompt = request.prompt();
  Query query = {lesson_of({prompt}).sentence, direction_for(vectors, query_texts(prompt).size())};
  if (size() > 0) query.hits = store_.nearest(query.direction, kNeighbours);
  Json fits = Json::array();
  for (const Offered& offered : catalogue_.tools()) {
    if (offered.direction.size() != query.direction.size())
      fail("embedder-failed", "The embedder's vectors differ in size.");
    const double fit = score(query.direction, offered.direction);
    query.fits.push_back(static_cast<float>(fit));
    fits.push_back(Json(fit));
  }
  auto [tools, none] = propose(query, request.read(), store_, catalogue_);
  return results::Recollection{.examples = nearest_examples(query, request.threshold()),
                               .fits = std::move(fits),
                               .proposals = std::move(tools),
                               .none = std::move(none)};
}

uint64_t Memory::read_start(const Journal::Header& header) const {
  const bool is_level = header.end == journal_.position().end;
  return journal_.leads_to(header) && (is_level || !must_rewrite_) ? journal_.position().end : Journal::kHeaderSize;
}

void Memory::begin_reading(const Journal::Header& header) {
  if (read_start(header) == journal_.position().end && journal_.leads_to(header)) return;
  forget();
  journal_.restart(header.generation);
}

void Memory::read(std::string_view piece) {
  journal_.read(piece, [&](std::string_view records) { store_.apply(records); });
  catalogue_.forget_skills();
}

void Memory::end_reading(const Journal::Header& header) { require_end(journal_, header); }

void Memory::forget() {
  clear();
  must_rewrite_ = false;
  mistaken_tools_.clear();
  journal_.restart(0);
}

void Memory::set_base(std::string snapshot) {
  base_ = std::move(snapshot);
  base_id_ = hash_bytes(base_) | 1U;
}

std::vector<Entry> Memory::rebase() {
  const std::string_view bytes = base_;
  const Journal::Header header = Journal::read_header(bytes.substr(0, Journal::kHeaderSize));
  Store based;
  Journal journal;
  journal.read(bytes.substr(Journal::kHeaderSize, header.end - Journal::kHeaderSize),
               [&](std::string_view records) { based.apply(records); });
  require_end(journal, header);
  if (based.size() > 0 && based.embedder() != embedder_) {
    fail("pack-stale", concat({"The snapshot was made with the embedder ", quote(based.embedder()), ", and this is ",
                               quote(embedder_), ". Make it again."}));
  }
  std::vector<Entry> own;
  for (size_t id = store_.base_end(); id < store_.entries().size(); ++id) {
    if (!store_.entries()[id].prompt.empty()) own.push_back(store_.entries()[id]);
  }
  clear();
  mistaken_tools_.clear();
  store_ = std::move(based);
  store_.set_base(base_id_);
  return own;
}

bool Memory::begin_saving(uint64_t fresh_generation, bool whole) {
  is_snapshotting_ = whole;
  const bool is_wasteful = journal_.position().end > 2 * uint64_t{store_.bytes_needed()} + kLeastWaste;
  if (!whole && !must_rewrite_ && !is_wasteful && journal_.position().generation != 0) return false;
  store_.start_over();
  journal_.restart(whole ? 1 : fresh_generation);
  must_rewrite_ = false;
  return true;
}

std::string Memory::next_frame() {
  const std::string records = store_.take_changes();
  if (is_snapshotting_) journal_.name_after(records);
  return records.empty() ? records : journal_.frame(records);
}

}  // namespace pipit::memory
