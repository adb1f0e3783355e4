#include "coding/edit.h"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/text.h"
#include "coding/bytes.h"
#include "coding/line_diff.h"

using namespace pipit;
using namespace pipit::coding;

namespace {

std::string outcome(const Result<std::string>& result) {
  return result ? *result : "refused: " + result.failure().message;
}

std::string edited(std::string_view file, std::string_view old_text, std::string_view new_text) {
  return outcome(apply_edit(file, old_text, new_text));
}

std::string random_text(std::mt19937& random, const std::vector<std::string>& pieces) {
  std::string text;
  for (size_t count = random() % 12; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

}  // namespace

TEST_CASE("old must be in the file once, and a miss shows the closest lines") {
  CHECK(edited("a\na\n", "a", "b").contains("more than once"));
  CHECK(edited("aaa", "aa", "b").contains("more than once"));
  CHECK(edited("a\n", " \n", "b").contains("is empty"));
  CHECK(edited("1\n2\n3\ntotal = price * count\n5\n6\n", "total = price + count", "x")
            .ends_with("3\ntotal = price * count\n5\n"));
}

TEST_CASE("line endings follow the lines that are replaced") {
  CHECK(edited("a\nb\r\nc\r\nd\n", "b\nc", "B\nC") == "a\nB\r\nC\r\nd\n");
  CHECK(edited("a\r\nb", "b", "b\nc") == "a\r\nb\r\nc");
  CHECK(edited("a\nb\n", "a\r\nb", "A\r\nB") == "A\nB\n");
  CHECK(outcome(overwrite("a\r\nb\nc\r\n", "a\nnew\nb\nc\n")) == "a\r\nnew\nb\nc\r\n");
}

TEST_CASE("a file in another encoding takes only ASCII edits") {
  CHECK(edited("x=1\n# \xE9\n", "1", "2") == "x=2\n# \xE9\n");
  CHECK(edited("x=1\n# \xE9\n", "1", "é").contains("not UTF-8"));
  CHECK(outcome(overwrite("x=1\n# \xE9\n", "x=2\n")).contains("not UTF-8"));
}

TEST_CASE("a loose match leaves every other byte alone") {
  CHECK(edited("def f():\n    y  =  0 \n    x = 1\n    return x\n", "x  =  1", "x = 2") ==
        "def f():\n    y  =  0 \n    x = 2\n    return x\n");
  CHECK(edited("  a  = 1 \n  b = 2\n", "a = 1\nb = 2", "a = 1\nb = 3") == "  a  = 1 \n  b = 3\n");
  CHECK(edited("a\n  x = 1\nb\n", "x  = 1\n", "") == "a\nb\n");
}

TEST_CASE("new text takes the file's indentation, or is refused") {
  const std::string old_text = "def f(self):\n    return 1";
  const std::string new_text = "def f(self):\n    if x:\n        return 2";
  CHECK(edited("class A:\n    def f(self):\n        return 1\n", old_text, new_text) ==
        "class A:\n    def f(self):\n        if x:\n            return 2\n");
  CHECK(edited("class A:\n\tdef f(self):\n\t\treturn 1\n", old_text, new_text) ==
        "class A:\n\tdef f(self):\n\t\tif x:\n\t\t\treturn 2\n");
  CHECK(edited("if a:\n    b\nc\n", "b\n    c", "d\n    e").contains("indentation"));

  const std::string body = "def f():\n    return 1\n";
  CHECK(edited(body, "return 1", "x = 1\nreturn x") == "def f():\n    x = 1\n    return x\n");
  CHECK(edited(body, "return 1", "if x:\n    return 1") == "def f():\n    if x:\n        return 1\n");
  CHECK(edited(body, "return 1", "x = 1\n    return x") == "def f():\n    x = 1\n    return x\n");
  CHECK(edited(body, "return 1", "return 1\n\ndef g():\n    pass").contains("indentation"));
}

TEST_CASE("a placeholder is refused only where it displaces code") {
  const std::string file = "a = 1\nb = 2\nc = 3\nd = 4\ne = 5\nf = 6\n";
  for (const char* line :
       {"# ... rest unchanged", "// existing code", "...", "/* ... */", "# остальной код", "# 其余不变"}) {
    CHECK(outcome(overwrite(file, concat({"a = 0\n", line, "\n"}))).contains("edit_file"));
  }
  CHECK(overwrite(file, file + "# ... rest unchanged\n"));
  CHECK(overwrite(file, "# previous value\na = 0\n"));
  CHECK(overwrite("def f():\n    ...\n" + file, "def g():\n    ...\n"));
}

TEST_CASE("the edit between two texts turns one into the other") {
  std::mt19937 random(1);
  const std::vector<std::string> pieces = {"a", "b", "\n", "\n", "    ", "a\n", "é"};
  for (int i = 0; i < 3000; ++i) {
    const std::string before = random_text(random, pieces);
    const std::string after = random_text(random, pieces);
    if (trim(before).empty()) continue;
    const Edit edit = edit_between(before, after);
    CAPTURE(before, after, edit.old_text, edit.new_text);
    REQUIRE(edited(before, edit.old_text, edit.new_text) == after);
  }
}

TEST_CASE("a diff turns one text into the other, and a merge with no change on one side gives the other") {
  std::mt19937 random(4);
  const std::vector<std::string> pieces = {"a\n", "b\n", "c\r\n", "\n", "d"};
  for (int i = 0; i < 3000; ++i) {
    const std::string base = random_text(random, pieces);
    const std::string changed = random_text(random, pieces);
    CAPTURE(base, changed);
    REQUIRE(merge_changes(base, changed, base) == changed);
    REQUIRE(merge_changes(base, base, changed) == changed);
    REQUIRE(merge_changes(base, changed, changed) == changed);
    const std::string other = random_text(random, pieces);
    REQUIRE(merge_changes(base, changed, other) == merge_changes(base, other, changed));
  }
  CHECK(merge_changes("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n") == "A\nb\nC\n");
  CHECK_FALSE(merge_changes("a\nb\n", "a\nx\nb\n", "a\ny\nb\n"));
  CHECK_FALSE(merge_changes("a\n", "a\nmore\n", "b"));
}

TEST_CASE("replacing text with itself changes no byte, and bytes cross unchanged") {
  std::mt19937 random(2);
  const std::vector<std::string> pieces = {"a", "b ", "\n", "\r\n", "\t", "  ", "\xE9", "é", "{", ":"};
  for (int i = 0; i < 3000; ++i) {
    const std::string file = random_text(random, pieces);
    const std::string text = random_text(random, pieces).substr(0, 5);
    CAPTURE(file, text);
    const Result<std::string> same = apply_edit(file, text, text);
    REQUIRE((!same || *same == file));
    REQUIRE(from_byte_string(to_byte_string(file)) == file);
    apply_edit(file, text, random_text(random, pieces));
  }
}
