#include "memory/programs.h"

#include "effects/memory.h"
#include "memory/keeper.h"
#include "memory/notes.h"
#include "memory/store/examples.h"

namespace pipit::memory {
namespace {

struct Opened {
  Memory memory;
  std::string place;
  /// That of the tools which the memory has. Zero is the empty list.
  double tools_id = 0;
};

/// A program is a plain function, so its memory is here.
std::unique_ptr<Opened> opened;

Keeper keeper_for(Host& host) { return {host, opened->memory, opened->place}; }

/// Takes the turn, and has the latest state.
Task<> begin_reading(Host& host) {
  co_await host.perform(effects::MemoryTakeTurn{});
  Keeper keeper = keeper_for(host);
  co_return co_await keeper.refresh();
}

Task<Json> change(Host& host, std::function<Task<Json>()> work) {
  co_await host.perform(effects::MemoryTakeTurn{});
  Keeper keeper = keeper_for(host);
  co_return (co_await keeper.change(std::move(work))).take();
}

std::vector<Entry> entries_in(given::AddInput input) {
  if (input.has_examples()) return read_examples(input.examples());
  if (!input.has_action()) return read_lines(input.bytes());
  // An action that cannot be stored, such as one with a very long prompt, is no reason to fail the run that made it.
  const Result<Entry> entry = read_example(input.action());
  return entry ? std::vector{*entry} : std::vector<Entry>();
}

/// `repeats` is how many `Memory::prepare` has dropped already.
Task<Json> add_all(Keeper& keeper, const std::vector<Addition>& additions, size_t repeats) {
  const auto [added, replaced, skipped] = co_await keeper.insert(additions);
  co_return results::AddResult{.added = added, .replaced = replaced, .skipped = skipped + repeats};
}

Task<Json> remove_all(std::vector<std::string> prompts) {
  size_t removed = 0;
  for (const std::string& prompt : prompts) removed += opened->memory.remove(prompt) ? 1 : 0;
  co_return removed;
}

Task<Json> clear_all() {
  opened->memory.clear();
  co_return nullptr;
}

Task<> offer_tools(Host& host, double id) {
  if (id == opened->tools_id) co_return {};
  std::vector<Tool> tools = read_tools((co_await host.perform(effects::MemoryTools{})).value);
  const std::vector<std::string> texts = Catalogue::texts_for(tools);
  co_await host.perform(effects::MemoryEmbed{.texts = texts, .with_tokens = false, .lasting = false});
  const auto vectors = co_await host.perform(effects::MemoryVectors{texts});
  opened->memory.set_tools(std::move(tools), floats_in(vectors->bytes()));
  opened->tools_id = id;
  co_return {};
}

Json with_bytes(std::string_view bytes) { return results::Packed{.bytes = bytes}; }

}  // namespace

Task<Json> open_memory(Host& host, Json input) {
  const given::MemoryOpenInput options(input);
  opened = std::make_unique<Opened>(Memory(options.embedder()), options.place());
  if (options.has_bytes()) opened->memory.set_base(options.bytes());
  Keeper keeper = keeper_for(host);
  co_await keeper.open();
  co_return nullptr;
}

Task<Json> add_examples(Host& host, Json input) {
  co_await begin_reading(host);
  std::vector<Entry> entries = entries_in(given::AddInput(input));
  const size_t count = entries.size();
  const std::vector<Addition> additions = opened->memory.prepare(std::move(entries), given::AddInput(input).alone());
  input = nullptr;
  // Requests are recalled while these are embedded, which may take minutes.
  co_await host.perform(effects::MemoryLeaveTurn{});
  for (const Addition& addition : additions) co_await check_clock(host, addition.entry);
  Keeper keeper = keeper_for(host);
  if (!additions.empty()) co_await keeper.embed(additions);
  const std::function<Task<Json>()> insert = [&] { return add_all(keeper, additions, count - additions.size()); };
  co_return co_await (additions.empty() ? insert() : change(host, insert));
}

Task<Json> remove_examples(Host& host, Json input) {
  const std::vector<std::string> prompts = given::MemoryRemoveInput(input).prompts();
  co_return co_await change(host, [&] { return remove_all(prompts); });
}

Task<Json> clear_examples(Host& host, Json /*input*/) {
  co_await change(host, clear_all);
  // That brings a snapshot's examples back.
  Keeper keeper = keeper_for(host);
  if (opened->memory.is_off_base()) co_await keeper.refresh();
  co_return nullptr;
}

Task<Json> list_examples(Host& host, Json /*input*/) {
  co_await begin_reading(host);
  co_return encode(opened->memory.entries());
}

Task<Json> take_snapshot(Host& host, Json /*input*/) {
  co_await begin_reading(host);
  Keeper keeper = keeper_for(host);
  co_await keeper.send_frames(true);
  co_return with_bytes(opened->memory.journal().write_header());
}

Task<Json> recall_examples(Host& host, Json input) {
  const given::MemoryRecallInput query(input);
  const Entry request{query.prompt()};
  const std::vector<std::string> texts = Memory::query_texts(request.prompt);
  // Before the turn, so that requests do not wait for one another's embedding.
  co_await host.perform(effects::MemoryEmbed{.texts = texts, .with_tokens = true, .lasting = true});
  const auto vectors = co_await host.perform(effects::MemoryVectors{texts});
  co_await begin_reading(host);
  co_await offer_tools(host, query.tools_id());
  Notes notes(host, opened->memory);
  co_await notes.take(request);
  co_return opened->memory.recall(input, floats_in(vectors->bytes()));
}

Task<Json> learn_skill(Host& host, Json input) {
  const std::vector<Entry> lessons = read_examples(given::MemorySkillInput(input).lessons());
  Memory student("");
  Notes notes(host, student);
  for (const Entry& lesson : lessons) co_await notes.take(lesson);
  co_return with_bytes(student.study(lessons));
}

Task<Json> check_examples(Host& /*host*/, Json input) {
  Json examples = Json::array();
  for (const Addition& addition : Memory("").prepare(read_lines(given::MemoryExamplesInput(input).bytes()), false)) {
    examples.push_back(encode(addition.entry));
  }
  co_return examples;
}

}  // namespace pipit::memory
