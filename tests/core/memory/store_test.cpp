#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/error.h"
#include "memory/memory.h"

using namespace pipit;
using namespace pipit::memory;

namespace {

constexpr std::string_view kParameters =
    R"({"type":"object","properties":{"room":{"enum":["den","hall"]},"on":{"type":"boolean"}}})";
constexpr size_t kDimensions = 7;

std::vector<float> random_vector(std::mt19937& random) {
  std::vector<float> vector(kDimensions);
  for (float& value : vector) value = static_cast<float>(random() % 2001) - 1000;
  return vector;
}

void copy_changes(Store& from, Store& to) {
  for (std::string records = from.take_changes(); !records.empty(); records = from.take_changes()) to.apply(records);
}

std::vector<uint32_t> ids_of(const std::vector<Hit>& hits) {
  std::vector<uint32_t> ids;
  ids.reserve(hits.size());
  for (const Hit& hit : hits) ids.push_back(hit.id);
  return ids;
}

}  // namespace

TEST_CASE("two stores that take turns and exchange changes find the same, and the true, nearest") {
  std::mt19937 random(1);
  Store stores[2];
  stores[0].set_embedder("test", kDimensions);
  for (uint32_t id = 0; id < 1100; ++id) {
    Store& writer = stores[id / 50 % 2];
    writer.insert({std::to_string(id), "tool", "{}"}, direction_of(random_vector(random)));
    if (id % 10 == 9) writer.remove(id - 9 + random() % 10);
    if (id % 50 == 49) copy_changes(writer, stores[1 - id / 50 % 2]);
  }
  for (int query = 0; query < 30; ++query) {
    const Direction direction = direction_of(random_vector(random));
    std::vector<Hit> truth;
    for (uint32_t id = 0; id < stores[0].entries().size(); ++id) {
      if (stores[0].entries()[id].prompt.empty()) continue;
      keep_best(truth, {id, cosine(direction, stores[0].direction(id))}, 5);
    }
    for (const Store& store : stores) CHECK(ids_of(store.nearest(direction, 5)) == ids_of(truth));
  }
}

TEST_CASE("a forged store, whose checksums are right, is refused or works") {
  std::mt19937 random(2);
  Memory original("test");
  original.add({{"light on in the den", "light", R"({"room":"den","on":true})"}}, random_vector(random));
  original.add({{"hall light off", "light", R"({"room":"hall","on":false})"}}, random_vector(random));
  original.add({{"loft light to 5", "light", R"({"room":"loft","level":5})"}}, random_vector(random));
  original.set_skill("light", original.study(original.lessons("light")));
  original.begin_saving(1, true);
  const std::string payload = original.next_frame().substr(sizeof(uint32_t) + sizeof(uint64_t));
  const std::vector<Tool> tools = {{"light", "", *Schema::compile(*parse_json(kParameters))}};
  const std::vector<float> directions(Catalogue::texts_for(tools).size() * kDimensions, 1);

  int refused = 0;
  for (int round = 0; round < 1500; ++round) {
    std::string forged = payload;
    // Most of the structure is near the start, and weights fill the rest.
    forged[random() % std::min<size_t>(forged.size(), round % 2 == 0 ? 900 : 9000)] = static_cast<char>(random());
    Journal journal;
    journal.restart(1);
    const std::string frame = journal.frame(forged);
    try {
      Memory memory("test");
      memory.begin_reading(journal.position());
      memory.read(frame);
      memory.set_tools(tools, directions);
      memory.recall(Object().set("prompt", "den light off"), random_vector(random));
      if (round % 10 == 0) memory.add({{"shed light on", "light", "{}"}}, random_vector(random));
    } catch (const Error& error) {
      ++refused;
      CHECK((error.code() == "store-damaged" || error.code() == "embedder-failed"));
    }
  }
  CHECK(refused > 100);
}
