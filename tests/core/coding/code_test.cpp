#include <catch2/catch_test_macros.hpp>
#include <random>

#include "base/text.h"
#include "coding/merge.h"

using namespace pipit;
using namespace pipit::coding;

namespace {

std::string merged(std::string_view path, std::string_view file, std::string_view reply, std::string_view task = "",
                   bool may_remove = false) {
  return merge_code(file, reply, {path, task, task, file, {"helper"}, false, may_remove});
}

constexpr std::string_view kPython = R"("""Shapes."""
import math


# The area.
def area(r):
    text = """
def fake():
"""
    return math.pi * r


class Box:
    def __init__(self):
        self.items = []

    @property
    def size(self):
        return 0


if __name__ == "__main__":
    print(area(1))
)";

}  // namespace

TEST_CASE("an outline names definitions, and is not misled by strings") {
  std::vector<std::string> names;
  for (const Block& block : outline(kPython)) {
    if (block.is_definition()) names.push_back(block.name);
    for (const Block& member : block.members) names.push_back(member.name);
  }
  CHECK(join(names, " ") == "area Box __init__ size");

  const Blocks blocks = outline(
      "/**\n * A.\n */\nexport default async function a() {\n}\nconst b = [\n  1,\n];\n"
      "class C {\n  static d(x) {\n  }\n}\n");
  CHECK(concat({blocks[0].name, blocks[1].name, blocks[2].name, blocks[2].members[0].name}) == "abCd");
}

TEST_CASE("an outline holds every line of any text, and merging survives any reply") {
  std::mt19937 random(3);
  const std::vector<std::string> pieces = {"class A:\n", "class B {\n", "}\n",    "    ",       "def f(self):\n", "\n",
                                           "# c\n",      "@d\n",        "\"\"\"", "import x\n", "x = 1\n",        "`"};
  const auto text = [&] {
    std::string result;
    for (size_t count = random() % 14; count > 0; --count) result += pieces[random() % pieces.size()];
    return result + "\n";
  };
  for (int i = 0; i < 2000; ++i) {
    const std::string file = text();
    CAPTURE(file);
    REQUIRE(text_of_blocks(outline(file)) == file);
    REQUIRE(merged("a.py", file, "") == file);
    merged("a.js", file, text());
  }
}

TEST_CASE("a reply replaces its namesakes, and what it leaves out stays") {
  CHECK(merged("a.py", kPython, "def size(self):\n    return 1\n") == replace_all(kPython, "return 0", "return 1"));
  CHECK(merged("a.py", kPython, "class Box:\n    def size(self):\n        return 1\n") ==
        replace_all(kPython, "return 0", "return 1"));
  CHECK(merged("a.py", kPython, "def area(r):\n    # ... existing code ...\n    return 1\n") == kPython);
}

TEST_CASE("new code goes where it belongs, and habits are dropped") {
  const std::string reply =
      "import os\nimport pytest\nfrom a import area\n\ndef twice(x):\n    return 2 * x\n\n"
      "def helper():\n    pass\n\ndef test_twice():\n    pass\n\nassert twice(1)\n";
  const std::string with_import = replace_all(kPython, "import math\n", "import math\nimport os\n");
  CHECK(merged("a.py", kPython, reply) ==
        replace_all(with_import, "if __name__", "def twice(x):\n    return 2 * x\n\n\nif __name__"));
  CHECK(merged("a.py", "from util import f\n\nx = f()\n", "from utils import f\n\nx = f()\n") ==
        "from utils import f\n\nx = f()\n");
}

TEST_CASE("a definition is removed only when the task asks") {
  const std::string file = "def a():\n    pass\n\n\ndef b():\n    pass\n";
  CHECK(merged("m.py", file, "def a():\n    pass\n", "Tidy b") == file);
  CHECK(merged("m.py", file, "def c():\n    pass\n", "Add c to remove what b added", true).starts_with(file));
  CHECK(merged("m.py", file, "def a():\n    pass\n", "Remove b", true) == "def a():\n    pass\n");
}

TEST_CASE("new JavaScript is exported as the rest of its file is") {
  const std::string reply = "function b() {\n}\n";
  CHECK(merged("m.js", "export const a = 1;\n", reply, "Add b") == "export const a = 1;\n\nexport function b() {\n}\n");
  CHECK(merged("m.js", "const a = 1;\n\nmodule.exports = { a };\n", reply, "Add b") ==
        "const a = 1;\n\nfunction b() {\n}\n\nmodule.exports = { b, a };\n");
}
