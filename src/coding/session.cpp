#include "coding/session.h"

#include "base/error.h"
#include "coding/storage.h"
#include "effects/coding_output.h"

namespace pipit::coding {
namespace {

/// bindings/coding/session.ts leads this key to where the session is kept.
constexpr std::string_view kKey = "session";

Object& fill(Object& document, const Session& session) {
  Json turns = Json::array();
  for (const SessionTurn& turn : session.turns) {
    turns.push_back(Object()
                        .set("id", turn.id)
                        .set("task", turn.task)
                        .set("answer", turn.answer)
                        .set("changedFiles", turn.changed_files)
                        .take());
  }
  return document.set("summary", session.summary).set("turns", std::move(turns)).set("usage", session.usage);
}

}  // namespace

Task<Session> load_session(Host& host) {
  Outcome stored = co_await load_document(host, std::string(kKey));
  if (stored.code() == "store-damaged")
    fail("store-damaged", "The saved conversation is damaged. Clear it to start afresh.");
  const Json document = stored.take();
  Session session{text_of(document, "summary")};
  if (member(document, "usage").is_object()) session.usage = member(document, "usage");
  for (const Json& turn : member(document, "turns")) {
    session.turns.push_back(
        {text_of(turn, "id"), text_of(turn, "task"), text_of(turn, "answer"), texts_of(turn, "changedFiles")});
  }
  co_return session;
}

Task<> save_session(Host& host, const Session& session) {
  Object document;
  const Outcome saved = co_await store_document(host, kKey, fill(document, session));
  if (saved.failed()) host.emit(events::Notice{.message = "The conversation was not saved. " + saved.message()});
  co_return {};
}

Task<Json> read_session(Host& host, Json /*input*/) {
  const Session session = co_await load_session(host);
  Object history;
  co_return fill(history, session);
}

}  // namespace pipit::coding
