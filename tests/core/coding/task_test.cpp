#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "coding/footprint.h"
#include "coding/mentions.h"
#include "coding/mood.h"
#include "coding/syntax/renaming.h"
#include "coding/task_parts.h"

using namespace pipit;
using namespace pipit::coding;

namespace {

/// A letter for each part: talk, change, fix_tests, rename, git's commit, a move or deletion, and outside.
std::string kinds_of(const std::vector<Clause>& clauses) {
  std::string kinds;
  for (const TaskPart& part : parts_of_task(clauses)) kinds += "tcfrgmo"[static_cast<int>(part.kind)];
  return kinds;
}

}  // namespace

TEST_CASE("what the runtime does by itself is a part of its own, with no reader") {
  const std::pair<const char*, const char*> cases[] = {
      {"Fix add. Commit the result.", "cg"},
      {"add() is broken. Fix it and commit", "cg"},
      {"1. Add tax(a)\n2. Rename a to b\n3. Remove old_fee", "crc"},
      {"Add tax(amount) and use it in total(). It should return 0 for None.", "c"},
      {"Set the title to \"Stop. Commit it\"", "c"},
      {"Fix add, but do not commit", "c"},
      {"Make the rename button call save before closing", "c"},
      {"How do I add, commit and remove items?", "t"},
      {"Commit handling is broken, fix it", "c"},
      {"Rename a to b and update all callers", "r"},
      {"Rename greet to welcome and LIMIT to MAX_SIZE", "r"},
      {"Rename a to b, except in old.py", "r"},
      {"Rename a to b and leave old.py alone", "r"},
      {"Rename a to b and add a docstring to old.py", "rc"},
      {"Rename a to b and polish it", "rc"},
      {"修复失败的测试并提交", "cg"},
      {"Delete old.py and move a.py to lib/", "mm"},
      {"Delete add from old.py", "c"},
      {"Remove console.log", "c"}};
  for (const auto& [task, expected] : cases) {
    CAPTURE(task);
    CHECK(kinds_of(unread_clauses(task)) == expected);
  }
}

TEST_CASE("what the reader says of each clause decides what goes together") {
  const Clause mend{"Fix it. ", Act::order, Topic::mending};
  const Clause tests{"Fix the failing test ", Act::order, Topic::failing_tests};
  CHECK(kinds_of({{"Add tax(a) "}, {"and remove old_fee"}}) == "c");
  CHECK(kinds_of({{"Rename a to b, "}, {"and mend what uses it", Act::order, Topic::callers}}) == "r");
  CHECK(kinds_of({{"Add tax(a). "}, {"Raise ValueError for None."}}) == "c");
  CHECK(kinds_of({{"Add tax(a). "}, {"Do not touch b.py", Act::prohibition}}) == "c");
  CHECK(kinds_of({{"Rename a to b", Act::prohibition}}) == "t");
  CHECK(kinds_of({{"Why is it slow? ", Act::question}, mend}) == "c");
  CHECK(kinds_of({{"Why is it slow? ", Act::question}, {"Deploy it", Act::order, Topic::outside}}) == "to");
  CHECK(kinds_of({{"Tests fail. ", Act::remark, Topic::failing_tests}, mend}) == "f");
  CHECK(kinds_of({tests, {.text = "and add a licence header", .begins = false}}) == "fc");
  CHECK(kinds_of({{"parse_date ignores leap years", Act::remark}}) == "c");
}

TEST_CASE("a request that orders nothing new amends a plan's earlier part") {
  std::vector<TaskPart> parts;
  for (const Clause& request : std::vector<Clause>{{"Add tax_rate()"},
                                                   {"Make the plan shorter", Act::order, Topic::plan},
                                                   {"put tax_rate in a class"},
                                                   {"also set X to 1"}}) {
    add_plan_request(parts, parts_of_task({request}));
  }
  CHECK(parts.size() == 2);
}

TEST_CASE("an order's object ends where a phrase or an example begins") {
  CHECK(trim(object_of("Then run the migration script up.py")) == "the migration script up.py");
  CHECK(trim(object_of("Run the values through escape.py")) == "the values");
  CHECK(trim(object_of("Add shout(\"hi\") that returns \"HI\"")) == "shout");
  CHECK(object_of("Run").empty());
}

TEST_CASE("a rename is read whole or not at all") {
  CHECK_FALSE(read_renamings("Rename a to b, and append a header to header.py", {"header.py"}));
  const auto both = read_renamings("Rename Store.get in store.py to fetch, and SIZE to WIDTH", {"src/store.py"});
  REQUIRE(both);
  CHECK(concat({(*both)[0].owner, " ", (*both)[0].path, " ", (*both)[1].from, " ", (*both)[1].to}) ==
        "Store src/store.py SIZE WIDTH");
  for (const char* order : {"Rename a to b and set X to 1", "Rename a", "Переименуй a в b и замени c на d"}) {
    CHECK_FALSE(read_renamings(order, {}));
  }
}

TEST_CASE("a task's files, names and values are found by their spelling") {
  std::string found;
  for (const Mention& one :
       mentions_in("Set LIMIT to 7, wait_for to 5 minutes, and tax() in a/b.md as JSON\n```\nx_y\n```")) {
    found += concat(
        {one.name, one.kind == Mention::Kind::capitals ? "?" : "", one.value.empty() ? "" : "=", one.value, " "});
  }
  CHECK(found == "a/b.md LIMIT=7 wait_for tax JSON? ");
}

TEST_CASE("a footprint holds what changed, and not what stands beside it") {
  Footprint footprint;
  footprint.add(
      "src/a.py", "LIMIT = 5\nOLD = 1\ndef f():\n    return 1\ndef g():\n    return f()\ndef h():\n    pass\n",
      "LIMIT = 5\nNEW = OLD = 1_000\ndef f():\n    return 70\ndef g():\n    return f()\ndef h():\n    pass\n");
  CHECK((footprint.changes_file("a.py") && footprint.touches("f") && footprint.touches("g")));
  CHECK((footprint.sets("NEW", "1000") && footprint.sets("f", "70")));
  CHECK_FALSE(
      (footprint.touches("LIMIT") || footprint.touches("h") || footprint.loses("OLD") || footprint.sets("f", "7")));
}
