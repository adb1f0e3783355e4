#include "memory/keeper.h"

#include "base/error.h"
#include "base/text.h"
#include "effects/memory.h"
#include "memory/notes.h"
#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

/// Between two parts of a long job, a page can draw and a lock can be renewed.
constexpr size_t kExamplesPerPart = 32;
/// Checking whether more examples than this teach anything new takes longer than learning their tools again.
constexpr size_t kMostChecked = 32;
/// The host keeps this many texts' token vectors, which spares an addition from embedding its examples twice.
constexpr size_t kMostWithTokens = 1024;
constexpr int kMostSaves = 12;

/// Has a memory forget all that it holds, unless the work that this guards gets to its end.
class Draft {
 public:
  explicit Draft(Memory& memory) : memory_(&memory) {}
  Draft(const Draft&) = delete;
  ~Draft() {
    if (memory_ != nullptr) memory_->forget();
  }
  void keep() { memory_ = nullptr; }

 private:
  Memory* memory_;
};

/// Adds the store's place, and what to do, to a fault in its bytes. Never inlined, since a task cannot catch by type.
[[gnu::noinline]] void read_at(std::string_view place, const std::function<void()>& read) try {
  read();
} catch (const Error& error) {
  if (error.code() == "store-too-new") {
    fail(error.code(), concat({"The memory in ", place, " is too new: ", error.what(), ". Update pipit-agent."}));
  }
  if (error.code() != "store-damaged") throw;
  fail(error.code(), concat({"The memory in ", place, " is damaged: ", error.what(),
                             ". It was left as it is. Restore a copy, or move it away and add the examples again."}));
}

std::vector<std::string> prompts_of(std::span<const Addition> additions) {
  std::vector<std::string> prompts;
  for (const Addition& addition : additions) prompts.push_back(addition.entry.prompt);
  return prompts;
}

Task<Json> do_nothing() { co_return nullptr; }

}  // namespace

void Keeper::report_size() { host_.emit(events::StoreSize{.size = memory_.size()}); }

Task<> Keeper::catch_up() {
  Draft draft(memory_);
  std::string bytes = (co_await host_.perform(effects::MemoryRead{.start = 0, .end = 0}))->bytes();
  Journal::Header header;
  bool has_news = false;
  // The header and the frames must be of one moment, so a header that has changed in the meantime starts this again.
  for (std::string asked_for; true;) {
    read_at(place_, [&] { header = Journal::read_header(bytes); });
    const uint64_t start = memory_.read_start(header);
    has_news = start < header.end;
    if (!has_news || bytes == asked_for) break;
    asked_for = bytes;
    bytes = (co_await host_.perform(
                 effects::MemoryRead{.start = static_cast<double>(start), .end = static_cast<double>(header.end)}))
                ->bytes();
  }
  memory_.begin_reading(header);
  while (has_news) {
    const auto piece = co_await host_.perform(effects::MemoryNextPiece{});
    has_news = !piece->bytes().empty();
    if (has_news) read_at(place_, [&] { memory_.read(piece->bytes()); });
  }
  read_at(place_, [&] { memory_.end_reading(header); });
  draft.keep();
  report_size();
  co_return {};
}

Task<> Keeper::open() {
  co_await catch_up();
  if (!is_outdated()) co_return {};
  // A snapshot is not worth storing until something is added to it.
  if (memory_.size() > 0) {
    Outcome saved = co_await change(do_nothing);
    if (!saved.failed()) co_return {};
    // A store that cannot be written is brought up to date each time that it is opened.
    if (saved.code() != "storage-failed" && saved.code() != "storage-full") saved.take();
  }
  co_return co_await refresh();
}

Task<> Keeper::refresh() {
  co_await catch_up();
  if (!is_outdated()) co_return {};
  Draft draft(memory_);
  const bool restores = !memory_.is_off_base() && memory_.is_foreign();
  std::vector<Entry> entries;
  if (restores) entries = memory_.entries();
  if (memory_.is_off_base()) read_at("the snapshot", [&] { entries = memory_.rebase(); });
  std::vector<Addition> again;
  for (Entry& entry : entries) {
    const bool is_correction = !entry.learned;
    again.push_back({std::move(entry), is_correction});
  }
  co_await embed(again);
  if (restores) memory_.clear();
  co_await insert(again, restores);
  co_await study();
  draft.keep();
  report_size();
  co_return {};
}

Task<Outcome> Keeper::change(std::function<Task<Json>()> work) {
  const Outcome locked = co_await host_.attempt(effects::MemoryLock{});
  if (locked.failed()) co_return locked;
  const Outcome changed = co_await try_changes(work);
  co_await host_.perform(effects::MemoryUnlock{});
  co_return changed;
}

Task<Outcome> Keeper::try_changes(const std::function<Task<Json>()>& work) {
  for (int tries = 0; tries < kMostSaves; ++tries) {
    // Without a lock, a writer that retries at once keeps losing to one that has less to read.
    if (tries > 0) co_await host_.perform(effects::MemoryBackOff{5 << tries});
    co_await refresh();
    Draft draft(memory_);
    Json result = co_await work();
    co_await study();
    if (memory_.has_changes()) {
      const auto [rewrites, start] = co_await send_frames(false);
      const auto written = co_await host_.attempt(effects::MemoryWrite{
          .start = static_cast<double>(start), .rewrites = rewrites, .bytes = memory_.journal().write_header()});
      if (written.failed()) co_return written;
      if (!written->is_saved()) continue;
    }
    draft.keep();
    report_size();
    co_return Outcome{std::move(result)};
  }
  fail("busy", concat({"Others keep changing the memory in ", place_, ". Try again."}));
}

Task<std::pair<bool, uint64_t>> Keeper::send_frames(bool whole) {
  const double generation = (co_await host_.perform(effects::MemoryBeginSave{}))->generation();
  const bool rewrites = memory_.begin_saving(static_cast<uint64_t>(generation), whole);
  const uint64_t start = memory_.journal().position().end;
  for (std::string frame = memory_.next_frame(); !frame.empty(); frame = memory_.next_frame()) {
    co_await host_.perform(effects::MemoryFrame{frame});
  }
  co_return std::pair(rewrites, start);
}

Task<> Keeper::embed(const std::vector<Addition>& additions) {
  co_await host_.perform(effects::MemoryEmbed{
      .texts = prompts_of(additions), .with_tokens = additions.size() <= kMostWithTokens, .lasting = true});
  co_return {};
}

Task<std::array<size_t, 3>> Keeper::insert(const std::vector<Addition>& additions, bool restores) {
  std::array<size_t, 3> counts{};
  for (size_t first = 0; first < additions.size(); first += kExamplesPerPart) {
    const auto part = std::span(additions).subspan(first, std::min(kExamplesPerPart, additions.size() - first));
    const std::vector<float> vectors =
        floats_in((co_await host_.perform(effects::MemoryVectors{prompts_of(part)}))->bytes());
    Notes notes(host_, memory_);
    if (!restores && additions.size() <= kMostChecked) {
      for (const Addition& addition : part) co_await notes.take(addition.entry);
    }
    const size_t size = vectors.size() / part.size();
    for (size_t i = 0; i < part.size(); ++i) {
      const auto vector = std::span(vectors).subspan(i * size, size);
      if (restores) {
        memory_.restore(part[i].entry, vector);
      } else {
        ++counts.at(static_cast<size_t>(memory_.add(part[i], vector)));
      }
    }
  }
  co_return counts;
}

Task<> Keeper::study() {
  for (const std::string& tool : memory_.stale_tools()) {
    const auto skill = co_await host_.perform(effects::MemoryStudy{encode(memory_.lessons(tool))});
    memory_.set_skill(tool, skill->bytes());
  }
  co_return {};
}

}  // namespace pipit::memory
