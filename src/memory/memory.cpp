#include "memory/memory.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "memory/advice/advice.h"
#include "memory/advice/follow_up.h"
#include "memory/language/script.h"
#include "memory/store/examples.h"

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

}  // namespace

std::vector<Entry> Memory::entries() const {
  std::vector<Entry> live;
  for (const Entry& entry : store_.entries()) {
    if (!entry.prompt.empty()) live.push_back(entry);
  }
  return live;
}

void Memory::drop_known(std::vector<Entry>& entries) const {
  std::map<std::string, int, std::less<>> last;
  for (size_t i = 0; i < entries.size(); ++i) {
    int& place = last.try_emplace(entries[i].prompt, i).first->second;
    if (!entries[i].learned || entries[place].learned) place = static_cast<int>(i);
  }
  std::vector<Entry> kept;
  for (size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    const std::optional<uint32_t> id = store_.find(entry.prompt);
    const Entry* stored = id ? &store_.entries()[*id] : nullptr;
    const bool is_known = stored != nullptr && stored->learned == entry.learned && same_call(*stored, entry);
    if (!is_known && last[entry.prompt] == static_cast<int>(i)) kept.push_back(std::move(entry));
  }
  entries = std::move(kept);
}

bool Memory::is_worth_learning(const Entry& entry) {
  const Sentence sentence(entry.prompt);
  // A small model that acts on "don't" has made a mistake, which must not become a habit.
  if (is_linked(sentence) || (sentence.has(kForbids) && !Sentence(entry.args).has(kForbids))) return false;
  const Json args = value_of(entry.args);
  return !sentence.has(kPronoun) || std::ranges::all_of(members_of(args), [&](const auto& argument) {
    return !argument.second.is_string() || !find_terms(sentence, terms_of(as_text(argument.second))).empty();
  });
}

Direction Memory::checked_direction(std::span<const float> vector) const {
  const size_t expected =
      size() > 0 ? store_.dimensions() : std::clamp<size_t>(vector.size(), 1, Store::kMaxDimensions);
  if (vector.size() == expected) return direction_of(vector);
  fail("embedder-failed", concat({"The embedder ", quote(embedder_), " gave a vector of ",
                                  std::to_string(vector.size()), " numbers, where this memory takes ",
                                  std::to_string(expected), ". Give each embedding model an id of its own."}));
}

Memory::Added Memory::add(Entry entry, std::span<const float> vector) {
  const Direction direction = checked_direction(vector);
  std::optional<uint32_t> replaced = store_.find(entry.prompt);
  if (replaced) {
    const Entry& stored = store_.entries()[*replaced];
    const bool vouches = stored.learned && !entry.learned;
    if ((entry.learned && !stored.learned) || (same_call(stored, entry) && !vouches)) return Added::skipped;
  } else if (size() > 0) {
    for (const Hit& hit : store_.nearest(direction, kDuplicatesSearched)) {
      const Entry& stored = store_.entries()[hit.id];
      if (score(direction, store_.direction(hit.id)) < kDuplicateScore) break;
      if (!same_call(stored, entry)) continue;
      if (entry.learned || !stored.learned) return Added::skipped;
      // A taught example takes the place of a learned one, which any later run could replace.
      replaced = hit.id;
    }
  }
  if (replaced) erase(*replaced);
  if (!entry.learned && !skill_explains(entry)) mistaken_tools_.insert(entry.tool);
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

void Memory::note_tokens(const std::string& text, Tokens tokens) { sentences_.try_emplace(text, text, tokens); }

Sentence Memory::sentence_of(const std::string& text) const {
  const auto noted = sentences_.find(text);
  return noted == sentences_.end() ? Sentence(text) : noted->second;
}

bool Memory::skill_explains(const Entry& entry) const {
  const auto shelf = store_.shelves().find(entry.tool);
  if (shelf == store_.shelves().end() || mistaken_tools_.contains(entry.tool) || entry.tool.empty()) return false;
  const Skill skill = Skill::read(shelf->second.skill);
  const Reading reading = read_arguments(skill, sentence_of(entry.prompt), expectations_of(skill));
  return reading.unfamiliar.none() && same_value(reading.drafts[0].args, value_of(entry.args));
}

std::vector<std::string> Memory::stale_tools() const {
  std::vector<std::string> tools;
  for (const auto& [tool, shelf] : store_.shelves()) {
    const bool is_stale = shelf.changes * kStaleShare >= std::min(shelf.ids.size(), 4 * kMaxLessons);
    if (!tool.empty() && (is_stale || mistaken_tools_.contains(tool))) tools.push_back(tool);
  }
  return tools;
}

// The latest taught examples, and then the latest learned ones.
std::vector<uint32_t> Memory::lesson_ids(const std::string& tool) const {
  const std::vector<uint32_t>& all = store_.shelves().at(tool).ids;
  std::vector<uint32_t> ids;
  for (const bool learned : {false, true}) {
    for (size_t i = all.size(); i-- > 0 && ids.size() < kMaxLessons;) {
      if (store_.entries()[all[i]].learned == learned) ids.push_back(all[i]);
    }
  }
  return ids;
}

std::vector<std::string> Memory::lesson_prompts(const std::string& tool) const {
  std::vector<std::string> prompts;
  for (const uint32_t id : lesson_ids(tool)) prompts.push_back(store_.entries()[id].prompt);
  return prompts;
}

void Memory::study(const std::string& tool) {
  std::vector<Lesson> lessons;
  for (const uint32_t id : lesson_ids(tool)) {
    const Entry& entry = store_.entries()[id];
    Lesson lesson = {sentence_of(entry.prompt), value_of(entry.args)};
    if (!lesson.sentence.is_cut) lessons.push_back(std::move(lesson));
  }
  store_.set_skill(tool, memory::study(lessons).write());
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

Json Memory::recall(const Json& request, std::span<const float> vectors) {
  const std::string& prompt = text_of(request, "prompt");
  Query query = {sentence_of(prompt), direction_for(vectors, query_texts(prompt).size())};
  if (size() > 0) query.hits = store_.nearest(query.direction, catalogue_.tools().empty() ? kRecalled : kNeighbours);
  Json fits = Json::array();
  for (const Offered& offered : catalogue_.tools()) {
    if (offered.direction.size() != query.direction.size())
      fail("embedder-failed", "The embedder's vectors differ in size.");
    const double fit = score(query.direction, offered.direction);
    query.fits.push_back(static_cast<float>(fit));
    fits.push_back(Json(fit));
  }
  Json examples = Json::array();
  for (const Hit& hit : std::span(query.hits).first(std::min(kRecalled, query.hits.size()))) {
    const double similarity = score(query.direction, store_.direction(hit.id));
    if (similarity < number_of(request, "threshold")) break;
    Json example = encode(store_.entries()[hit.id]);
    example.erase("learned");
    example["score"] = similarity;
    examples.push_back(std::move(example));
  }
  std::optional<ToolCall> previous;
  if (const Json& last = member(request, "previous"); member(last, "args").is_object()) {
    previous = ToolCall{text_of(last, "tool"), member(last, "args")};
  }
  Json advice = advise(query, previous, store_, catalogue_);
  return Object().set("examples", std::move(examples)).set("fits", std::move(fits)).set("advice", std::move(advice));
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

void Memory::end_reading(const Journal::Header& header) {
  if (journal_.position().end == header.end) return;
  damaged(
      concat({"its data stops at byte ", std::to_string(journal_.position().end), " of ", std::to_string(header.end)}));
}

void Memory::forget() {
  clear();
  must_rewrite_ = false;
  mistaken_tools_.clear();
  journal_.restart(0);
}

bool Memory::begin_saving(uint64_t fresh_generation, bool whole) {
  const bool is_wasteful = journal_.position().end > 2 * uint64_t{store_.bytes_needed()} + kLeastWaste;
  if (!whole && !must_rewrite_ && !is_wasteful && journal_.position().generation != 0) return false;
  store_.start_over();
  journal_.restart(fresh_generation);
  must_rewrite_ = false;
  return true;
}

std::string Memory::next_frame() {
  const std::string records = store_.take_changes();
  return records.empty() ? records : journal_.frame(records);
}

}  // namespace pipit::memory
