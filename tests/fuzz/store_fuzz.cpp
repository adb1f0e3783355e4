#include "base/error.h"
#include "memory/memory.h"
#include "memory/store/examples.h"
#include "target.h"

namespace pipit {
namespace {

constexpr std::string_view kParameters =
    R"({"type":"object","properties":{"room":{"enum":["den","hall"]},"on":{"type":"boolean"}}})";
using namespace memory;

const std::vector<float> kVector = {1, 2, 3};

/// The records of a small store that has learned a tool.
std::string sound_records() {
  Memory memory("test");
  memory.add({{"light on in the den", "light", R"({"room":"den","on":true})"}}, std::vector<float>{1, 0, 0});
  memory.add({{"hall light off", "light", R"({"room":"hall","on":false})"}}, std::vector<float>{0, 1, 0});
  memory.add({{"loft light to 5", "light", R"({"room":"loft","level":5})"}}, std::vector<float>{0, 0, 1});
  memory.set_skill("light", memory.study(memory.lessons("light")));
  memory.begin_saving(1, true);
  return memory.next_frame().substr(sizeof(uint32_t) + sizeof(uint64_t));
}

/// Each three bytes of `changes` are a place and its new value.
std::string changed(std::string records, std::string_view changes) {
  for (; changes.size() >= 3; changes.remove_prefix(3)) {
    const size_t place = static_cast<uint8_t>(changes[0]) * 256U + static_cast<uint8_t>(changes[1]);
    records[place % records.size()] = changes[2];
  }
  return records;
}

/// The records get their right checksum, since a wrong one would hide everything behind it.
void use_store(std::string_view records, std::string_view request) {
  Journal journal;
  journal.restart(1);
  const std::string frame = journal.frame(records);
  Memory memory("test");
  memory.begin_reading(journal.position());
  memory.read(frame);
  const std::vector<Tool> tools = {{"light", "", *Schema::compile(*parse_json(kParameters))}};
  memory.set_tools(tools, std::vector<float>(Catalogue::texts_for(tools).size() * kVector.size(), 1));
  const size_t texts = Memory::query_texts(std::string(request)).size();
  memory.recall(Object().set("prompt", request), std::vector<float>(texts * kVector.size(), 1));
  memory.add({{"shed light on", "light", "{}"}}, kVector);
  for (const Entry& entry : memory.entries()) encode(entry);
}

void expecting_only(std::initializer_list<std::string_view> codes, const std::function<void()>& work) try {
  work();
} catch (const Error& error) {
  require(std::ranges::contains(codes, error.code()), "a failure has the code for its cause");
}

}  // namespace

/// The input is tried as a store's header, its records, changes to sound records, a request, and JSON Lines.
void fuzz(std::string_view input) {
  static const std::string kSound = sound_records();
  expecting_only({"store-damaged", "store-too-new"}, [&] { Journal::read_header(input); });
  expecting_only({"store-damaged", "embedder-failed"}, [&] { use_store(input, "den light off"); });
  expecting_only({"store-damaged", "embedder-failed"}, [&] { use_store(changed(kSound, input), "den light off"); });
  use_store(kSound, input);
  expecting_only({"invalid-example"}, [&] { read_lines(input); });
}

}  // namespace pipit
