#include "parser/corpus.h"
#include "parser/stream.h"
#include "target.h"

namespace pipit {
namespace {

void check_reply(const Reply& reply) {
  require(reply.calls.empty() == (reply.state != Reply::State::call), "only a call has calls");
  require(reply.hint.empty() == (reply.state != Reply::State::broken), "only a broken reply has a hint");
  for (const ToolCall& call : reply.calls) {
    const Tool* tool = find_tool(corpus_tools(), call.tool);
    require(tool != nullptr && call.args.is_object(), "a call names an offered tool");
    require(tool->parameters.check_arguments(call.args).empty(), "a call's arguments are valid");
  }
}

}  // namespace

void fuzz(std::string_view text) {
  const Reply reply = parse_reply(text, corpus_tools());
  check_reply(reply);

  const Reply strict = parse_reply(text, corpus_tools(), {.repair = false, .cut_off = text.size() % 2 == 0});
  check_reply(strict);
  require(strict.calls.empty() || calls_text(strict) == calls_text(reply), "repair leaves a valid call alone");

  const NativeCall native{"tag", std::string(text)};
  check_reply(parse_native_calls({&native, 1}, corpus_tools()));

  ReplyStream stream(corpus_tools());
  const size_t piece = 1 + text.size() % 7;
  for (size_t at = 0; at < text.size(); at += piece) stream.push(text.substr(at, piece));
}

}  // namespace pipit
