// A damaged call may be repaired or refused. It may never run with other values than those that were written.
#include <catch2/catch_test_macros.hpp>

#include "corpus.h"
#include "schema/random.h"

namespace pipit {
namespace {

/// A form of call, with `|` between the pieces that a model may drop or garble, and a `$` for each name and value.
struct Shape {
  std::string_view start, member, separator, end;
  /// What stands on each side of a text.
  std::string_view quote;
};

// `!` stands for a bar inside a piece.
constexpr Shape kShapes[] = {
    {"<tool_call>|\n|<function=|$|>|\n", "<parameter=|$|>|\n|$|\n|</parameter>|\n", "", "</function>|\n|</tool_call>"},
    {"<function=|$|>", "<parameter=|$|>|$|</parameter>", "", "</function>"},
    {"<minimax:tool_call>|\n|<invoke name=\"|$|\">", "<parameter name=\"|$|\">|$|</parameter>", "\n",
     "</invoke>|</minimax:tool_call>"},
    {"<｜DSML｜tool_calls>|<｜DSML｜invoke name=\"|$|\">", "<｜DSML｜parameter name=\"|$|\">|$|</｜DSML｜parameter>",
     "\n", "</｜DSML｜invoke>|</｜DSML｜tool_calls>"},
    {"<tool_call>|$|\n", "<arg_key>|$|</arg_key>|<arg_value>|$|</arg_value>", "\n", "</tool_call>"},
    {"<!tool_call>|call:|$|{", "$|:|$", ",", "}|<tool_call!>", "<!\"!>"},
    {"<!tool_call_start!>|[|$|(", "$|=|$", ", ", ")|]|<!tool_call_end!>", "'"},
    {"<tool_call>|{|\"name\"|: |\"|$|\"|, |\"arguments\"|: |{", "\"|$|\"|: |$", ", ", "}|}|</tool_call>", "\""},
    {"<!channel!>|commentary| to=|functions.|$|<!message!>|{", "\"|$|\"|: |$", ", ", "}|<!call!>", "\""},
    {"<!tool_call_begin!>|functions.|$|:0|<!tool_call_argument_begin!>|{", "\"|$|\"|: |$", ", ", "}|<!tool_call_end!>",
     "\""},
};

struct Piece {
  std::string text;
  bool is_markup;
};

class Writer {
 public:
  Writer(const Shape& shape, const ToolCall& call) : shape_(shape) {
    add(shape.start, {call.tool});
    bool is_first = true;
    for (const auto& [name, value] : members_of(call.args)) {
      if (!std::exchange(is_first, false)) add(shape.separator, {});
      add(shape.member, {name, value});
    }
    add(shape.end, {});
  }

  std::vector<Piece> pieces;

 private:
  void add(std::string_view pattern, const std::vector<Json>& fillers) {
    size_t filled = 0;
    for (const std::string_view part : split(pattern, '|')) {
      if (part != "$") {
        add_markup(part);
        continue;
      }
      const Json& filler = fillers.at(filled++);
      const std::string_view quote = filled == 2 && filler.is_string() ? shape_.quote : "";
      add_markup(quote);
      pieces.push_back({filler.is_string() ? as_text(filler) : dump(filler), false});
      add_markup(quote);
    }
  }

  void add_markup(std::string_view text) {
    if (!text.empty()) pieces.push_back({replace_all(text, "!", "|"), true});
  }

  const Shape& shape_;
};

ToolCall random_call(Choices& choices) {
  const auto text = [&] { return choices.pick({"den", "buy oats", "a, b", "3", "x: y", "1 < 2", "Дом"}); };
  std::vector<std::pair<std::string, Json>> members{{"note", text()},
                                                    {"due", text()},
                                                    {"dry_run", choices.one_in(2)},
                                                    {"ids", Json::array({choices.below(99), choices.below(99)})},
                                                    {"meta", Object().set("note", choices.below(9))}};
  ToolCall call{"tag"};
  for (size_t count = 1 + choices.below(3); count > 0; --count) {
    const auto& [name, value] = members[choices.below(members.size())];
    call.args[name] = value;
  }
  return call;
}

std::string joined(const std::vector<Piece>& pieces) {
  std::string text;
  for (const Piece& piece : pieces) text += piece.text;
  return text;
}

TEST_CASE("a call with a piece of its markup dropped or garbled is right or does not run", "[parser]") {
  Choices choices(6);
  for (int round = 0; round < 12; ++round) {
    for (const Shape& shape : kShapes) {
      const ToolCall call = random_call(choices);
      const std::vector<Piece> whole = Writer(shape, call).pieces;
      const std::string expected = calls_text({.calls = {call}});
      CAPTURE(joined(whole));
      REQUIRE(calls_text(parse_reply(joined(whole), corpus_tools())) == expected);

      for (size_t i = 0; i < whole.size(); ++i) {
        if (!whole[i].is_markup) continue;
        std::vector<Piece> damaged = whole;
        std::string& piece = damaged[i].text;
        // Either all of it goes, or one byte.
        piece = choices.one_in(2) ? "" : piece.erase(choices.below(piece.size()), 1);
        const Reply reply = parse_reply(joined(damaged), corpus_tools());
        CAPTURE(joined(damaged));
        if (!reply.calls.empty()) CHECK(calls_text(reply) == expected);
      }
    }
  }
}

}  // namespace
}  // namespace pipit
