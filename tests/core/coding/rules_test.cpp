#include <catch2/catch_test_macros.hpp>

#include "base/text.h"
#include "coding/cues.h"
#include "coding/paths.h"
#include "coding/search_plan.h"
#include "coding/test_guard.h"
#include "coding/test_report.h"

using namespace pipit;
using namespace pipit::coding;

namespace {

void check_each(bool (*cue)(std::string_view), bool expected, std::initializer_list<const char*> texts) {
  for (const char* text : texts) {
    CAPTURE(text);
    CHECK(cue(text) == expected);
  }
}

std::string failing_in(std::string_view output) { return join(read_test_output(output, 1, false).failing, ", "); }

}  // namespace

TEST_CASE("secrets are known in any letter case, and their templates are not secrets") {
  const auto is_secret = [](std::string_view path) { return Secrets().covers(path); };
  check_each(
      is_secret, true,
      {".env", "a/.ENV.local", "a.pem", "a.key", "a.p12", "a.pfx", "id_rsa", "id_ecdsa.pub", "id_ed25519_x", ".envrc",
       ".dev.vars", ".npmrc", ".pypirc", ".netrc", ".git-credentials", "a.tfstate", ".env.", ".env::$DATA"});
  check_each(
      is_secret, false,
      {".env.example", ".env.sample", ".env.template", "id_rsa.dist", "env.py", "keys.py", "a.keys", ".environment"});
}

TEST_CASE("a search's texts are in every match") {
  const std::pair<const char*, const char*> cases[] = {{"total", "total"},
                                                       {R"(def \w+_total\()", "_total("},
                                                       {"colou?r|gr[ae]y", "colo,gr"},
                                                       {"(a|b)cd", "cd"},
                                                       {"ab{0,2}c", "a"},
                                                       {"a|.*", ""},
                                                       {R"(\x41BC)", ""},
                                                       {"[]|a]bc", "bc"},
                                                       {"привет?", "приве"},
                                                       {"(?s)ab", ""},
                                                       {"[[:alpha:]]x", ""},
                                                       {"ab(", "ab"}};
  for (const auto& [pattern, texts] : cases) CHECK(join(plan_search(pattern).texts, ",") == texts);
}

TEST_CASE("failures are named from each runner's output") {
  CHECK(failing_in("FAILED noise\n= short test summary info =\nFAILED a b.py::t[1] - x\nERROR c.py\n") ==
        "a b.py::t[1], c.py");
  CHECK(failing_in("ok 1 - a\n    not ok 2 - b\nnot ok 3 - c # TODO\n") == "b");
  CHECK(failing_in("✖ a (1.2ms)\nℹ pass 3\n✖ failing tests:\n✖ a (1.2ms)\n") == "a");
  CHECK(failing_in("--- FAIL: TestA (0.00s)\n") == "TestA");
  CHECK(failing_in("Segmentation fault\n") == kUnnamedFailure);
  CHECK(read_test_output("1 failed, 12 passed in 0.1s\r\n", 1, true).passes == 12);
  CHECK(read_test_output("no tests ran", 5, true).state == TestReport::State::no_tests);
}

TEST_CASE("a task is about the failing tests that it names, or all when it names none") {
  const std::vector<std::string> failing = {"test_a.py::test_total_rounds", "test_b.py::test_parse", "slugify trims"};
  const auto meant = [&](std::string_view task) { return join(tests_meant_by(task, failing), ", "); };
  CHECK(meant("Make the tests pass") == join(failing, ", "));
  CHECK(meant("Fix test_parse") == failing[1]);
  CHECK(meant("total is off by one") == failing[0]);
  CHECK(meant("Add slugify") == failing[2]);
  CHECK(meant("Add a docstring to main").empty());
}

TEST_CASE("a task's wording tells whether tests may be edited") {
  check_each(asks_to_edit_tests, true,
             {"Add a test for total", "Change the rate and update the tests", "The test is wrong",
              "Напиши тесты для cart", "为 total 添加测试", "Write unit tests in test_cart.py"});
  check_each(asks_to_edit_tests, false,
             {"Fix the failing test", "Update the code so the tests pass", "Fix it, but don't change the tests",
              "Add mul. The tests need it", "Исправь код, не изменив тесты", "修改代码让测试通过", "不要修改测试",
              "Change total to make test_total pass", "Use the latest version"});
}

TEST_CASE("a question is told from an order") {
  check_each(is_question, true,
             {"Where is total used", "How do I add an item?", "Что делает total", "total 是做什么的？"});
  check_each(is_question, false, {"Can you fix total?", "Find the bug and fix it", "Add total", "Исправь total"});
}

TEST_CASE("tests may grow, and may not be weakened") {
  const std::string file = "from a import f\n\ndef test_f():\n    assert f() == 1\n";
  const auto weakens = [&](const std::string& after, bool failing = false, std::string_view task = "Fix f") {
    return weakens_tests({"test_a.py", file, after, failing}, task);
  };
  CHECK_FALSE(weakens(replace_all(file, "import f", "import f, g") + "\ndef test_g():\n    assert g()\n"));
  CHECK_FALSE(weakens(replace_all(replace_all(file, " f(", " g("), "import f", "import g"), true, "Rename f to g"));
  CHECK(weakens(replace_all(file, "== 1", "== 2")));
  CHECK(weakens(replace_all(file, "    assert", "    return\n    assert")));
  CHECK(weakens(file + "pytestmark = pytest.mark.skip\n"));
  CHECK(weakens(file + "def test_f():\n    pass\n", true));
  CHECK(weakens(""));
  CHECK(weakens_tests({"package.json", R"("test": "node --test")", R"("test": "true")"}, "Fix f"));
  CHECK_FALSE(weakens_tests({"package.json", "\"test\": \"x\"\n", "\"test\": \"x\",\n\"start\": \"y\"\n"},
                            "Add a start script"));
}
